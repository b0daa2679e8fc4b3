"""What the calls over running text return."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from wordkin.client.results import Floats, Indices, Model, Result, columns, present

Line = str | Sequence[str]  # text, or the caller's own tokens


class Bead(NamedTuple):
    """Lines that translate each other, counted from 0. One side may be empty."""

    source: Sequence[int]
    target: Sequence[int]
    probability: float | None  # None for a bead that the caller asked about
    evidence: float  # the log-likelihood ratio of its words


@dataclass(frozen=True, eq=False)
class SentenceAlignment(Result):
    spans: Indices = field(repr=False)  # a row for each bead: source start and end, target start and end
    probabilities: Floats | None = field(repr=False)
    evidence: Floats = field(repr=False)
    translation_probability: float
    problems: Sequence[str] | None = field(repr=False)  # of each bead, as in `SentenceScores`
    # What the beads count: the caller's lines, or the sentences of raw text, which join to that text again.
    source_sentences: Sequence[Line] = field(repr=False)
    target_sentences: Sequence[Line] = field(repr=False)

    @cached_property
    def beads(self) -> list[Bead]:
        chances = [None] * len(self.spans) if self.probabilities is None else self.probabilities.tolist()
        rows = zip(self.spans.tolist(), chances, self.evidence.tolist(), strict=True)
        return [
            Bead(list(range(a, b)), list(range(c, d)), chance, words) for (a, b, c, d), chance, words in rows
        ]

    def __iter__(self) -> Iterator[Bead]:
        return iter(self.beads)

    def to_dict(self) -> dict[str, Any]:
        return columns(self.beads, Bead._fields) | present(problem=self.problems)


@dataclass(frozen=True, eq=False)
class DocumentPair(SentenceAlignment):
    """Two documents by their indices, and their alignment."""

    source: int
    target: int

    @property
    def probability(self) -> float:
        return self.translation_probability


@dataclass(frozen=True, eq=False)
class DocumentPairs(Result, Sequence[DocumentPair]):
    """In the order of their sources."""

    pairs: list[DocumentPair] = field(repr=False)

    def __len__(self) -> int:
        return len(self.pairs)

    def __getitem__(self, index: Any) -> Any:
        return self.pairs[index]

    def to_dict(self) -> dict[str, Any]:
        return columns(self.pairs, ("source", "target", "probability", "beads"))


@dataclass(frozen=True, eq=False)
class SentenceScores(Result):
    """For each pair of lines in input order: the probability that it is a good translation, and its problem.

    That is "" from a probability of .5 up; or else unrelated, partial, language, copy, empty, broken or long.
    """

    probabilities: Floats
    problems: list[str] = field(repr=False)
    model: Model | None = None

    def __len__(self) -> int:
        return len(self.problems)

    def to_dict(self) -> dict[str, Any]:
        return {"probability": self.probabilities, "problem": self.problems}


class Entry(NamedTuple):
    source: str
    target: str
    probability: float
    count: int  # type: ignore[assignment]


@dataclass(frozen=True, eq=False)
class Lexicon(Result):
    """Cognate pairs, best first. A count is of the pairs of lines that have both words."""

    sources: list[str] = field(repr=False)
    targets: list[str] = field(repr=False)
    probabilities: Floats = field(repr=False)
    counts: Indices = field(repr=False)
    model: Model | None = None

    def __len__(self) -> int:
        return len(self.sources)

    def __iter__(self) -> Iterator[Entry]:
        return map(Entry, self.sources, self.targets, self.probabilities.tolist(), self.counts.tolist())

    def to_dict(self) -> dict[str, Any]:
        return dict(
            zip(Entry._fields, (self.sources, self.targets, self.probabilities, self.counts), strict=True)
        )
