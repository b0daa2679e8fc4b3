"""Files and standard input as bytes, and bytes as lines of text."""

import bz2
import gzip
import io
import json
import lzma
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, cast

from wordkin.client.errors import InvalidInput, invalid

FilePath = str | os.PathLike[str]

_DECOMPRESSORS: dict[str, Callable[[Path, str], Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_BYTE_ORDER_MARK = "\ufeff"
_BLOCK_LINES = 1000
_ADVICE = "Name its encoding with {flag}, as in {flag} cp1252, or save it as UTF-8."


def is_standard_input(path: FilePath) -> bool:
    return os.fspath(path) == "-"


def name_of(path: FilePath) -> str:
    return "standard input" if is_standard_input(path) else os.fspath(path)


def uncompressed_name(path: FilePath) -> Path:
    """`words.csv` for `words.csv.gz`."""
    file = Path(path)
    return file.with_suffix("") if file.suffix.lower() in _DECOMPRESSORS else file


@contextmanager
def open_bytes(path: FilePath) -> Iterator[io.BufferedReader]:
    """Open a file, decompressed as its suffix says, or standard input, as a stream that can be peeked at."""
    try:
        if not is_standard_input(path):
            opener = _DECOMPRESSORS.get(Path(path).suffix.lower(), Path.open)
            with io.BufferedReader(opener(Path(path), "rb")) as file:
                yield file
        else:
            stream: io.BufferedReader = io.BufferedReader(cast(io.RawIOBase, sys.stdin.buffer))
            try:
                yield stream
            finally:
                stream.detach()  # Leaves standard input open.
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        # Only the system's own errors have such a text, and not those of a decompressor.
        reason = getattr(error, "strerror", None)
        cause = f"cannot be read: {reason}" if reason else f"is cut short or damaged: {error}"
        raise InvalidInput(f"{name_of(path)}: {cause}.") from error


def decode_blocks(
    stream: io.BufferedReader,
    name: str,
    encoding: str | None,
    flag: str = "--encoding",
    lenient: bool = False,
) -> Iterator[str]:
    """The text, some whole lines at a time. `flag` is the one that an error recommends.

    With no `encoding` the text must be UTF-8, UTF-16 or UTF-32: to guess a code page would change the words.
    A `lenient` reader passes NUL on, and gives U+FFFD for a broken byte.
    """
    encoding = encoding or json.detect_encoding(stream.peek(4))
    advice = _ADVICE.format(flag=flag)
    try:
        text = io.TextIOWrapper(stream, encoding, "replace" if lenient else "strict", "\n")
    except LookupError:
        raise invalid("encoding", f"{encoding!r} is not a known encoding, such as cp1252 or gbk") from None
    lines_before = 0
    lines: list[str] = []
    try:
        while True:
            lines.extend(islice(text, _BLOCK_LINES))  # At a fault, this keeps the lines up to it.
            if not (block := "".join(lines)):
                break
            if "\0" in block and not lenient:
                number = lines_before + block.count("\n", 0, block.index("\0")) + 1
                raise InvalidInput(f"{name}, line {number}: a NUL character is not text. {advice}")
            yield block.replace(_BYTE_ORDER_MARK, "")  # Joined files have one each.
            lines_before, lines = lines_before + len(lines), []
    except UnicodeError as error:
        number = lines_before + len(lines)
        if isinstance(error, UnicodeDecodeError):
            # Python decodes many bytes at a time, so the fault may lie some lines ahead.
            number += error.object[: error.start].decode(error.encoding, "replace").count("\n")
        raise not_in_encoding(name, number + 1, encoding, flag) from error
    finally:
        text.detach()


def not_in_encoding(name: str, line: int, encoding: str, flag: str = "--encoding") -> InvalidInput:
    expected, advice = encoding.upper().removesuffix("-SIG"), _ADVICE.format(flag=flag)
    return InvalidInput(f"{name}, line {line}: the text is not in the {expected} encoding. {advice}")


def split_lines(text: str) -> list[str]:
    """The lines up to each LF, without their ends, and with a space for each stray CR inside them."""
    lines = text.removesuffix("\n").split("\n")
    return [line.rstrip("\r").replace("\r", " ") for line in lines] if "\r" in text else lines


def read_lines(path: FilePath, *, encoding: str | None = None, lenient: bool = False) -> Iterator[str]:
    """Stream a text file, blank lines included. Only LF and CRLF end a line, as for `wc -l`."""
    name = name_of(path)
    with open_bytes(path) as stream:
        for block in decode_blocks(stream, name, encoding, lenient=lenient):
            if "\n" not in block and block.endswith("\r") and "\r" in block.rstrip("\r"):
                raise InvalidInput(f"{name}: its lines end in CR alone. Save it with LF or CRLF.")
            yield from split_lines(block)
