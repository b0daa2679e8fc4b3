"""A model as a file: JSON with a format version, and a digest that reveals damage.

A large file is taken in pieces, since msgspec holds the GIL for as long as it works on one.
"""

import hashlib
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec import Raw

from wordkin.core.errors import InvalidInput, ModelUnreadable, check_limit
from wordkin.core.kernels.nesting import count_values
from wordkin.core.methods.model import Examples, Model
from wordkin.core.work import UNLIMITED, Work
from wordkin.v1 import limits

FORMAT = 1
MEMORY_PER_BYTE = 8  # a parsed model against its file
_OPENING_PER_BYTE = 20  # the same, while it is being read
_PIECE_BYTES = 1 << 18
_DEEPEST = 8  # levels of a model
_EXAMPLES = msgspec.json.Decoder(Examples)


class Sealed(NamedTuple):
    model: Model
    digest: str
    content: bytes


class _Header(msgspec.Struct):
    format: int


class _File(_Header):
    digest: str
    model: Raw


def _digest(model: Raw, work: Work) -> str:
    # Over the plain data, so that the digest outlasts new fields and survives reformatting.
    digest = hashlib.sha256()
    for piece in _canonical(model, work):
        digest.update(piece)
    return f"sha256:{digest.hexdigest()}"


def _canonical(value: Raw, work: Work, depth: int = 0) -> Iterator[bytes]:
    """Some JSON, compact and with sorted keys."""
    work.check()
    opening = bytes(memoryview(value)[:1])
    if len(value) <= _PIECE_BYTES or opening not in b"[{":
        yield msgspec.json.encode(msgspec.json.decode(value), order="sorted")
        return
    if depth > _DEEPEST:
        raise ValueError("it is nested too deeply")
    yield opening
    if opening == b"{":
        members = msgspec.json.decode(value, type=dict[str, Raw])
        for at, name in enumerate(sorted(members)):
            yield (b"," if at else b"") + msgspec.json.encode(name) + b":"
            yield from _canonical(members[name], work, depth + 1)
        yield b"}"
    else:
        for at, items in enumerate(_runs(value, work)):
            yield b"," if at else b""
            if len(items) == 1:
                yield from _canonical(items[0], work, depth + 1)
            else:
                yield msgspec.json.encode(msgspec.json.decode(msgspec.json.encode(items)), order="sorted")[
                    1:-1
                ]
        yield b"]"


def _runs(array: Raw, work: Work) -> Iterator[list[Raw]]:
    """The items of an array, in runs that each make a piece. A larger item is a run of its own."""
    run: list[Raw] = []
    size = 0
    for item in work.each(msgspec.json.decode(array, type=list[Raw])):
        if run and size + len(item) > _PIECE_BYTES:
            work.check()
            yield run
            run, size = [], 0
        run.append(item)
        size += len(item)
    if run:
        yield run


def seal(model: Model, work: Work = UNLIMITED) -> Sealed:
    plain = Raw(msgspec.json.encode(model))
    check_limit("model", len(plain), limits.MODEL_BYTES, "bytes")
    work.reserve("the model", _OPENING_PER_BYTE * len(plain))
    digest = _digest(plain, work)
    content = msgspec.json.encode(_File(FORMAT, digest, plain))
    check_limit("model", len(content), limits.MODEL_BYTES, "bytes")
    # Read back, so that nothing is kept that could not be opened later.
    return Sealed(_read(plain, work), digest, content)


def unseal(content: bytes, work: Work = UNLIMITED) -> Sealed:
    if len(content) > limits.MODEL_BYTES:
        raise ModelUnreadable(f"the file is over the limit of {limits.MODEL_BYTES:,} bytes")
    _check_values(content)
    work.reserve("the model", _OPENING_PER_BYTE * len(content))
    with _as_damage():
        version = msgspec.json.decode(content, type=_Header).format
        if version != FORMAT:
            raise ModelUnreadable(
                f"the file has format {version} and this release reads format {FORMAT}; upgrade Wordkin"
            )
        file = msgspec.json.decode(content, type=_File)
        if _digest(file.model, work) != file.digest:
            raise ModelUnreadable("the file is damaged: its content does not match its digest")
    return Sealed(_read(file.model, work), file.digest, content)


def _check_values(content: bytes, most: float = math.inf) -> None:
    """An array is cut into its items in one step, and so is all of a model but its examples."""
    if len(content) > _PIECE_BYTES:
        total, longest = count_values(np.frombuffer(content, np.uint8))
        if longest > limits.MODEL_ITEMS:
            raise ModelUnreadable(f"the file is over the limit of {limits.MODEL_ITEMS:,} values in one list")
        if total > most:
            raise ModelUnreadable(f"the file is over the limit of {most:,} values beside its examples")


def _read(plain: Raw, work: Work) -> Model:
    with _as_damage():
        fields = msgspec.json.decode(plain, type=dict[str, Raw])
        rows = msgspec.json.decode(fields.pop("examples", b"null"), type=list[Raw] | None)
        _check_values(rest := msgspec.json.encode(fields), limits.MODEL_VALUES)
        model = msgspec.json.decode(rest, type=Model)
        if rows is not None:
            model = model.changed(examples=[_examples(row, work) for row in work.each(rows)])
    work.check()
    try:
        model.check()
    except InvalidInput as error:
        raise ModelUnreadable(f"the model is not valid: {error}") from None
    return model


def _examples(row: Raw, work: Work) -> Examples:
    pieces = map(msgspec.json.encode, _runs(row, work)) if len(row) > _PIECE_BYTES else [row]
    return [example for piece in pieces for example in _EXAMPLES.decode(piece)]


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise ModelUnreadable(f"the file is damaged, or is not a model: {str(error)[:200]}") from None
