"""The caller's lines of running text, as columns on the wire."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from wordkin.client.errors import invalid
from wordkin.client.words import is_missing

_SURROGATE = re.compile("[\ud800-\udfff]")


def put_lines(request: Any, column: Any, field: str, lines: list[Any], first: int = 0) -> None:
    """Append to a column of a request. `first` is where these lines start in the caller's text."""
    if set(map(type, lines)) <= {str}:
        size = len(column)
        with suppress(ValueError):
            return column.extend(lines)  # type: ignore[no-any-return]
        del column[size:]
    if binary := [first + at for at, line in enumerate(lines) if isinstance(line, bytes)]:
        raise invalid(field, "must be text, not bytes", binary)
    request.tokenized |= any(map(is_tokens, lines))
    column.extend(as_text(_joined(line)) for line in lines)


def is_tokens(line: object) -> bool:
    return not isinstance(line, str) and isinstance(line, Iterable)


def as_text(text: str) -> str:
    """A lone surrogate is what Python makes of a broken byte. The engine knows that as U+FFFD."""
    return _SURROGATE.sub("\ufffd", text)


def _joined(line: Any) -> str:
    if is_tokens(line):
        return " ".join(re.sub(r"\s", "_", str(token)) for token in line)
    return "" if is_missing(line) else str(line)
