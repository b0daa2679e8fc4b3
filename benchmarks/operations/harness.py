"""What the trials share: a server that can be killed, made-up words, and callers on threads."""

import json
import os
import random
import socket
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from wordkin.client import WordkinError

_SYLLABLES = [c + v + end for c in "bdfgklmnprstv" for v in "aeiou" for end in ("", "", "n", "r")]
_SOUND_CHANGES = str.maketrans("ptdou", "fdtuo")


class Outcome(NamedTuple):
    met: bool
    measured: str


class Replica:
    """`wordkin serve` in a process of its own. Keywords become its WORDKIN_* variables."""

    def __init__(self, models: str | Path, **settings: object) -> None:
        settings = {"models": models, "port": 0} | settings
        variables = {f"WORDKIN_{name.upper()}": str(value) for name, value in settings.items()}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "wordkin.cli", "serve", "--host", "127.0.0.1"],
            env=os.environ | variables,
            stderr=subprocess.PIPE,
            text=True,
        )
        assert self.process.stderr
        self.log: list[str] = []
        for line in self.process.stderr:
            self.log.append(line)
            if '"event": "ready"' in line:
                break
        else:
            raise RuntimeError(f"The server ended with {self.process.wait()}: {''.join(self.log)}")
        ready = json.loads(line)
        self.address: str = ready["message"].split()[-1]
        self.metrics_port: int | None = ready["metrics_port"]
        self._reader = threading.Thread(target=self._read, args=[self.process.stderr], daemon=True)
        self._reader.start()

    def _read(self, lines: Iterator[str]) -> None:
        for line in lines:
            self.log.append(line)

    def calls(self) -> list[dict[str, Any]]:
        """The log's records of calls."""
        return [json.loads(line) for line in self.log if '"event": "call"' in line]

    def megabytes(self, field: str = "VmRSS") -> float:
        """Its memory, as Linux tells it."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6

    def processor_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self._reader.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()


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
