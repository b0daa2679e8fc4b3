"""What the calls over many languages return."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordkin.client.results import Floats, Indices, Model, Result, Word, present

NOBODY = -1  # in place of the index of a word
LIKELY = 0.5


class Neighbours(NamedTuple):
    """For each word, the likest of some others with its meaning: of another language, if there is one."""

    indices: Indices  # or -1
    probabilities: Floats  # that the two are cognate, by themselves; NaN within a language
    likeness: Floats  # with third languages counted, which is what formed the sets


@dataclass(frozen=True, eq=False)
class CognateSets(Result):
    """A set and a confidence for each word, in input order. A loan that was left out has the set 0.

    The grounds of a word's set are its likest fellow in it, and its likest outsider. With `partial` these are
    morphemes, counted over all words; `morpheme_words` has the word of each.
    """

    words: Sequence[Word] = field(repr=False)
    languages: Sequence[str] = field(repr=False)
    meanings: Sequence[str] = field(repr=False)
    set_ids: Indices
    confidences: Floats
    fellows: Neighbours | None = field(default=None, repr=False)
    outsiders: Neighbours | None = field(default=None, repr=False)
    morpheme_ids: list[list[int]] | None = field(default=None, repr=False)
    morpheme_confidences: list[list[float]] | None = field(default=None, repr=False)
    alignments: list[list[str]] | None = field(default=None, repr=False)

    @property
    def morpheme_words(self) -> Indices:
        counts = 1 if self.morpheme_ids is None else list(map(len, self.morpheme_ids))
        return np.repeat(np.arange(len(self.words), dtype=np.int64), counts)

    def to_dict(self) -> dict[str, Any]:
        return present(
            word=self.words,
            language=self.languages,
            meaning=self.meanings,
            set_id=self.set_ids,
            confidence=self.confidences,
            morpheme_ids=self.morpheme_ids,
            alignment=self.alignments,
        )


@dataclass(frozen=True, eq=False)
class AlignedSets(Result):
    """For each word in input order: the caller's own segments, and "-" for a gap."""

    words: Sequence[Word] = field(repr=False)
    languages: Sequence[str] = field(repr=False)
    set_ids: Sequence[Hashable] = field(repr=False)
    alignments: list[list[str]] = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        return present(
            word=self.words, language=self.languages, set_id=self.set_ids, alignment=self.alignments
        )


@dataclass(frozen=True, eq=False)
class Loans(Result):
    """For each word in input order. The donors' own words have NaN, and -1 for a source."""

    words: Sequence[Word] = field(repr=False)
    languages: Sequence[str] = field(repr=False)
    meanings: Sequence[str] = field(repr=False)
    probabilities: Floats  # that it is a loan from one of the donors
    source_indices: Indices  # of the likeliest of the donors' words
    source_probabilities: Floats  # that it is a loan of that very word

    @property
    def likely(self) -> NDArray[np.bool_]:
        """Whether each word is more likely a loan than not. Other calls take this as `loans`."""
        return np.nan_to_num(self.probabilities) > LIKELY

    @property
    def sources(self) -> list[Word | None]:
        return self._of_sources(self.words)

    def _of_sources(self, column: Sequence[Any]) -> list[Any]:
        return [None if at == NOBODY else column[at] for at in self.source_indices.tolist()]

    def to_dict(self) -> dict[str, Any]:
        return {
            "word": self.words,
            "language": self.languages,
            "meaning": self.meanings,
            "probability": self.probabilities,
            "source": self.sources,
            "source_language": self._of_sources(self.languages),
            "source_meaning": self._of_sources(self.meanings),
            "source_index": self.source_indices,
            "source_probability": self.source_probabilities,
        }


@dataclass(frozen=True, eq=False)
class Relations(Result):
    """Square tables in the order of `languages`, and a tree. As columns, each two languages are a row."""

    languages: list[str]
    distances: Floats = field(repr=False)  # from 0 to 1; NaN for languages that share no meaning
    p_values: Floats = field(repr=False)
    shared_meanings: Indices = field(repr=False)
    newick: str

    def to_dict(self) -> dict[str, Any]:
        cells = np.triu_indices(len(self.languages), 1)
        return {
            "language": [self.languages[at] for at in cells[0].tolist()],
            "other_language": [self.languages[at] for at in cells[1].tolist()],
            "distance": self.distances[cells],
            "p_value": self.p_values[cells],
            "shared_meanings": self.shared_meanings[cells],
        }


class PatternExample(NamedTuple):
    set_id: Hashable
    column: int  # of the set's alignment, from 0
    words: Mapping[str, str]  # some of the set's, by language


class Pattern(NamedTuple):
    """Sounds that recur in one column. A language in which no word shows the pattern is left out."""

    reflexes: Mapping[str, str]  # by language; "-" where the sound is lost
    support: Mapping[str, int]  # the columns in which each language has that reflex
    count: int  # type: ignore[assignment]
    examples: Sequence[PatternExample]


class Condition(NamedTuple):
    """The `sound` of one language is the `reflex` of another where it stands in an `environment`.

    That holds `count` times out of `cases`. In the `other_cases` it holds `elsewhere` times, and the usual
    reflex is `otherwise`.
    """

    language: str
    sound: str
    other_language: str
    reflex: str
    environment: str
    count: int  # type: ignore[assignment]
    cases: int
    elsewhere: int
    other_cases: int
    otherwise: str


class Break(NamedTuple):
    """A word that lacks the reflex that its language has in a pattern."""

    word_index: int
    word: Word
    language: str
    set_id: Hashable
    column: int  # of the word's alignment, from 0
    pattern_index: int
    found: str
    expected: str


@dataclass(frozen=True)
class FamilyModel(Model):
    """The model of a family. Only the call that makes it has `breaks` and `alignments`."""

    languages: Sequence[str] = ()
    patterns: Sequence[Pattern] = field(default=(), repr=False)  # the commonest first
    conditions: Sequence[Condition] = field(default=(), repr=False)  # the surest first
    breaks: Sequence[Break] = field(default=(), repr=False)  # consonants first, then by firmness
    alignments: Sequence[list[str]] = field(default=(), repr=False)

    def to_dict(self) -> dict[str, Any]:
        """A row for each pattern, and a column for each language."""
        taken = set(self.languages)

        def apart(name: str) -> str:
            return apart(f"{name}_") if name in taken else name

        return {
            apart("pattern"): list(range(len(self.patterns))),
            apart("count"): [one.count for one in self.patterns],
            **{name: [one.reflexes.get(name, "") for one in self.patterns] for name in self.languages},
            apart("examples"): ["; ".join(map(_as_text, one.examples)) for one in self.patterns],
        }


def _as_text(example: PatternExample) -> str:
    return ", ".join(f"{language} {word}" for language, word in example.words.items())
