"""The SDK reads a status without its stubs, so here the stubs write it."""

import pytest
from google.rpc import code_pb2, error_details_pb2, status_pb2

from wordkin.client import errors
from wordkin.client.status import error_in


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        (code_pb2.INVALID_ARGUMENT, errors.InvalidInput),
        (code_pb2.DEADLINE_EXCEEDED, errors.DeadlineExceeded),
        (code_pb2.NOT_FOUND, errors.ModelNotFound),
        (code_pb2.ALREADY_EXISTS, errors.ModelExists),
        (code_pb2.RESOURCE_EXHAUSTED, errors.LimitExceeded),
        (code_pb2.FAILED_PRECONDITION, errors.StoreUnusable),
        (code_pb2.UNAVAILABLE, errors.Unavailable),
        (code_pb2.DATA_LOSS, errors.ModelUnreadable),
        (code_pb2.UNAUTHENTICATED, errors.Unauthenticated),
        (code_pb2.INTERNAL, errors.WordkinError),
        (code_pb2.OK, errors.WordkinError),
    ],
)
def test_each_code_has_its_error(code, kind):
    error = error_in(status_pb2.Status(code=code, message="вода").SerializeToString())
    assert (type(error), str(error)) == (kind, "вода")


def test_violations_come_from_a_bad_request_alone():
    status = status_pb2.Status(code=code_pb2.INVALID_ARGUMENT)
    status.details.add().Pack(error_details_pb2.ErrorInfo(reason="INVALID_INPUT"))
    faults = [{"field": "sources[300]", "description": "ʃ" * 200}, {"field": "prior"}]
    status.details.add().Pack(error_details_pb2.BadRequest(field_violations=faults))
    assert error_in(status.SerializeToString()).violations == (
        ("sources", 300, "ʃ" * 200),
        ("prior", None, ""),
    )
