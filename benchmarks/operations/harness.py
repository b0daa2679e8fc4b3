"""What the trials share: made-up words, and callers on threads."""

import random
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from wordkin.client import WordkinError

_SYLLABLES = [c + v + end for c in "bdfgklmnprstv" for v in "aeiou" for end in ("", "", "n", "r")]
_SOUND_CHANGES = str.maketrans("ptdou", "fdtuo")


class Outcome(NamedTuple):
    met: bool
    measured: str


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_for(condition: Callable[[], object], seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s in vain")
        time.sleep(0.01)


def languages(count: int, seed: int = 0) -> tuple[list[str], list[str]]:
    """Translations in two made-up languages. Every other pair is cognate."""
    chance = random.Random(seed)
    words = ["".join(chance.choices(_SYLLABLES, k=chance.randint(2, 4))) for _ in range(2 * count)]
    return words[:count], [words[at + at % 2 * count].translate(_SOUND_CHANGES) for at in range(count)]


@contextmanager
def load(callers: int, call: Callable[[random.Random], bool]) -> Iterator[Counter[str]]:
    """Keep calling from some threads. Afterwards the counter has "right", "wrong" and each error."""
    over, tally = threading.Event(), Counter[str]()

    def caller(seed: int) -> Counter[str]:
        chance, own = random.Random(seed), Counter[str]()
        while not over.is_set():
            try:
                own["right" if call(chance) else "wrong"] += 1
            except WordkinError as error:
                own[f"{type(error).__name__}: {error}"] += 1
        return own

    with ThreadPoolExecutor(callers) as pool:
        running = [pool.submit(caller, seed) for seed in range(callers)]
        try:
            yield tally
        finally:
            over.set()
    for future in running:
        tally.update(future.result())


def faults(tally: Counter[str]) -> str:
    """All but the right answers; empty if there were no others."""
    return "; ".join(f"{count:,} × {what}" for what, count in tally.items() if what != "right")
