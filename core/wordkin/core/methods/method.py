"""A method: the way from a lesson to a model, and from a model to a scorer. It holds no state."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from wordkin.core.arrays import Pairs, spread
from wordkin.core.methods.lesson import Labelled, Lesson
from wordkin.core.methods.model import Model
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.settings import Settings
from wordkin.core.methods.sides import Sides
from wordkin.core.search.best import Quota
from wordkin.core.search.index import Index
from wordkin.core.words.encoding import Words
from wordkin.core.work import Work
from wordkin.v1 import limits

# What a method can do, beside scoring and ranking.
Skill = Literal["induction", "training", "bitext", "family"]

MAX_LEARNING_PAIRS = 50_000
# Bytes of memory.
PLAIN_SEGMENT_BYTES = 30  # for a method that keeps nothing about a segment but its symbol
_WORD_BYTES, _TABLE_CELL_BYTES = 50, 120
_SCORERS_IN_LEARNING = 2  # each round makes the next one from the last


class Study(NamedTuple):
    """What came of a lesson: a model, and a scorer for the lesson's own words."""

    model: Model
    scorer: Scorer
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Targets:
    """Stored words, with their index if the method uses one."""

    words: Words
    index: Index | None


class Method(ABC):
    skills: ClassVar[tuple[Skill, ...]] = ()
    needs_learning: ClassVar[bool] = False  # it cannot score with the shipped parameters alone
    # Whether rankings add what the rest of the call shows, such as rivals. The published methods are left
    # as they were published.
    in_context: ClassVar[bool] = False
    cut_off: ClassVar[float | None] = None  # without probabilities, the score from which a pair is cognate
    indexed: ClassVar[bool] = False  # whether its shortlist needs an index
    most_cells: ClassVar[int] = limits.CELLS
    segment_bytes: ClassVar[int] = 80  # of memory, for each segment of a scorer's words

    @abstractmethod
    def bind(self, model: Model, sides: Sides, work: Work) -> Scorer: ...

    def memory(self, sides: Sides, learning: bool = False) -> int:
        """About the most that a scorer for some words takes, or learning from them."""
        source, target = sides.source, sides.target
        segment_bytes = _SCORERS_IN_LEARNING * self.segment_bytes if learning else self.segment_bytes
        segments, words = len(source.symbols) + len(target.symbols), len(source) + len(target)
        return segment_bytes * segments + _WORD_BYTES * words + _TABLE_CELL_BYTES * source.rows * target.rows

    def shortlist(self, model: Model, words: Words, targets: Targets, count: int, work: Work) -> Pairs:
        """For each word, in order, its `count` best targets by their forms, or candidates for those."""
        scorer = self.bind(model, Sides(words, targets.words, translations=False), work)
        return scorer.propose(Quota(count, per_source=True), work).pairs.union()

    def has_probabilities(self, settings: Settings) -> bool:
        return False

    def knows(self, model: Model) -> bool:
        """Whether a model leaves nothing to learn about its language pair."""
        return "induction" not in self.skills or model.correspondences is not None

    def learn(self, model: Model, lesson: Lesson, work: Work) -> Model:
        """The model, with what the lesson teaches. May raise `TooLittle`."""
        if self.knows(model) or (pairs := lesson.presumed(work)) is None:
            return model
        return self.induce(model, lesson.sides, pairs.take(spread(pairs.size, MAX_LEARNING_PAIRS)), work)

    def study(self, model: Model, lesson: Lesson, work: Work) -> Study:
        """Learn from a lesson, and bind the result to its words."""
        model = self.learn(model, lesson, work)
        return Study(model, self.bind(model, lesson.sides, work))

    def induce(self, model: Model, sides: Sides, cognates: Pairs, work: Work) -> Model:
        """The model, with the correspondences of these presumed cognates."""
        return model

    def train(self, model: Model, sides: Sides, labelled: Labelled, work: Work) -> Model:
        """Parameters for use on other language pairs."""
        return model
