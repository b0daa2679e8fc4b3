"""The one place where an exception becomes a status for the caller."""

from google.rpc import code_pb2, error_details_pb2, status_pb2

from wordkin.core import errors


class Unauthenticated(errors.EngineError):
    pass


class UnknownService(errors.EngineError):
    pass


_STATUSES: dict[type[Exception], tuple[int, str]] = {
    errors.InvalidInput: (code_pb2.INVALID_ARGUMENT, "INVALID_INPUT"),
    errors.LimitExceeded: (code_pb2.RESOURCE_EXHAUSTED, "LIMIT_EXCEEDED"),
    errors.ModelNotFound: (code_pb2.NOT_FOUND, "MODEL_NOT_FOUND"),
    errors.ModelExists: (code_pb2.ALREADY_EXISTS, "MODEL_EXISTS"),
    errors.ModelUnreadable: (code_pb2.DATA_LOSS, "MODEL_UNREADABLE"),
    errors.VocabularyNotFound: (code_pb2.NOT_FOUND, "VOCABULARY_NOT_FOUND"),
    errors.VocabularyExists: (code_pb2.ALREADY_EXISTS, "VOCABULARY_EXISTS"),
    errors.VocabularyUnreadable: (code_pb2.DATA_LOSS, "VOCABULARY_UNREADABLE"),
    errors.Unavailable: (code_pb2.UNAVAILABLE, "UNAVAILABLE"),
    errors.StoreUnusable: (code_pb2.FAILED_PRECONDITION, "STORE_UNUSABLE"),
    errors.Cancelled: (code_pb2.DEADLINE_EXCEEDED, "CANCELLED"),
    Unauthenticated: (code_pb2.UNAUTHENTICATED, "UNAUTHENTICATED"),
    UnknownService: (code_pb2.NOT_FOUND, "UNKNOWN_SERVICE"),
}


def status_of(error: Exception) -> status_pb2.Status:
    if type(error) not in _STATUSES:
        # Its text could hold paths, or another caller's words.
        return status_pb2.Status(code=code_pb2.INTERNAL, message="internal error")
    code, reason = _STATUSES[type(error)]
    status = status_pb2.Status(code=code, message=str(error))
    status.details.add().Pack(error_details_pb2.ErrorInfo(reason=reason, domain="wordkin"))
    if isinstance(error, errors.InvalidInput):
        request = error_details_pb2.BadRequest()
        for violation in error.violations[: errors.MAX_VIOLATIONS]:
            request.field_violations.add(field=violation.place, description=violation.reason)
        status.details.add().Pack(request)
    return status
