"""Storing vocabularies, and looking words up in them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Any, Unpack

import numpy as np

from wordkin.client import replies
from wordkin.client import words as wire
from wordkin.client.call import QUICK_TIMEOUT, Call, Progress, Step
from wordkin.client.calls.models import listing
from wordkin.client.calls.scoring import put_selection
from wordkin.client.errors import Unavailable, invalid
from wordkin.client.options import Notation, Options, Profile, plain_option, put, put_options
from wordkin.client.results import Matches, StoredVocabulary, Word, present
from wordkin.client.spelled import Spelled
from wordkin.v1 import values
from wordkin.v1 import wordkin_pb2 as pb

PART_CHARACTERS, PART_WORDS = 200_000, 10_000  # so that a part stays under 1 MiB
WORDS_AT_ONCE, MATCHES_AT_ONCE = 2000, 50_000


@dataclass(frozen=True)
class _Columns:
    words: list[Word]
    glosses: list[str]

    @classmethod
    def of(cls, words: Iterable[Word], glosses: Iterable[str] | None) -> "_Columns":
        entries = cls(wire.as_list(words, "words"), wire.texts(glosses, "glosses"))
        if glosses is not None and len(entries.glosses) != len(entries.words):
            raise invalid(
                "glosses", f"has {len(entries.glosses):,} entries where {len(entries.words):,} are needed"
            )
        return entries

    def put(self, request: Any, first: int, count: int) -> None:
        wire.put_words(request.words, self.words[first : first + count], "words", first)
        request.glosses.extend(self.glosses[first : first + count])


@dataclass(frozen=True)
class _Upload:
    """The requests of a vocabulary, made as they are sent."""

    header: pb.SaveVocabularyRequest
    entries: _Columns
    progress: Progress | None

    def __iter__(self) -> Iterator[pb.SaveVocabularyRequest]:
        yield self.header
        size, longest_gloss = len(self.entries.words), max(map(len, self.entries.glosses), default=0)
        count = min(PART_WORDS, PART_CHARACTERS // (longest_gloss + 1) + 1)
        for first in range(0, size, count):
            self.entries.put(request := pb.SaveVocabularyRequest(), first, count)
            yield request
            if self.progress:
                self.progress("sending", min(1, (first + count) / size))


def _stored(message: pb.StoredVocabulary, **told: Any) -> StoredVocabulary:
    notation = values.plain(message).get("notation")
    return StoredVocabulary(
        message.name, message.digest, message.size, message.glossed, notation, message.error, **told
    )


def _name(vocabulary: str | StoredVocabulary) -> str:
    return vocabulary.name if isinstance(vocabulary, StoredVocabulary) else vocabulary


def save_vocabulary(
    name: str,
    words: Iterable[Word],
    glosses: Iterable[str] | None = None,
    *,
    notation: Notation | None = None,
    profile: Profile | None = None,
    progress: Progress | None = None,
) -> Call[StoredVocabulary]:
    """Store words for `look_up`, which by default reads them in this `notation` and `profile`."""
    header = pb.SaveVocabularyRequest()
    for field, value in present(name=name, notation=notation, profile=profile).items():
        put(header, field, plain_option(field, value))
    upload = _Upload(header, _Columns.of(words, glosses), progress)
    return Call(
        "SaveVocabulary",
        [Step(upload)],
        lambda parts: _stored(parts[0].vocabulary, **replies.info(parts[0].info)),
    )


def list_vocabularies() -> Call[list[StoredVocabulary]]:
    """The stored vocabularies."""
    return listing(
        "ListVocabularies", pb.ListVocabulariesRequest, lambda page: map(_stored, page.vocabularies)
    )


def delete_vocabulary(vocabulary: str | StoredVocabulary) -> Call[None]:
    """Remove a stored vocabulary."""
    put(request := pb.DeleteVocabularyRequest(), "name", _name(vocabulary))
    # A second try could remove one that someone saved under the name in between.
    return Call("DeleteVocabulary", [Step(request, repeatable=False)], lambda _: None, timeout=QUICK_TIMEOUT)


def look_up(
    words: Iterable[Word],
    vocabulary: str | StoredVocabulary,
    glosses: Iterable[str] | None = None,
    *,
    per_source: int = 10,
    min_score: float | None = None,
    min_probability: float | None = None,
    explain: bool = False,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Call[Matches]:
    """The best matches of each word in a stored vocabulary. There can be any number of words."""
    entries, header = _Columns.of(words, glosses), pb.LookUpRequest()
    put(header, "vocabulary", _name(vocabulary))
    put_selection(
        header.selection,
        per_source=per_source,
        min_score=min_score,
        min_probability=min_probability,
        explain=explain or None,
    )
    put_options(header.options, options)
    size, count = (
        len(entries.words),
        min(WORDS_AT_ONCE, MATCHES_AT_ONCE // (header.selection.per_source + 1) + 1),
    )

    def steps() -> Iterator[Step]:
        for first in range(0, max(size, 1), count):
            (request := pb.LookUpRequest()).CopyFrom(header)
            entries.put(request, first, count)
            yield Step(request, first, min(1, (first + count) / max(size, 1)))

    return Call("LookUp", steps(), lambda parts: _matches(entries.words, parts, count), progress)


def _matches(words: list[Word], parts: list[pb.LookUpResponse], words_in_part: int) -> Matches:
    # A signature ends with the vocabulary's digest.
    if len({part.info.signature.rpartition("|")[2] for part in parts}) > 1:
        raise Unavailable("the vocabulary was replaced during the lookup; try again")
    found, told = replies.columns(parts, "ranking"), replies.info(*(part.info for part in parts))
    rows = found["target_indices"].tolist()
    targets = dict(zip(rows, (word for part in parts for word in _words(part.targets)), strict=True))
    glosses = dict(zip(rows, (gloss for part in parts for gloss in part.target_glosses), strict=False))
    order: Any = slice(None)
    if len(parts) > 1:
        firsts = words_in_part * np.arange(len(parts))
        found["source_indices"] += firsts.repeat([len(part.ranking.scores) for part in parts])
        order = np.argsort(-found["scores"], kind="stable")
        found["explanations"] = found["explanations"] and [found["explanations"][at] for at in order.tolist()]
    return Matches(
        words,
        targets,
        found["source_indices"][order],
        found["target_indices"][order],
        found["scores"][order],
        None if told["prior"] is None else found["probabilities"][order],
        list(map(replies.explanation, found["explanations"])),
        target_glosses=glosses or None,
        **told,
    )


def _words(message: pb.Words) -> list[Word]:
    """Each in the form in which it was saved."""
    words: list[Word] = list(message.forms)
    for at in compress(range(len(words)), message.segmented):
        words[at] = message.forms[at].split(" ")
    for at in compress(range(len(words)), message.spelled):
        words[at] = Spelled(message.forms[at])
    return words
