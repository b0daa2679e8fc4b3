"""The errors that the SDK raises, in-process and remote alike."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

MAX_VIOLATIONS = 10


class Violation(NamedTuple):
    """One fault in a request. `index` is the position in a list field, if the field is one."""

    field: str
    index: int | None  # type: ignore[assignment]
    reason: str


class WordkinError(Exception):
    """The base of every error of the SDK."""


class InvalidInput(WordkinError, ValueError):
    """A word, an option or a file cannot be used. `violations` lists the faults of a request."""

    def __init__(self, message: str, violations: Sequence[Violation] = ()) -> None:
        super().__init__(message)
        self.violations = tuple(violations)

    @property
    def field(self) -> str | None:
        """The field of the first fault."""
        return self.violations[0].field if self.violations else None

    @property
    def index(self) -> int | None:
        """The index of the first fault."""
        return self.violations[0].index if self.violations else None


class LimitExceeded(InvalidInput):
    """The request passes a limit, which the message names. Retrying does not help."""


class ModelNotFound(WordkinError, LookupError):
    """No model has this name or digest."""


class ModelExists(WordkinError):
    """The name already belongs to a model with other content."""


class ModelUnreadable(WordkinError):
    """A stored model is damaged, too large, or from a newer release."""


class VocabularyNotFound(WordkinError, LookupError):
    """No stored vocabulary has this name."""


class VocabularyExists(WordkinError):
    """The name already belongs to a vocabulary with other content."""


class VocabularyUnreadable(WordkinError):
    """A stored vocabulary is damaged, or from a newer release."""


class Unavailable(WordkinError):
    """The server or its model store is busy or cannot be reached. Try again later."""


class StoreUnusable(WordkinError):
    """The model store is missing, or cannot keep models safe. Retrying does not help."""


class DeadlineExceeded(WordkinError):
    """The call took longer than its timeout."""


class Unauthenticated(WordkinError):
    """The server wants a token, and got none or a wrong one."""


def invalid(field: str, reason: str, indices: Iterable[int | None] = (None,)) -> InvalidInput:
    """The error for a fault that the SDK finds itself, worded as the service would."""
    return with_violations(
        InvalidInput, [Violation(field, at, reason) for at in islice(indices, MAX_VIOLATIONS)]
    )


def with_violations(kind: type[InvalidInput], violations: Sequence[Violation]) -> InvalidInput:
    places = (one.field if one.index is None else f"{one.field}[{one.index}]" for one in violations)
    return kind(
        "; ".join(f"{place}: {one.reason}" for place, one in zip(places, violations, strict=True)), violations
    )
