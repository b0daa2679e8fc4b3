"""Limits, cancellation, the queue and retries."""

import asyncio
import logging
import math
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from benchmarks.operations.harness import free_port, languages, wait_for
from tests.conftest import serving
from tests.support import ENGLISH, GERMAN, VOCABULARIES
from wordkin.client import AsyncClient, Client, DeadlineExceeded, LimitExceeded, Unavailable, call
from wordkin.core import errors
from wordkin.core.recipe import Recipe
from wordkin.core.search import best
from wordkin.server.admission import Admission
from wordkin.server.service import Service
from wordkin.v1 import limits
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.wordkin_pb2_grpc import CognateServiceStub

LINES = [" ".join(ENGLISH[:9])] * 9
OVER_A_LIMIT = {
    "WORD_CHARACTERS": lambda kin: kin.score_pair("abcdefgh", "a"),
    "WORD_SEGMENTS": lambda kin: kin.score_pair("abcdefgh", "a"),
    "GLOSS_CHARACTERS": lambda kin: kin.rank_word_list(["a"], ["a"], ["a long gloss"]),
    "WORDS": lambda kin: kin.rank_vocabulary(ENGLISH, GERMAN),
    "PAIRS": lambda kin: kin.score_pairs(ENGLISH, GERMAN),
    "RESULTS": lambda kin: kin.rank_vocabulary(ENGLISH, GERMAN, top=8),
    "EXPLANATIONS": lambda kin: kin.rank_word_list(ENGLISH, GERMAN, explain=True),
    "SYMBOLS": lambda kin: kin.score_pairs(ENGLISH * 9, GERMAN * 9),
    "SOUNDS": lambda kin: kin.rank_word_list(ENGLISH, GERMAN),
    "PROFILE_ROWS": lambda kin: kin.score_pair("a", "a", source_profile=dict.fromkeys("abcdefgh", "a")),
    "RELATED_PAIRS": lambda kin: kin.rank_vocabulary(*VOCABULARIES, method="kondrak"),
    "CORRESPONDENCES": lambda kin: kin.import_model([("p", "f")] * 8),
    "MODEL_BYTES": lambda kin: kin.import_model([("p", "f")]),
    "STORED_WORDS": lambda kin: kin.save_vocabulary("x", GERMAN),
    "VOCABULARY_BYTES": lambda kin: kin.save_vocabulary("x", GERMAN),
    "LOOKUP_WORDS": lambda kin: kin.look_up(ENGLISH, kin.save_vocabulary("x", GERMAN)),
    "MATCHES": lambda kin: kin.look_up(["a"], kin.save_vocabulary("x", GERMAN)),
    "LANGUAGES": lambda kin: kin.find_cognate_sets(ENGLISH, GERMAN, ENGLISH),
    "SYNONYMS": lambda kin: kin.find_cognate_sets(ENGLISH, GERMAN, ["thing"] * len(ENGLISH)),
    "DOCUMENT_LINES": lambda kin: kin.align_sentences(LINES, LINES),
    "DOCUMENTS": lambda kin: kin.align_documents(LINES, LINES),
    "CORPUS_TOKENS": lambda kin: kin.extract_lexicon(LINES, LINES),
    "CORPUS_WORDS": lambda kin: kin.extract_lexicon(LINES, LINES),
}


@pytest.mark.parametrize("limit", OVER_A_LIMIT)
def test_a_refusal_names_its_limit(address, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 7)
    with Client(address) as kin, pytest.raises(LimitExceeded, match=r"over the limit of 7\b"):
        OVER_A_LIMIT[limit](kin)


def test_too_much_work_is_refused_before_it_starts(address, monkeypatch):
    monkeypatch.setattr(Recipe, "study", lambda *_: pytest.fail("it started"))
    words = ["ab" * 100] * 2000
    with Client(address) as kin, pytest.raises(LimitExceeded, match=f"limit of {limits.SCALAR_CELLS:,}"):
        kin.rank_vocabulary(words, words, method="dice")


def test_too_large_a_message_is_refused_with_the_limit(models):
    with (
        serving(models, max_message_mib=1) as address,
        Client(address) as kin,
        pytest.raises(LimitExceeded, match=str(1 << 20)),
    ):
        kin.import_model(bytes(1 << 20))


def test_a_million_pairs_fit_in_a_call(address):
    with Client(address) as kin:
        assert kin.score_pairs(["night"] * 10**6, ["night"] * 10**6, method="edit").scores.sum() == 10**6


@pytest.mark.parametrize("ending", [DeadlineExceeded, KeyboardInterrupt])
def test_the_work_stops_with_its_call(address, monkeypatch, caplog, ending):
    def progress(*_):
        if ending is KeyboardInterrupt:
            raise KeyboardInterrupt

    tiles, words = [], 10_000
    monkeypatch.setattr(best, "PAIRS_AT_ONCE", words // 10)
    monkeypatch.setattr(best.Best, "offer", lambda *_: tiles.append(None))
    caplog.set_level(logging.INFO, "wordkin")
    with Client(address, timeout=1 if ending is DeadlineExceeded else None) as kin:
        with pytest.raises(ending):
            kin.rank_vocabulary(*languages(words), method="dice", progress=progress)
        wait_for(lambda: "RankVocabulary" in caplog.text)
    assert '"code": "CANCELLED"' in caplog.text
    assert len(tiles) < 10 * words


def test_a_full_queue_refuses_heavy_calls_and_answers_the_others(models, monkeypatch, caplog):
    release, lines, turn = threading.Event(), [], Admission.take_turn
    monkeypatch.setattr(Admission, "take_turn", lambda self, seat: lines.append(self) or turn(self, seat))
    monkeypatch.setattr(Service, "RankWordList", lambda *_: release.wait(60) and pb.RankWordListResponse())
    caplog.set_level(logging.INFO, "wordkin")
    with (
        serving(models, max_calls=1, max_queue=2) as address,
        grpc.insecure_channel(address) as channel,
        Client(address) as kin,
        ThreadPoolExecutor(1) as pool,
    ):
        stub, held = CognateServiceStub(channel), []
        for _ in range(3):
            held.append(stub.RankWordList.future(pb.RankWordListRequest()))
            wait_for(lambda: lines and lines[0].heavy_calls() == len(held))
        with pytest.raises(grpc.RpcError, match="limit of 3 heavy calls") as refusal:
            stub.ScorePairs(pb.ScorePairsRequest())
        assert refusal.value.code() == grpc.StatusCode.UNAVAILABLE
        assert kin.score_pair("a", "a", method="edit").score == 1
        assert health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest()).status == 1

        retried = pool.submit(kin.score_pairs, ["a"], ["a"], method="edit")
        wait_for(lambda: caplog.text.count("UNAVAILABLE") > 1)
        held.pop().cancel()  # a caller who gives up leaves the line
        wait_for(lambda: "CANCELLED" in caplog.text)
        release.set()
        assert retried.result().scores.tolist() == [1]
        assert [one.exception() for one in held] == [None, None]


def failing(monkeypatch, rpc, times):
    """Make an RPC unavailable at first. Gives the list of its attempts."""
    attempts, real = [], getattr(Service, rpc)

    def flaky(self, request, work):
        attempts.append(request)
        if len(attempts) <= times:
            raise errors.Unavailable("not now")
        return real(self, request, work)

    monkeypatch.setattr(Service, rpc, flaky)
    return attempts


def test_a_large_request_is_retried(models, monkeypatch):
    attempts, words = failing(monkeypatch, "ScorePairs", 2), ["international"] * 200_000
    with serving(models) as address, Client(address) as kin:
        assert kin.score_pairs(words, words, method="edit").scores.min() == 1
    assert [request.ByteSize() > 5 << 20 for request in attempts] == [True] * 3


@pytest.mark.parametrize(
    ("rpc", "ask", "count"),
    [
        ("ListModels", lambda kin: kin.list_models(), 3),
        ("ExtractLexicon", lambda kin: kin.extract_lexicon(LINES, LINES), 3),
        ("ExtractLexicon", lambda kin: kin.extract_lexicon(iter(LINES), iter(LINES)), 1),
        ("DeleteModel", lambda kin: kin.delete_model("name"), 1),
    ],
)
def test_retries_end_and_are_only_for_safe_calls(models, monkeypatch, rpc, ask, count):
    monkeypatch.setattr(call, "BACKOFF", (0, 0))
    attempts = failing(monkeypatch, rpc, 99)
    with serving(models) as address, Client(address) as kin, pytest.raises(Unavailable, match="not now"):
        ask(kin)
    assert len(attempts) == count


def test_calls_take_turns_over_replicas(address, tmp_path):
    with Client(address) as kin:
        kin.import_model([("p", "f")], save_as="only-here")
    with serving(tmp_path / "other") as other, Client(f"{address},{other}") as kin:
        assert sorted(len(kin.list_models()) for _ in range(6)) == [0, 0, 0, 1, 1, 1]


def test_a_retry_avoids_the_dead_replica_whatever_other_threads_do(address, monkeypatch):
    monkeypatch.setattr(call, "BACKOFF", (0.01,))
    with Client(f"127.0.0.1:{free_port()},{address}") as kin, ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda _: kin.list_models(), range(100))) == [[]] * 100


def test_a_deletion_that_reached_no_server_goes_to_the_next(address):
    with Client(address) as kin, Client(f"127.0.0.1:{free_port()},{address}") as both:
        both.delete_model(kin.import_model([("p", "f")], save_as="name"))
        assert kin.list_models() == []


@pytest.mark.parametrize("timeout", [math.inf, 1e18])
def test_a_timeout_may_be_endless(address, timeout):
    async def ask():
        async with AsyncClient(address, timeout=timeout) as kin:
            return await kin.score_pair("a", "a", method="edit")

    for client in (Client(address, timeout=timeout), Client.local(timeout=timeout)):
        with client as kin:
            assert kin.score_pair("a", "a", method="edit").score == 1
    assert asyncio.run(ask()).score == 1


def test_lines_from_an_iterator_that_reached_no_server_go_to_the_next(address):
    async def ask():
        async with AsyncClient(f"127.0.0.1:{free_port()},{address}") as kin:
            return await kin.extract_lexicon(iter(["the water"] * 9), iter(["das Wasser"] * 9))

    assert ("water", "wasser") in [entry[:2] for entry in asyncio.run(ask())]
