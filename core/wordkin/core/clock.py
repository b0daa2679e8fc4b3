"""The clock of deadlines. It stands still while kernels compile, which is no call's fault."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple


class _State(NamedTuple):
    pauses: int = 0  # that are under way
    stopped_at: float = 0
    lost: float = 0  # seconds, in all the pauses that have ended


_state, _changing = _State(), threading.Lock()


def now() -> float:
    pauses, stopped_at, lost = _state
    return (stopped_at if pauses else time.monotonic()) - lost


@contextmanager
def paused() -> Iterator[None]:
    global _state
    with _changing:
        stopped_at = _state.stopped_at if _state.pauses else time.monotonic()
        _state = _State(_state.pauses + 1, stopped_at, _state.lost)
    try:
        yield
    finally:
        with _changing:
            lost = time.monotonic() - _state.stopped_at if _state.pauses == 1 else 0
            _state = _State(_state.pauses - 1, _state.stopped_at, _state.lost + lost)
