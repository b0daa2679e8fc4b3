"""What the proto promises to plain stubs with their default settings."""

import grpc
import pytest
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from tests.support import ENGLISH, GERMAN
from wordkin.server.status import status_of
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.wordkin_pb2_grpc import CognateServiceStub

EDIT = {"method": pb.METHOD_EDIT}
LIST = {"sources": {"forms": ["a", "b"]}, "targets": {"forms": ["a", "b"]}}


@pytest.fixture
def stub(address):
    with grpc.insecure_channel(address) as channel:
        yield CognateServiceStub(channel)


def failure(call, request):
    """The code, the reason and the fields of an error."""
    with pytest.raises(grpc.RpcError) as caught:
        next(call(request))
    info, bad = error_details_pb2.ErrorInfo(), error_details_pb2.BadRequest()
    for detail in rpc_status.from_call(caught.value).details:
        detail.Unpack(info) or detail.Unpack(bad)
    return caught.value.code().name, info.reason, [violation.field for violation in bad.field_violations]


@pytest.mark.parametrize(
    "rpc",
    [
        "ScorePair",
        "RankWordList",
        "RankVocabulary",
        "InduceCorrespondences",
        "TrainModel",
        "GetModel",
        "ImportModel",
        "DeleteModel",
    ],
)
def test_an_empty_request_is_invalid(stub, rpc):
    assert failure(getattr(stub, rpc), getattr(pb, f"{rpc}Request")())[:2] == (
        "INVALID_ARGUMENT",
        "INVALID_INPUT",
    )


@pytest.mark.parametrize(
    ("request_", "field"),
    [
        ({"word_list": LIST | {"sources": {"forms": ["a", ""]}}}, "sources[1]"),
        ({"word_list": LIST | {"sources": {"forms": ["a", "b"], "segmented": [True]}}}, "sources.segmented"),
        ({"word_list": LIST | {"labels": [1, 9]}}, "labels[1]"),
        ({"word_list": LIST, "options": {"method": 99}}, "method"),
        ({"word_list": LIST, "selection": {"per_source": 1}}, "per_source"),
    ],
)
def test_an_error_names_its_field(stub, request_, field):
    assert failure(stub.RankWordList, pb.RankWordListRequest(**request_)) == (
        "INVALID_ARGUMENT",
        "INVALID_INPUT",
        [field],
    )


def test_an_unknown_model(stub):
    assert failure(stub.GetModel, pb.GetModelRequest(name="absent")) == ("NOT_FOUND", "MODEL_NOT_FOUND", [])


def test_a_reply_over_4_mib_is_refused(stub):
    words = {"forms": ["a"] * 300_000}
    request = pb.ScorePairsRequest(sources=words, targets=words, options={"method": pb.METHOD_KONDRAK})
    assert failure(stub.ScorePairs, request) == (
        "RESOURCE_EXHAUSTED",
        "LIMIT_EXCEEDED",
        ["allow_large_reply"],
    )


def test_a_stream_is_progress_then_small_parts_then_the_info(stub):
    data = {"sources": {"forms": ENGLISH * 80}, "targets": {"forms": GERMAN}}
    request = pb.RankVocabularyRequest(
        vocabularies=data, selection={"top": 100_000}, options={"method": pb.METHOD_KONDRAK}
    )
    replies = list(stub.RankVocabulary(request))
    kinds = [reply.WhichOneof("part") for reply in replies]
    assert kinds == sorted(kinds, key=["progress", "ranking", "info"].index)
    assert (kinds[0], kinds.count("info")) == ("progress", 1)
    assert max(reply.ByteSize() for reply in replies) < 1 << 20
    assert sum(len(reply.ranking.scores) for reply in replies) == 100_000


def test_concurrent_calls_keep_their_own_answers(stub):
    requests = [
        pb.ScorePairRequest(source={"form": "a" * n}, target={"form": "a"}, options=EDIT) for n in range(1, 9)
    ]
    futures = [stub.ScorePair.future(request) for request in requests]
    assert [future.result().score for future in futures] == pytest.approx([1 / n for n in range(1, 9)])


def test_an_unexpected_error_keeps_its_text_to_itself():
    assert "private" not in str(status_of(KeyError("private")))
