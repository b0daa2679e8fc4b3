"""The ways in which a call can fail through no fault of the engine."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, Self

# Errors travel as gRPC metadata, which holds only a few kilobytes.
MAX_VIOLATIONS = 10
MAX_QUOTED = 60


class Violation(NamedTuple):
    field: str
    index: int | None  # type: ignore[assignment]
    reason: str

    @property
    def place(self) -> str:
        return self.field if self.index is None else f"{self.field}[{self.index}]"


class EngineError(Exception):
    """An error whose message is meant for the caller."""


class InvalidInput(EngineError):
    def __init__(self, field: str, reason: str, indices: Iterable[int | None] = (None,)) -> None:
        """Only the first faults are spelled out, since there can be millions."""
        self.indices = list(indices)
        self.violations = [Violation(field, index, reason) for index in self.indices[:MAX_VIOLATIONS]]

    def moved(self, places: Sequence[int]) -> Self:
        """The error about some rows, with the places that those have in the caller's list."""
        self.violations = [
            one if one.index is None else one._replace(index=places[one.index]) for one in self.violations
        ]
        return self

    def __str__(self) -> str:
        by_reason = groupby(self.violations[:MAX_VIOLATIONS], lambda violation: violation.reason)
        listed = "; ".join(
            f"{', '.join(one.place for one in group)}: {reason}" for reason, group in by_reason
        )
        more = len(self.indices) - MAX_VIOLATIONS
        return f"{listed}; and {more} more" if more > 0 else listed


class LimitExceeded(InvalidInput):
    pass


class ModelNotFound(EngineError):
    pass


class ModelExists(EngineError):
    pass


class ModelUnreadable(EngineError):
    pass


class VocabularyNotFound(EngineError):
    pass


class VocabularyExists(EngineError):
    pass


class VocabularyUnreadable(EngineError):
    pass


class Unavailable(EngineError):
    pass


class StoreUnusable(EngineError):
    """Unlike an outage, it lasts until someone changes the store or its address."""


class Cancelled(EngineError):
    pass


def quoted(text: str) -> str:
    """The caller's text, made short and safe for a message."""
    return repr(text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "…")


def check_limit(field: str, amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise LimitExceeded(field, f"{amount:,} {unit} is over the limit of {limit:,}")


def check_length(field: str, length: int, expected: int) -> None:
    if length != expected:
        raise InvalidInput(field, f"has {length:,} entries where {expected:,} are needed")
