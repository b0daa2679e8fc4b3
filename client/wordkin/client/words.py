"""The caller's words and texts, in any kind of sequence, as columns on the wire."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from wordkin.client.errors import invalid
from wordkin.client.results import Word
from wordkin.client.spelled import Spelled
from wordkin.v1 import wordkin_pb2 as pb


def as_list(items: Iterable[Any], field: str) -> list[Any]:
    # A data frame iterates over the names of its columns, and an array of no dimensions not at all.
    misleading = hasattr(items, "columns") or getattr(items, "ndim", 1) == 0
    if misleading or isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise invalid(field, f"must be a sequence, not {type(items).__name__}")
    return list(items.tolist() if hasattr(items, "tolist") else items)


def _is_text(item: object) -> bool:
    with suppress(UnicodeError):  # a lone surrogate is not text
        return isinstance(item, str) and item.encode() is not None
    return False


def _form(word: object) -> str | None:
    """A word's text on the wire, or None if it is no word."""
    if isinstance(word, str) or not isinstance(word, Iterable):
        return str(word) if _is_text(word) else None
    segments = list(word)
    return (
        " ".join(segment.replace(" ", "") for segment in segments) if all(map(_is_text, segments)) else None
    )


_NOT_A_WORD = "must be text, or a list of segments"


def put_word(message: pb.Word, word: Word, field: str) -> None:
    if (form := _form(word)) is None:
        raise invalid(field, _NOT_A_WORD)
    message.form, message.segmented = form, not isinstance(word, str)
    message.spelled = isinstance(word, Spelled)


def put_words(message: pb.Words, words: list[Word], field: str, first: int = 0) -> None:
    message.SetInParent()
    if set(map(type, words)) <= {str}:
        with suppress(ValueError):
            return message.forms.extend(words)  # type: ignore[arg-type]
    forms = [_form(word) for word in words]
    if None in forms:
        raise invalid(field, _NOT_A_WORD, (first + at for at, form in enumerate(forms) if form is None))
    message.forms.extend(form or "" for form in forms)
    message.segmented.extend(not isinstance(word, str) for word in words)
    if Spelled in map(type, words):
        message.spelled.extend(isinstance(word, Spelled) for word in words)


def is_missing(item: object) -> bool:
    """None, or one of pandas' marks for a missing value."""
    return item is None or (not isinstance(item, str) and str(item) in ("nan", "<NA>"))


def texts(items: Iterable[Any] | None, field: str) -> list[str]:
    """Glosses, names or lines. A missing one is blank, and a number stands for its digits."""
    found = [] if items is None else as_list(items, field)
    found = [item if isinstance(item, str) else "" if is_missing(item) else str(item) for item in found]
    if not _is_text("".join(found)):
        raise invalid(field, "is not valid text", (at for at, item in enumerate(found) if not _is_text(item)))
    return found


def labels(items: Iterable[Any] | None) -> list[pb.Label]:
    found = [
        None if is_missing(item) else item for item in ([] if items is None else as_list(items, "labels"))
    ]
    if bad := [at for at, item in enumerate(found) if item not in (None, 0, 1)]:
        raise invalid("labels", "must be True, False or None", bad)
    return [
        pb.LABEL_UNSPECIFIED if item is None else pb.LABEL_COGNATE if item else pb.LABEL_UNRELATED
        for item in found
    ]
