"""The one shape of a streamed reply: progress while a task runs, then its columns in parts, then the rest."""

import threading
import time
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

import numpy as np

from wordkin.core.recipe import Info
from wordkin.core.work import Work
from wordkin.server.replies import info_of
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.columns import Column, fill

Reply = TypeVar("Reply")

PROGRESS_SECONDS = 0.1
PART_BYTES = 900_000
_NUMBER_BYTES, _ITEM_BYTES, _CHARACTER_BYTES = 8, 4, 4  # at most


class Answer(NamedTuple):
    """A result to stream. `columns` fill the reply's `field`, and `last` has the other fields of its end."""

    field: str
    columns: Mapping[str, Column | None]
    info: Info
    last: Mapping[str, Any] = {}


def stream(reply: Callable[..., Reply], task: Callable[[Work], Answer], work: Work) -> Iterator[Reply]:
    answer = yield from _with_progress(reply, task, work)
    columns = {name: column for name, column in answer.columns.items() if column is not None}
    for rows in _parts(list(columns.values())):
        part = reply()
        fill(getattr(part, answer.field), **{name: column[rows] for name, column in columns.items()})
        yield part
    yield reply(info=info_of(answer.info), **answer.last)


def _parts(columns: list[Column]) -> Iterator[slice]:
    """Runs of rows that each fit a message, however large the largest row is."""
    rows = len(columns[0])
    step = max(PART_BYTES // sum(map(_most_bytes, columns)), 1)
    return (slice(start, start + step) for start in range(0, rows, step))


def _most_bytes(column: Column) -> int:
    if isinstance(column, np.ndarray):
        return _NUMBER_BYTES
    items: Sequence[Any] = column
    sizes = (_CHARACTER_BYTES * len(item) if isinstance(item, str) else item.ByteSize() for item in items)
    return _ITEM_BYTES + max(sizes, default=0)


def _with_progress(
    reply: Callable[..., Reply], task: Callable[[Work], Answer], work: Work
) -> Generator[Reply, None, Answer]:
    """Run a task on a thread of its own, and yield a reply for its progress now and then."""
    steps: SimpleQueue[pb.Progress | None] = SimpleQueue()
    outcome: Future[Answer] = Future()
    watched = replace(work, on_progress=lambda stage, share: steps.put(pb.Progress(stage=stage, share=share)))

    def run() -> None:
        try:
            outcome.set_result(task(watched))
        except BaseException as error:
            outcome.set_exception(error)
        steps.put(None)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        due = 0.0
        while (step := steps.get()) is not None:
            if time.monotonic() >= due or step.share == 1:
                due = time.monotonic() + PROGRESS_SECONDS
                yield reply(progress=step)
    finally:
        if not outcome.done():  # the caller has gone
            work.cancel()
            thread.join()
    return outcome.result()
