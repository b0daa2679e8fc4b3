"""From the service's status to the SDK's error.

A `google.rpc.Status` is read by its field numbers, since the packages that have its stubs pin protobuf.
"""

import re
from collections.abc import Sequence
from typing import Any

from google.protobuf.empty_pb2 import Empty
from google.protobuf.unknown_fields import UnknownFieldSet

from wordkin.client import errors

_ERRORS: dict[int, type[errors.WordkinError]] = {
    3: errors.InvalidInput,  # INVALID_ARGUMENT
    4: errors.DeadlineExceeded,  # DEADLINE_EXCEEDED
    5: errors.ModelNotFound,  # NOT_FOUND
    6: errors.ModelExists,  # ALREADY_EXISTS
    8: errors.LimitExceeded,  # RESOURCE_EXHAUSTED
    9: errors.StoreUnusable,  # FAILED_PRECONDITION
    14: errors.Unavailable,  # UNAVAILABLE
    15: errors.ModelUnreadable,  # DATA_LOSS
    16: errors.Unauthenticated,  # UNAUTHENTICATED
}
# These share their codes with the errors of models.
_BY_REASON: dict[str, type[errors.WordkinError]] = {
    "VOCABULARY_NOT_FOUND": errors.VocabularyNotFound,
    "VOCABULARY_EXISTS": errors.VocabularyExists,
    "VOCABULARY_UNREADABLE": errors.VocabularyUnreadable,
}


def error_of(code: int, message: str, violations: Sequence[errors.Violation] = ()) -> errors.WordkinError:
    kind = _ERRORS.get(code, errors.WordkinError)
    return kind(message, violations) if issubclass(kind, errors.InvalidInput) else kind(message)


def error_in(status: bytes) -> errors.WordkinError:
    """The error of a serialized status: 1 is its code, 2 its message, and 3 its details."""
    for info in _details(status, "ErrorInfo"):
        if kind := _BY_REASON.get(_text(info, 1)):
            return kind(_text(status, 2))
    violations = [_violation(one) for request in _details(status, "BadRequest") for one in _field(request, 1)]
    return error_of(next(iter(_field(status, 1)), 0), _text(status, 2), violations)


def _details(status: bytes, kind: str) -> list[bytes]:
    """Each detail is an Any: 1 is its type, and 2 its value."""
    return [
        value
        for detail in _field(status, 3)
        if _text(detail, 1).endswith(f"/google.rpc.{kind}")
        for value in _field(detail, 2)
    ]


def _violation(message: bytes) -> errors.Violation:
    field, *index = re.split(r"[\[\]]", _text(message, 1))
    return errors.Violation(field, int(index[0]) if index else None, _text(message, 2))


def _field(message: bytes, number: int) -> list[Any]:
    fields: Any = UnknownFieldSet(Empty.FromString(message))
    return [one.data for one in fields if one.field_number == number]


def _text(message: bytes, number: int) -> str:
    return b"".join(_field(message, number)).decode()
