"""What `predict_words` returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from wordkin.client.results import Floats, Result


class Reason(NamedTuple):
    """One place of a prediction. Of the `cases` of the `pattern` in training, `count` have this `sound`."""

    sound: str  # empty where the given sounds are lost
    pattern: Mapping[str, str]  # by language; empty for a gap
    count: int  # type: ignore[assignment]
    cases: int

    def __str__(self) -> str:
        given = ", ".join(f"{language} {sound or '-'}" for language, sound in self.pattern.items())
        return f"{self.sound or '-'} < {given} ({self.count} of {self.cases})"


class Candidate(NamedTuple):
    word: str
    segments: list[str]
    probability: float
    reasons: Sequence[Reason] = ()  # with `explain`
    vocabulary_index: int | None = None


_NOTHING = Candidate("", [], 0.0)


@dataclass(frozen=True, eq=False)
class Predictions(Result, Sequence[list[Candidate]]):
    """For each case its candidates, the likeliest first. With a vocabulary it may have none."""

    candidates: list[list[Candidate]] = field(repr=False)

    def __len__(self) -> int:
        return len(self.candidates)

    def __getitem__(self, index: Any) -> Any:
        return self.candidates[index]

    @cached_property
    def _best(self) -> list[Candidate]:
        return [own[0] if own else _NOTHING for own in self.candidates]

    @cached_property
    def words(self) -> list[str]:
        """The best for each case, or "" if it has none."""
        return [best.word for best in self._best]

    @cached_property
    def segments(self) -> list[list[str]]:
        return [best.segments for best in self._best]

    @cached_property
    def probabilities(self) -> Floats:
        return np.array([best.probability for best in self._best])

    def to_dict(self) -> dict[str, Any]:
        """A row for each candidate."""
        rows = [(case, one) for case, own in enumerate(self.candidates) for one in own]
        table: dict[str, Any] = {
            "case": [case for case, _ in rows],
            "word": [one.word for _, one in rows],
            "segments": [one.segments for _, one in rows],
            "probability": [one.probability for _, one in rows],
        }
        if any(one.reasons for _, one in rows):
            table["reasons"] = ["; ".join(map(str, one.reasons)) for _, one in rows]
        return table
