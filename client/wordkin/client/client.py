"""The blocking client."""

import os
import time
from collections.abc import Callable, Generator
from concurrent.futures import Executor
from contextlib import closing
from typing import Any, Concatenate, ParamSpec, Protocol, Self, Unpack

from wordkin.client.call import Call, Outcome, describing
from wordkin.client.calls import corpora, documents, families, lookups, models, prediction, scoring
from wordkin.client.connection import DEFAULT_ADDRESS, Connection, Security
from wordkin.client.errors import WordkinError

Arguments = ParamSpec("Arguments")


class Transport(Protocol):
    def exchange(
        self, rpc: str, request: Any, timeout: float, repeatable: bool
    ) -> Generator[Any, None, None]: ...
    def close(self) -> None: ...


def _blocking(
    describe: Callable[Arguments, Call[Outcome]],
) -> Callable[Concatenate["Client", Arguments], Outcome]:
    @describing(describe)
    def method(self: "Client", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Outcome:
        return self._run(describe(*args, **kwargs))

    return method


class Client:
    """A Wordkin server, or with `Client.local()` the same engine in this process.

    Calls take turns over all addresses that are given, with commas between them, and over all that a name
    resolves to. `timeout` is in seconds; by default a minute for quick calls, and six hours for the others.
    A client may be shared by threads, pickled, and used after a fork.
    """

    _transport: Transport

    def __init__(
        self, address: str = DEFAULT_ADDRESS, *, timeout: float | None = None, **security: Unpack[Security]
    ) -> None:
        from wordkin.client.remote import Remote

        self._transport, self._timeout = Remote(Connection(address, **security)), timeout

    @classmethod
    def local(
        cls,
        models: str | os.PathLike[str] | None = None,
        *,
        threads: int | None = None,
        executor: Executor | None = None,
        timeout: float | None = None,
    ) -> Self:
        """The engine in this process.

        `models` is the folder or URL of the saved models. An `executor`, such as a Dask client's
        `get_executor()`, takes the blocks of vocabulary rankings, of documents, and of filtering by a model.
        """
        from wordkin.client.local import Local

        client = cls.__new__(cls)
        client._transport, client._timeout = Local(models, threads, executor), timeout
        return client

    score_pair = _blocking(scoring.score_pair)
    score_pairs = _blocking(scoring.score_pairs)
    rank_word_list = _blocking(scoring.rank_word_list)
    rank_vocabulary = _blocking(scoring.rank_vocabulary)
    induce_correspondences = _blocking(models.induce_correspondences)
    induce_from_vocabularies = _blocking(models.induce_from_vocabularies)
    train_model = _blocking(models.train_model)
    train_from_vocabularies = _blocking(models.train_from_vocabularies)
    align_sentences = _blocking(documents.align_sentences)
    align_documents = _blocking(documents.align_documents)
    score_sentences = _blocking(corpora.score_sentences)
    extract_lexicon = _blocking(corpora.extract_lexicon)
    find_cognate_sets = _blocking(families.find_cognate_sets)
    align_sets = _blocking(families.align_sets)
    induce_from_sets = _blocking(families.induce_from_sets)
    find_loans = _blocking(families.find_loans)
    relate_languages = _blocking(families.relate_languages)
    predict_words = _blocking(prediction.predict_words)
    list_models = _blocking(models.list_models)
    get_model = _blocking(models.get_model)
    export_model = _blocking(models.export_model)
    import_model = _blocking(models.import_model)
    delete_model = _blocking(models.delete_model)
    save_vocabulary = _blocking(lookups.save_vocabulary)
    list_vocabularies = _blocking(lookups.list_vocabularies)
    delete_vocabulary = _blocking(lookups.delete_vocabulary)
    look_up = _blocking(lookups.look_up)

    def _run(self, call: Call[Outcome]) -> Outcome:
        for step in call.steps:
            step.begin(self._timeout or call.timeout)
            while True:
                try:
                    # Closing stops the work, should a progress callback raise.
                    replies = self._transport.exchange(
                        call.rpc, step.request, step.time_left(), step.repeatable
                    )
                    with closing(replies):
                        call.done(step, list(filter(call.keeps, replies)))
                    break
                except WordkinError as error:
                    time.sleep(step.recover(error))
        return call.finish(call.replies)

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
