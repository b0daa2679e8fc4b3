"""The one shape of a streamed reply: progress while a task runs, then its columns in parts, then the rest."""

import threading
import time
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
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
_HELD_PER_BYTE, _HELD_PER_ITEM = 6, 64  # of memory, for text and messages


class Answer(NamedTuple):
    """A result to stream: the columns of each field that comes in parts, and the other fields of the end."""

    tables: Mapping[str, Mapping[str, Column | None]]
    info: Info
    last: Mapping[str, Any] = {}


class _Table(NamedTuple):
    field: str
    columns: dict[str, Column]
    step: int  # the rows that fit a message, however large the largest is


def stream(reply: Callable[..., Reply], task: Callable[[Work], Answer], work: Work) -> Iterator[Reply]:
    """Once the task is done, the call holds only its result, however slowly its caller reads."""
    answer, tables = yield from _with_progress(reply, task, work)
    del task  # and with it the data that it was given
    for field, columns, step in tables:
        for start in range(0, len(next(iter(columns.values()))), step):
            part, rows = reply(), slice(start, start + step)
            fill(getattr(part, field), **{name: column[rows] for name, column in columns.items()})
            yield part
    yield reply(info=info_of(answer.info), **answer.last)


def _finished(answer: Answer, work: Work) -> tuple[Answer, list[_Table]]:
    tables, held = [], 0
    for field, all_columns in answer.tables.items():
        columns = {name: column for name, column in all_columns.items() if column is not None}
        largest, sizes = zip(*(_sizes(column, work) for column in columns.values()), strict=True)
        tables.append(_Table(field, columns, max(PART_BYTES // sum(largest), 1)))
        held += sum(sizes)
    work.claim.finish(held)
    return answer, tables


def _sizes(column: Column, work: Work) -> tuple[int, int]:
    """The bytes of a column's largest item in a message, and of all its items in memory."""
    if isinstance(column, np.ndarray):
        return _NUMBER_BYTES, column.nbytes
    items: Iterable[Any] = work.each(column)
    sizes = [_CHARACTER_BYTES * len(item) if isinstance(item, str) else item.ByteSize() for item in items]
    return _ITEM_BYTES + max(sizes, default=0), _HELD_PER_BYTE * sum(sizes) + _HELD_PER_ITEM * len(sizes)


def _with_progress(
    reply: Callable[..., Reply], task: Callable[[Work], Answer], work: Work
) -> Generator[Reply, None, tuple[Answer, list[_Table]]]:
    """Run a task on a thread of its own, and yield a reply for its progress now and then."""
    steps: SimpleQueue[pb.Progress | None] = SimpleQueue()
    # Emptied at the end. An error refers to these frames, and the cycle would keep the request alive.
    outcome: list[tuple[Answer, list[_Table]] | BaseException] = []
    due = 0.0

    def report(stage: str, share: float) -> None:
        nonlocal due
        if time.monotonic() >= due or share == 1:
            due = time.monotonic() + PROGRESS_SECONDS
            steps.put(pb.Progress(stage=stage, share=share))

    def run() -> None:
        try:
            outcome.append(_finished(task(replace(work, on_progress=report)), work))
        except BaseException as error:
            traceback.clear_frames(error.__traceback__)
            work.claim.finish(0)
            outcome.append(error)
        steps.put(None)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        while (step := steps.get()) is not None:
            yield reply(progress=step)
        if isinstance(outcome[0], BaseException):
            raise outcome[0]
        return outcome[0]
    finally:
        if not outcome:  # the caller has gone
            work.cancel()
            thread.join()
        outcome.clear()
