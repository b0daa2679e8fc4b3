"""Files and standard input as bytes, and bytes as lines of text."""

import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from wordkin.client.errors import InvalidInput

FilePath = str | os.PathLike[str]

_SAVE_AS_UTF8 = 'Save it as UTF-8 (in Excel: "CSV UTF-8").'


def is_standard_input(path: FilePath) -> bool:
    return os.fspath(path) == "-"


def name_of(path: FilePath) -> str:
    return "standard input" if is_standard_input(path) else os.fspath(path)


@contextmanager
def open_bytes(path: FilePath) -> Iterator[io.BufferedReader]:
    """Open a file or standard input as a stream that can be peeked at."""
    try:
        if not is_standard_input(path):
            with Path(path).open("rb") as file:
                yield file
        else:
            stream: io.BufferedReader = io.BufferedReader(cast(io.RawIOBase, sys.stdin.buffer))
            try:
                yield stream
            finally:
                stream.detach()  # Leaves standard input open.
    except OSError as error:
        raise InvalidInput(f"{name_of(path)}: cannot be read: {error.strerror or error}.") from error


def decode_lines(stream: io.BufferedReader, name: str) -> Iterator[str]:
    """Decode UTF-8, UTF-16 or UTF-32. Old code pages are refused: a wrong guess would change the words."""
    encoding = json.detect_encoding(stream.peek(4))
    text = io.TextIOWrapper(stream, encoding)
    number = 0
    try:
        for number, line in enumerate(text, 1):
            if "\0" in line:
                raise InvalidInput(f"{name}, line {number}: a NUL character is not text. {_SAVE_AS_UTF8}")
            yield line.removesuffix("\n")
    except UnicodeDecodeError as error:
        # Text is decoded a block at a time, so the fault may lie some lines ahead.
        ahead = error.object[: error.start].decode(error.encoding, "replace")
        number += 1 + max(ahead.count("\n"), ahead.count("\r"))
        raise InvalidInput(
            f"{name}, line {number}: the text is not in the {error.encoding.upper()} encoding. "
            + _SAVE_AS_UTF8
        ) from error
    finally:
        text.detach()


def read_lines(path: FilePath) -> Iterator[str]:
    """Stream a text file, blank lines included. Only LF, CRLF and CR end a line."""
    with open_bytes(path) as stream:
        yield from decode_lines(stream, name_of(path))
