"""A method: the way from a lesson to a model, and from a model to a scorer. It holds no state."""

from abc import ABC, abstractmethod
from typing import ClassVar, Literal, NamedTuple

from wordkin.core.arrays import Pairs, spread
from wordkin.core.methods.lesson import Labelled, Lesson
from wordkin.core.methods.model import Model
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.settings import Settings
from wordkin.core.methods.sides import Sides
from wordkin.core.work import Work
from wordkin.v1 import limits

# What a method can do, beside scoring and ranking.
Skill = Literal["induction", "training", "bitext", "family"]

MAX_LEARNING_PAIRS = 50_000


class Study(NamedTuple):
    """What came of a lesson: a model, and a scorer for the lesson's own words."""

    model: Model
    scorer: Scorer
    warnings: tuple[str, ...] = ()


class Method(ABC):
    skills: ClassVar[tuple[Skill, ...]] = ()
    needs_learning: ClassVar[bool] = False  # it cannot score with the shipped parameters alone
    # Whether rankings add what the rest of the call shows, such as rivals. The published methods are left
    # as they were published.
    in_context: ClassVar[bool] = False
    cut_off: ClassVar[float | None] = None  # without probabilities, the score from which a pair is cognate
    most_cells: ClassVar[int] = limits.CELLS

    @abstractmethod
    def bind(self, model: Model, sides: Sides, work: Work) -> Scorer: ...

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

    def train(self, model: Model, sides: Sides, labelled: Labelled) -> Model:
        """Parameters for use on other language pairs."""
        return model
