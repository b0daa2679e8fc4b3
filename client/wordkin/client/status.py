"""From the service's status to the SDK's error."""

import re

from google.rpc import code_pb2, error_details_pb2, status_pb2

from wordkin.client import errors

_ERRORS: dict[int, type[errors.WordkinError]] = {
    code_pb2.INVALID_ARGUMENT: errors.InvalidInput,
    code_pb2.RESOURCE_EXHAUSTED: errors.LimitExceeded,
    code_pb2.NOT_FOUND: errors.ModelNotFound,
    code_pb2.ALREADY_EXISTS: errors.ModelExists,
    code_pb2.DATA_LOSS: errors.ModelUnreadable,
    code_pb2.UNAVAILABLE: errors.Unavailable,
    code_pb2.FAILED_PRECONDITION: errors.StoreUnusable,
    code_pb2.DEADLINE_EXCEEDED: errors.DeadlineExceeded,
    code_pb2.UNAUTHENTICATED: errors.Unauthenticated,
}


def error_of(status: status_pb2.Status) -> errors.WordkinError:
    kind = _ERRORS.get(status.code, errors.WordkinError)
    if not issubclass(kind, errors.InvalidInput):
        return kind(status.message)
    request = error_details_pb2.BadRequest()
    any(detail.Unpack(request) for detail in status.details)
    violations = []
    for violation in request.field_violations:
        field, *index = re.split(r"[\[\]]", violation.field)
        violations.append(errors.Violation(field, int(index[0]) if index else None, violation.description))
    return kind(status.message, violations)
