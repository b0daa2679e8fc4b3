"""A model as a file: JSON with a format version, and a digest that reveals damage."""

import hashlib
from typing import Any, NamedTuple

import msgspec

from wordkin.core.errors import ModelUnreadable, check_limit
from wordkin.core.methods.model import Model
from wordkin.v1 import limits

FORMAT = 1


class Sealed(NamedTuple):
    model: Model
    digest: str
    content: bytes


class _Header(msgspec.Struct):
    format: int


class _File(_Header):
    digest: str
    model: dict[str, Any]


def _digest(model: object) -> str:
    # Over the plain data, so that the digest outlasts new fields and survives reformatting.
    return "sha256:" + hashlib.sha256(msgspec.json.encode(model, order="sorted")).hexdigest()


def seal(model: Model) -> Sealed:
    plain = msgspec.json.decode(msgspec.json.encode(model))
    content = msgspec.json.encode(_File(FORMAT, _digest(plain), plain))
    check_limit("model", len(content), limits.MODEL_BYTES, "bytes")
    # Read back, so that nothing is kept that could not be opened later.
    return unseal(content)


def unseal(content: bytes) -> Sealed:
    if len(content) > limits.MODEL_BYTES:
        raise ModelUnreadable(f"the file is over the limit of {limits.MODEL_BYTES:,} bytes")
    try:
        version = msgspec.json.decode(content, type=_Header).format
        if version != FORMAT:
            raise ModelUnreadable(
                f"the file has format {version} and this release reads format {FORMAT}; upgrade Wordkin"
            )
        file = msgspec.json.decode(content, type=_File)
        if _digest(file.model) != file.digest:
            raise ModelUnreadable("the file is damaged: its content does not match its digest")
        return Sealed(msgspec.convert(file.model, Model, str_keys=True), file.digest, content)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise ModelUnreadable(f"the file is damaged, or is not a model: {str(error)[:200]}") from None
