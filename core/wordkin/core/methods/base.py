"""What every method offers the tasks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, ClassVar, TypeVar

import numpy as np

from wordkin.core import limits
from wordkin.core.arrays import Floats, Ints, Pairs, numbered
from wordkin.core.errors import InvalidInput, check_limit
from wordkin.core.evidence.measure import Link
from wordkin.core.evidence.search import Best, Selection, search_by_pairs
from wordkin.core.lazy import lazy
from wordkin.core.methods.probability import TRANSLATION_PRIOR, likeliest_prior
from wordkin.core.models.model import Model
from wordkin.core.models.settings import Settings
from wordkin.core.words.encoding import Words
from wordkin.core.work import Work

if TYPE_CHECKING:
    from wordkin.core.evidence.meaning import Meanings

Evidence = dict[str, Floats]  # what each kind adds to the score of each pair
COGNATE, UNRELATED, UNJUDGED = 1, -1, 0
MIN_PAIRS = 10  # below this, nothing is learned
MAX_LEARNING_PAIRS = 50_000
PART_CELLS, PAIR_CELLS = 1 << 20, 32
Part = TypeVar("Part")


@dataclass
class Problem:
    """The two languages of one call."""

    source: Words
    target: Words
    settings: Settings
    work: Work
    model: Model | None = None
    glosses: tuple[Sequence[str], Sequence[str]] | None = None
    all_pairs: bool = False  # two vocabularies, as against pairs of translations
    warnings: list[str] = field(default_factory=list)

    @lazy
    def meanings(self) -> "Meanings | None":
        if self.glosses is None:
            return None
        from wordkin.core.evidence.meaning import Meanings  # loads SciPy and WordNet

        return Meanings(*self.glosses)

    def cells(self, pairs: Pairs) -> Ints:
        return self.source.lengths[pairs.sources] * self.target.lengths[pairs.targets]

    def runs(self, pairs: Pairs) -> list[Pairs]:
        """The pairs, in runs that fit the processor's cache."""
        if pairs.size < 2:
            return [pairs]
        work = self.cells(pairs)
        work += PAIR_CELLS
        work.cumsum(out=work)
        cuts = [0, *np.searchsorted(work, np.arange(PART_CELLS, work[-1], PART_CELLS)).tolist(), pairs.size]
        return [pairs.take(slice(start, end)) for start, end in pairwise(cuts)]

    def in_parts(self, function: Callable[[Pairs], Part], pairs: Pairs, stage: str = "") -> list[Part]:
        """Apply a function to the runs of some pairs, on all threads."""
        if len(runs := self.runs(pairs)) > 1:
            function(pairs.take(slice(1)))  # builds its tables once, before the threads want them
        return list(self.work.map(function, runs, stage))


@dataclass
class WordList:
    """Pairs of translations, with what the caller knows of them."""

    pairs: Pairs
    labels: Ints  # COGNATE, UNRELATED or UNJUDGED
    meanings: Sequence[str] = ()

    @lazy
    def concepts(self) -> Ints:
        """A number for each pair, shared by those with the same meaning."""
        names = self.meanings or [""] * self.pairs.size
        return numbered(name or at for at, name in enumerate(names))

    @property
    def certainty(self) -> Floats:
        """What the labels add to log odds: enough to settle the matter."""
        return self.labels * 1000.0


class Method(ABC):
    options: ClassVar[tuple[str, ...]] = ()  # the settings that it heeds, beyond how words are read
    learns: ClassVar[bool] = False
    needs_learning: ClassVar[bool] = False
    most_cells: ClassVar[int] = limits.CELLS
    has_probabilities = False

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.model = problem.model or Model(problem.settings)

    @property
    def informed(self) -> bool:
        """Whether it has nothing left to learn about this language pair."""
        return not self.learns or self.model.correspondences is not None

    @abstractmethod
    def evidence(self, pairs: Pairs) -> Evidence: ...

    @abstractmethod
    def align(self, source: int, target: int) -> list[Link]: ...

    def learn(self, pairs: Pairs) -> Model:
        """The model with what these likely cognates show."""
        return self.model

    def log_ratio(self, scores: Floats) -> Floats | None:
        """Calibrated log-likelihood ratios, if the method has them."""
        return scores if self.has_probabilities else None

    def cognate(self, scores: Floats) -> Floats | None:
        """For a method without probabilities, 1 for each pair above its own cut-off, if it has one."""
        return None

    def score(self, pairs: Pairs) -> Floats:
        """The sum of the evidence."""
        return total(self.evidence(pairs))

    def list_evidence(self, words: WordList) -> Evidence:
        """What a studied list adds to the scores of its rows, beyond their two words."""
        return {"label": words.certainty} if self.has_probabilities and words.labels.any() else {}

    def learned(self) -> Model:
        """The model, complete with its table of correspondences."""
        return self.model

    def study_list(self, words: WordList) -> None:
        self._study(words.pairs.take(words.labels != UNRELATED), "pairs")

    def study_vocabularies(self) -> None:
        if not self.informed and self.problem.meanings:
            self._study(self.problem.meanings.sharing_a_gloss(), "pairs that share a gloss")

    def _study(self, pairs: Pairs, what: str) -> None:
        if not self.informed and self.enough(pairs.size, what):
            self.model = self.learn(pairs.take(spread(pairs.size, MAX_LEARNING_PAIRS)))

    def enough(self, count: int, what: str) -> bool:
        if count >= MIN_PAIRS:
            return True
        reason = f"nothing could be learned from {count} {what}; it takes at least {MIN_PAIRS}"
        if self.needs_learning:
            raise InvalidInput(
                "sources", f"{reason}, or a model, for the method {self.problem.settings.method}"
            )
        self.problem.warnings.append(reason)
        return False

    def gather(self, pairs: Pairs) -> Evidence:
        """The evidence for any number of pairs."""
        parts = self.problem.in_parts(self.evidence, pairs)
        return {kind: np.concatenate([part[kind] for part in parts]) for kind in parts[0]}

    def scores(self, pairs: Pairs) -> Floats:
        """The scores of any number of pairs."""
        return np.concatenate(self.problem.in_parts(self.score, pairs, "scoring"))

    def check_size(self) -> None:
        cells = len(self.problem.source.symbols) * len(self.problem.target.symbols)
        check_limit("sources", cells, self.most_cells, "pairs of segments")

    def search(self, selection: Selection) -> Best:
        """The best of all pairs."""
        source, target = self.problem.source, self.problem.target
        self.score(Pairs.matched(1))
        return search_by_pairs(
            self.score,
            (len(source), len(target)),
            selection,
            self.problem.work,
        )

    def list_prior(self, log_ratios: Floats) -> float:
        """The share of cognates in a studied list."""
        return likeliest_prior(log_ratios)

    def vocabulary_prior(self) -> float:
        """The share of cognates to expect among all pairs, once they have been searched."""
        return TRANSLATION_PRIOR / max(len(self.problem.source), len(self.problem.target))


def total(evidence: Evidence) -> Floats:
    first, *others = evidence.values()
    return sum(others, first)


def spread(count: int, most: int) -> Ints:
    """At most `most` indices below `count`, evenly spaced."""
    return np.arange(min(count, most)) * count // max(1, min(count, most))
