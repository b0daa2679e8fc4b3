"""Streaming the progress of a task that runs to its end in one call."""

import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future
from queue import SimpleQueue
from typing import TypeVar

from wordkin.core.work import Work
from wordkin.v1 import wordkin_pb2 as pb

Reply = TypeVar("Reply")
Result = TypeVar("Result")

INTERVAL = 0.1


def with_progress(
    task: Callable[[], Result], work: Work, reply: Callable[..., Reply]
) -> Generator[Reply, None, Result]:
    """Run a task on a thread of its own, and yield a reply for its progress now and then."""
    steps: SimpleQueue[pb.Progress | None] = SimpleQueue()
    outcome: Future[Result] = Future()
    work.on_progress = lambda stage, share: steps.put(pb.Progress(stage=stage, share=share))

    def run() -> None:
        try:
            outcome.set_result(task())
        except BaseException as error:
            outcome.set_exception(error)
        steps.put(None)

    (thread := threading.Thread(target=run, daemon=True)).start()
    try:
        due = 0.0
        while (step := steps.get()) is not None:
            if time.monotonic() >= due or step.share == 1:
                due = time.monotonic() + INTERVAL
                yield reply(progress=step)
    finally:
        if not outcome.done():  # the caller has gone
            work.cancel()
            thread.join()
    return outcome.result()
