"""The asynchronous client: the same calls, to await."""

import asyncio
import os
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Coroutine
from contextlib import aclosing
from typing import Any, Concatenate, Protocol, Self, Unpack, cast

from wordkin.client.call import Call, Outcome, describing
from wordkin.client.calls import corpora, documents, families, lookups, models, prediction, scoring
from wordkin.client.client import Arguments
from wordkin.client.connection import DEFAULT_ADDRESS, Connection, Security
from wordkin.client.errors import WordkinError


class AsyncTransport(Protocol):
    def stream(self, rpc: str, request: Any, timeout: float, repeatable: bool) -> AsyncIterator[Any]: ...
    async def aclose(self) -> None: ...


def _awaited(
    describe: Callable[Arguments, Call[Outcome]],
) -> Callable[Concatenate["AsyncClient", Arguments], Coroutine[Any, Any, Outcome]]:
    @describing(describe)
    async def method(self: "AsyncClient", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Outcome:
        return await self._run(describe(*args, **kwargs))

    return method


class AsyncClient:
    """As `Client`, for one event loop. Cancelling a task stops its work."""

    _transport: AsyncTransport

    def __init__(
        self, address: str = DEFAULT_ADDRESS, *, timeout: float | None = None, **security: Unpack[Security]
    ) -> None:
        from wordkin.client.remote import AsyncRemote

        self._transport, self._timeout = AsyncRemote(Connection(address, **security)), timeout

    @classmethod
    def local(
        cls,
        models: str | os.PathLike[str] | None = None,
        *,
        threads: int | None = None,
        timeout: float | None = None,
    ) -> Self:
        """The engine in this process, on other threads than the event loop's."""
        from wordkin.client.local import Local

        client = cls.__new__(cls)
        client._transport, client._timeout = Local(models, threads, None), timeout
        return client

    score_pair = _awaited(scoring.score_pair)
    score_pairs = _awaited(scoring.score_pairs)
    rank_word_list = _awaited(scoring.rank_word_list)
    rank_vocabulary = _awaited(scoring.rank_vocabulary)
    induce_correspondences = _awaited(models.induce_correspondences)
    induce_from_vocabularies = _awaited(models.induce_from_vocabularies)
    train_model = _awaited(models.train_model)
    train_from_vocabularies = _awaited(models.train_from_vocabularies)
    align_sentences = _awaited(documents.align_sentences)
    align_documents = _awaited(documents.align_documents)
    score_sentences = _awaited(corpora.score_sentences)
    extract_lexicon = _awaited(corpora.extract_lexicon)
    find_cognate_sets = _awaited(families.find_cognate_sets)
    align_sets = _awaited(families.align_sets)
    induce_from_sets = _awaited(families.induce_from_sets)
    find_loans = _awaited(families.find_loans)
    relate_languages = _awaited(families.relate_languages)
    predict_words = _awaited(prediction.predict_words)
    list_models = _awaited(models.list_models)
    get_model = _awaited(models.get_model)
    export_model = _awaited(models.export_model)
    import_model = _awaited(models.import_model)
    delete_model = _awaited(models.delete_model)
    save_vocabulary = _awaited(lookups.save_vocabulary)
    list_vocabularies = _awaited(lookups.list_vocabularies)
    delete_vocabulary = _awaited(lookups.delete_vocabulary)
    look_up = _awaited(lookups.look_up)

    async def _run(self, call: Call[Outcome]) -> Outcome:
        for step in call.steps:
            step.begin(self._timeout or call.timeout)
            while True:
                try:
                    replies = self._transport.stream(
                        call.rpc, step.request, step.time_left(), step.repeatable
                    )
                    # Closing the stream stops the work, should the progress callback raise.
                    async with aclosing(cast(AsyncGenerator[Any, None], replies)):
                        call.done(step, [reply async for reply in replies if call.keeps(reply)])
                    break
                except WordkinError as error:
                    await asyncio.sleep(step.recover(error))
        return call.finish(call.replies)

    async def close(self) -> None:
        await self._transport.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
