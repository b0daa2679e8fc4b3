"""What a method learns from. Each task has its own kind of lesson, and no method asks which."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from wordkin.core.arrays import Bools, Floats, Pairs
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.sides import Sides
from wordkin.core.work import Work

MIN_PAIRS = 10  # below this, nothing is learned


class TooLittle(Exception):
    """A lesson is too small to learn from. The message says by how much."""


def require(count: int, what: str) -> None:
    if count < MIN_PAIRS:
        raise TooLittle(f"nothing could be learned from {count} {what}; it takes at least {MIN_PAIRS}")


class Judgement(NamedTuple):
    """Distinct or repeated pairs, their scores, and the probability that each is cognate."""

    pairs: Pairs
    scores: Floats
    chances: Floats


class Labelled(NamedTuple):
    """Pairs that the caller has judged. A weight says how many pairs each stands for."""

    pairs: Pairs
    cognate: Bools
    weights: Floats


class Lesson(ABC):
    sides: Sides
    rounds: int  # how often it pays to judge it and to learn from that; 0 learns only the letters
    keeps_model = False  # whether what is learned must also serve other tasks

    @abstractmethod
    def judge(self, scorer: Scorer, last: Judgement | None, work: Work) -> Judgement:
        """The likely cognates, by a scorer's opinion and all else that is known. May raise `TooLittle`."""

    def presumed(self, work: Work) -> Pairs | None:
        """The pairs that can be taken for cognates unseen, if there are such. May raise `TooLittle`."""
        return None
