"""The asynchronous client, and what it shares with the blocking one: batches and progress."""

import asyncio
import inspect
import threading
import time

import pytest

from benchmarks import synthetic
from tests.bitext import texts
from tests.support import ENGLISH, GERMAN, LABELS, VOCABULARIES
from wordkin.client import AsyncClient, Client, DeadlineExceeded, InvalidInput, ModelNotFound
from wordkin.client.calls import corpora, scoring
from wordkin.core.bitext.alignment import sentences
from wordkin.core.errors import Cancelled

CALLS = {
    "score_pair": ("night", "Nacht"),
    "score_pairs": (ENGLISH, GERMAN),
    "rank_word_list": (ENGLISH, GERMAN),
    "rank_vocabulary": VOCABULARIES[:2],
    "induce_correspondences": (ENGLISH, GERMAN),
    "align_sentences": (texts.ENGLISH, texts.SPANISH),
    "align_documents": ([texts.ENGLISH], [texts.SPANISH]),
    "score_sentences": texts.CORPUS,
    "extract_lexicon": texts.CORPUS,
}


@pytest.fixture(params=["local", "socket"])
def run(request, models):
    """Await a function of an asynchronous client: once in this process, and once over a socket."""
    address = request.getfixturevalue("address") if request.param == "socket" else None

    async def main(task, options):
        async with (
            AsyncClient(address, **options) if address else AsyncClient.local(models, **options) as kin
        ):
            return await task(kin)

    return lambda task, **options: asyncio.run(main(task, options))


@pytest.fixture
def stopped(monkeypatch):
    """Makes alignments go on until they are cancelled, and is set when one is."""
    event = threading.Event()

    def endless(recipe, text, wanted, work):
        try:
            for _ in range(3000):
                work.on_progress("aligning", 0.5)
                work.check()
                time.sleep(0.01)
        except Cancelled:
            event.set()
            raise

    monkeypatch.setattr(sentences, "align_sentences", endless)
    return event


def table(result):
    return {name: list(column) for name, column in result.to_dict().items()}


def test_both_clients_have_the_same_calls():
    names = {name for name in vars(Client) if not name.startswith("_")}
    assert names == {name for name in vars(AsyncClient) if not name.startswith("_")}
    for name in names - {"local"}:
        assert inspect.iscoroutinefunction(getattr(AsyncClient, name))
        assert inspect.signature(getattr(AsyncClient, name)) == inspect.signature(getattr(Client, name))


def test_concurrent_calls_give_the_results_of_blocking_ones(run, engine):
    found = run(lambda kin: asyncio.gather(*(getattr(kin, name)(*given) for name, given in CALLS.items())))
    for result, (name, given) in zip(found, CALLS.items(), strict=True):
        assert table(result) == table(getattr(engine, name)(*given)), name


def test_the_life_of_a_model(run):
    async def task(kin):
        model = await kin.train_model(ENGLISH, GERMAN, labels=LABELS, save_as="first")
        await kin.import_model(await kin.export_model("first"), save_as="second")
        await kin.delete_model("first")
        with pytest.raises(ModelNotFound):
            await kin.get_model("first")
        assert [(one.name, one.digest) for one in await kin.list_models()] == [("second", model.digest)]

    run(task)


def test_errors_come_through_and_leave_the_client_usable(run, monkeypatch):
    monkeypatch.setattr(corpora, "LINES_AT_ONCE", 2)

    def failing():
        yield from texts.CORPUS[0][:5]
        raise OSError("the disk is gone")

    async def task(kin):
        with pytest.raises(InvalidInput, match=r"beads\[0\]"):
            await kin.align_sentences(["a"], ["b"], beads=[([0], [1])])
        with pytest.raises(InvalidInput, match="has 7 lines where 8 are needed"):
            await kin.extract_lexicon(texts.CORPUS[0], texts.CORPUS[1][:7])
        with pytest.raises(OSError, match="the disk is gone"):
            await kin.extract_lexicon(failing(), texts.CORPUS[1])
        assert (await kin.score_pair("abcd", "abcx", method="edit")).score == 0.75

    run(task)


def test_cancelling_a_task_stops_the_work(run, stopped):
    async def task(kin):
        begun = asyncio.Event()
        call = asyncio.create_task(kin.align_sentences(["a"], ["b"], progress=lambda *_: begun.set()))
        await begun.wait()
        call.cancel()
        with pytest.raises(asyncio.CancelledError):
            await call
        assert await asyncio.to_thread(stopped.wait, 20)

    run(task)


def test_a_callback_that_raises_stops_the_work(run, stopped):
    async def task(kin):
        with pytest.raises(ZeroDivisionError) as error:
            await kin.align_sentences(["a"], ["b"], progress=lambda *_: 1 / 0)
        # The traceback, which holds the stream, is still alive here.
        assert await asyncio.to_thread(stopped.wait, 20), error

    run(task)


def test_a_timeout(run, stopped):
    with pytest.raises(DeadlineExceeded):
        run(lambda kin: kin.align_sentences(["a"], ["b"]), timeout=0.1)


def test_batches_are_split_unnoticed(run, engine, monkeypatch):
    whole, told = engine.score_pairs(ENGLISH, GERMAN), []
    monkeypatch.setattr(scoring, "BATCH", 24)
    split = run(lambda kin: kin.score_pairs(ENGLISH, GERMAN, progress=lambda *step: told.append(step)))
    assert split.scores == pytest.approx(whole.scores, abs=1e-4)
    assert [pair[:2] for pair in split] == list(zip(ENGLISH, GERMAN, strict=True))
    assert told == [("scoring", 0.4), ("scoring", 0.8), ("scoring", 1)]
    with pytest.raises(InvalidInput, match=r"targets\[59\]"):
        run(lambda kin: kin.score_pairs(ENGLISH, [*GERMAN[:59], "a" * 2000]))


@pytest.mark.parametrize(
    ("name", "stage"), [("align_sentences", "aligning"), ("extract_lexicon", "counting")]
)
def test_progress(kin, name, stage):
    text, told = synthetic.corpus(1000), []
    getattr(kin, name)(text.source, text.target, progress=lambda *step: told.append(step))
    assert (stage, 1) in told
    assert all(0 <= share <= 1 for _, share in told)
