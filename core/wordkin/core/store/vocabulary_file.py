"""A vocabulary as a file of JSON lines: a seal, a summary, a profile, and then the entries in parts.

The seal has the format's version, and a digest of all the other lines.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple

import msgspec
import numpy as np

from wordkin.core.errors import VocabularyUnreadable, check_limit
from wordkin.core.lazy import lazy
from wordkin.core.methods.settings import Settings
from wordkin.core.words.notations import Notation, Profile
from wordkin.core.words.text import Text
from wordkin.core.work import Work, slices_by_cost
from wordkin.v1 import limits

FORMAT = 1
HEAD_BYTES = 512  # hold the seal and the summary
PART_CHARACTERS = 1 << 17  # msgspec holds the GIL while it works on a part
_TEXT_BYTES, _BYTES_PER_BYTE = 80, 1.5  # of memory, for a word or a gloss; and for each byte of it


class _Version(msgspec.Struct):
    format: int


class _Seal(_Version):
    digest: str


class Summary(msgspec.Struct, frozen=True):
    size: int
    glossed: bool
    notation: Notation | None


class _Part(msgspec.Struct, omit_defaults=True):
    """The lists after the first are empty if the whole vocabulary has no such thing."""

    words: list[str]
    glosses: list[str] = []
    segmented: list[bool] = []
    spelled: list[bool] = []


class Head(NamedTuple):
    digest: str
    summary: Summary


@dataclass(frozen=True, eq=False)
class SavedVocabulary:
    words: Text
    glosses: Sequence[str]
    settings: Settings  # the notation and the profile of the targets, if it was saved with any

    @lazy
    def flags(self) -> Text:
        """All that the notation of its words depends on."""
        return Text((), [any(self.words.segmented)], spelled=[all(self.words.spelled or [False])])

    def memory(self, file_bytes: int) -> int:
        return memory_of(len(self.words.forms) + len(self.glosses), file_bytes)


def memory_of(texts: int, file_bytes: int) -> int:
    return int(_TEXT_BYTES * texts + _BYTES_PER_BYTE * file_bytes)


def seal(vocabulary: SavedVocabulary, work: Work) -> bytes:
    """The same entries always give the same bytes."""
    words, glosses, settings = vocabulary.words, vocabulary.glosses, vocabulary.settings
    summary = Summary(len(words.forms), bool(glosses), settings.target_notation)
    lines = [_line(summary), _line(settings.target_profile)]
    characters = sum(
        np.fromiter(map(len, work.each(own)), np.int64) + 1 for own in (words.forms, glosses) if own
    )
    size, digest = 0, hashlib.sha256(b"".join(lines))
    for run in slices_by_cost(np.asarray(characters), PART_CHARACTERS):
        part = _Part(
            list(words.forms[run]), list(glosses[run]), list(words.segmented[run]), list(words.spelled[run])
        )
        lines.append(line := _line(part))
        digest.update(line)
        size += len(line)
        work.reserve("the vocabulary's file", 2 * size)
    content = b"".join([_line(_Seal(FORMAT, f"sha256:{digest.hexdigest()}")), *lines])
    check_limit("words", len(content), limits.VOCABULARY_BYTES, "bytes in a vocabulary")
    return content


def _line(value: object) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def head_of(content: bytes) -> Head:
    """From the first bytes of a file, which are not checked against the rest."""
    with _as_damage():
        lines = BytesIO(content[:HEAD_BYTES])
        version = msgspec.json.decode(first := lines.readline(), type=_Version).format
        if version != FORMAT:
            raise VocabularyUnreadable(
                f"the file has format {version} and this release reads format {FORMAT}; upgrade Wordkin"
            )
        return Head(
            msgspec.json.decode(first, type=_Seal).digest, msgspec.json.decode(lines.readline(), type=Summary)
        )


def unseal(content: bytes, work: Work) -> SavedVocabulary:
    digest, summary = head_of(content)
    if len(content) > limits.VOCABULARY_BYTES:
        raise VocabularyUnreadable(f"the file is over the limit of {limits.VOCABULARY_BYTES:,} bytes")
    lines = BytesIO(content)
    if f"sha256:{hashlib.sha256(memoryview(content)[len(lines.readline()) :]).hexdigest()}" != digest:
        raise VocabularyUnreadable("the file is damaged: its content does not match its digest")
    work.reserve(
        "the vocabulary", len(content) + memory_of(summary.size * (1 + summary.glossed), len(content))
    )
    whole = _Part([], [], [], [])
    with _as_damage():
        lines.readline()
        profile = msgspec.json.decode(lines.readline(), type=Profile | None)
        for line in work.each(lines, 1):
            part = msgspec.json.decode(line, type=_Part)
            for column in _Part.__struct_fields__:
                getattr(whole, column).extend(getattr(part, column))
        sizes = {len(column) for column in (whole.glosses, whole.segmented, whole.spelled) if column}
        if {len(whole.words), *sizes} != {summary.size} or not 0 < summary.size <= limits.STORED_WORDS:
            raise ValueError("its columns do not have the size that it states")
    # The garbage collector soon stops looking into a tuple of strings.
    words = Text(tuple(whole.words), tuple(whole.segmented), "vocabulary", tuple(whole.spelled))
    return SavedVocabulary(
        words, tuple(whole.glosses), Settings(target_notation=summary.notation, target_profile=profile)
    )


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except (msgspec.MsgspecError, ValueError) as error:
        reason = f"the file is damaged, or is not a vocabulary: {str(error)[:200]}"
        raise VocabularyUnreadable(reason) from None
