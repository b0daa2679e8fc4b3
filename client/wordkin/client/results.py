"""What the calls return."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from wordkin.client.optional import may_need_packages

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Word = str | Sequence[str]  # text, or ready-made segments


@dataclass(frozen=True, kw_only=True, eq=False)
class Result(ABC):
    """How a result was made, and what was odd about its input."""

    signature: str = ""
    prior: float | None = None
    warnings: Sequence[str] = ()
    unknown_symbols: Mapping[str, int] = field(default_factory=dict)

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """The result as columns, which any data frame library takes."""

    @may_need_packages
    def to_pandas(self) -> Any:
        return import_module("pandas").DataFrame(self.to_dict())


def columns(rows: Iterable[Any], names: Iterable[str]) -> dict[str, Any]:
    rows = list(rows)
    return {name: [getattr(row, name) for row in rows] for name in names}


def present(**named: Any) -> dict[str, Any]:
    return {name: column for name, column in named.items() if column is not None}


class _Step(NamedTuple):
    source: str
    target: str
    score: float


class Link(_Step):
    """One step of an alignment, which unpacks as source, target and score. An empty side is a gap.

    A span is the start and end of a side in the caller's word, be that text or a list of segments.
    """

    source_span: tuple[int, int]
    target_span: tuple[int, int]


class Explanation(NamedTuple):
    evidence: Mapping[str, float]  # what each kind added to the score
    alignment: Sequence[Link]
    relation: str  # of the two glosses


def explanation_columns(explanations: Sequence[Explanation]) -> dict[str, Any]:
    """Each alignment as text, a column for each kind of evidence, and the relations of glosses if any."""
    if not explanations:
        return {}
    table: dict[str, Any] = {"alignment": [_as_text(one.alignment) for one in explanations]}
    for kind in explanations[0].evidence:
        table[f"by_{kind}"] = [one.evidence[kind] for one in explanations]
    if any(one.relation for one in explanations):
        table["relation"] = [one.relation for one in explanations]
    return table


def _as_text(alignment: Sequence[Link]) -> str:
    return " ".join(f"{link.source or '-'}:{link.target or '-'}" for link in alignment)


class Correspondence(NamedTuple):
    source: str
    target: str
    links: float = 0
    strength: float = 0
    examples: Sequence[tuple[str, str]] = ()


class CorrespondenceTable(list[Correspondence]):
    """Correspondences that know which method they came from, so that an import cannot change it unasked."""

    def __init__(self, rules: Iterable[Correspondence] = (), method: str = "") -> None:
        super().__init__(rules)
        self.method = method


@dataclass(frozen=True)
class PairScore(Result):
    source: Word
    target: Word
    score: float
    probability: float | None
    evidence: Mapping[str, float]
    alignment: Sequence[Link]

    def to_dict(self) -> dict[str, Any]:
        return columns([self], ("source", "target", "score", "probability"))


class Pair(NamedTuple):
    source: Word
    target: Word
    score: float
    probability: float | None
    source_index: int
    target_index: int
    explanation: Explanation | None = None


@dataclass(frozen=True, eq=False, repr=False)
class ScoredPairs(Result, Sequence[Pair]):
    """Pairs as arrays, and as a sequence of `Pair`. `sources` and `targets` are the words of the call."""

    sources: Sequence[Word]
    targets: Sequence[Word]
    source_indices: Indices
    target_indices: Indices
    scores: Floats
    probabilities: Floats | None
    explanations: Sequence[Explanation] = ()

    def __len__(self) -> int:
        return len(self.scores)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self):,} pairs; {self.signature}>"

    def __iter__(self) -> Iterator[Pair]:
        for start in range(0, len(self), 10_000):
            yield from self[start : start + 10_000]

    @overload
    def __getitem__(self, index: int) -> Pair: ...
    @overload
    def __getitem__(self, index: slice) -> list[Pair]: ...
    def __getitem__(self, index: int | slice) -> Pair | list[Pair]:
        if not isinstance(index, slice):
            at = range(len(self))[index]
            return self[at : at + 1][0]
        sources, targets = self.source_indices[index].tolist(), self.target_indices[index].tolist()
        chances = [None] * len(sources) if self.probabilities is None else self.probabilities[index].tolist()
        reasons: Sequence[Explanation | None] = (
            self.explanations[index] if self.explanations else [None] * len(sources)
        )
        rows = zip(
            sources,
            targets,
            self.scores[index].tolist(),
            chances,
            reasons,
            strict=True,
        )
        return [
            Pair(self.sources[i], self.targets[j], score, chance, i, j, why)
            for i, j, score, chance, why in rows
        ]

    def to_dict(self) -> dict[str, Any]:
        return present(
            source=[self.sources[index] for index in self.source_indices.tolist()],
            target=[self.targets[index] for index in self.target_indices.tolist()],
            score=self.scores,
            probability=self.probabilities,
            source_index=self.source_indices,
            target_index=self.target_indices,
            **explanation_columns(self.explanations),
        )


@dataclass(frozen=True, eq=False, repr=False)
class Ranking(ScoredPairs):
    """Pairs, best first. Equal scores keep input order."""

    correspondences: Sequence[Correspondence] = ()  # with `explain`
    cognate_share: float | None = None  # of the meanings of a word list


@dataclass(frozen=True, eq=False, repr=False)
class Matches(Ranking):
    """The ranking of a lookup. It has the stored words that were found, and their glosses, by index."""

    targets: Mapping[int, Word]  # type: ignore[assignment]
    target_glosses: Mapping[int, str] | None = None

    def to_dict(self) -> dict[str, Any]:
        if (glosses := self.target_glosses) is None:
            return super().to_dict()
        return super().to_dict() | {"target_gloss": [glosses[at] for at in self.target_indices.tolist()]}


@dataclass(frozen=True)
class StoredVocabulary(Result):
    """Pass it or its name to `look_up`."""

    name: str
    digest: str
    size: int
    glossed: bool
    notation: str | None
    error: str = ""  # in a listing, why it cannot be opened

    def to_dict(self) -> dict[str, Any]:
        return columns([self], ("name", "size", "glossed", "notation", "digest", "error"))


@dataclass(frozen=True)
class Model(Result):
    """A model that the engine holds. Pass it, its name or its digest as `model`."""

    name: str
    digest: str
    method: str
    options: Mapping[str, Any]
    correspondences: Sequence[Correspondence] = field(repr=False)
    error: str = ""  # in a listing, why it cannot be opened
    predicted_languages: Sequence[str] = field(default=(), kw_only=True)

    def to_dict(self) -> dict[str, Any]:
        return columns(self.correspondences, Correspondence._fields)
