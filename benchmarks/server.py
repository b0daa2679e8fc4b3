"""`wordkin serve` in a process of its own, on a free port of the loopback interface."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, Self


class Replica:
    """Keywords become its WORDKIN_* variables."""

    def __init__(self, models: str | Path, **settings: object) -> None:
        settings = {"models": models, "port": 0} | settings
        variables = {f"WORDKIN_{name.upper()}": str(value) for name, value in settings.items()}
        # The log goes to a file, as reading a pipe would take time from the process that measures.
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "log"
        with self._log.open("wb") as log:
            command = [sys.executable, "-m", "wordkin.cli", "serve", "--host", "127.0.0.1"]
            self.process = subprocess.Popen(command, env=os.environ | variables, stderr=log)
        while not (ready := self._events("ready")):
            if self.process.poll() is not None:
                raise RuntimeError(f"The server ended with {self.process.returncode}: {''.join(self.log)}")
            time.sleep(0.01)
        self.address: str = ready[0]["message"].split()[-1]
        self.metrics_port: int | None = ready[0]["metrics_port"]

    @property
    def log(self) -> list[str]:
        """The whole lines that it has written so far."""
        return [line for line in self._log.read_text().splitlines(keepends=True) if line.endswith("\n")]

    def _events(self, name: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.log if f'"event": "{name}"' in line]

    def calls(self) -> list[dict[str, Any]]:
        """The log's records of calls."""
        return self._events("call")

    def megabytes(self, field: str = "VmRSS") -> float:
        """Its memory, as Linux tells it."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6

    def peak_megabytes(self) -> int:
        return int(self.megabytes("VmHWM"))

    def forget_peak(self) -> None:
        Path(f"/proc/{self.process.pid}/clear_refs").write_text("5")

    def metric(self, name: str) -> float:
        """One without labels, from a server that has a metrics port."""
        with closing(HTTPConnection("127.0.0.1", self.metrics_port, timeout=60)) as connection:
            connection.request("GET", f"/metrics?name[]={name}")
            return float(connection.getresponse().read().split()[-1])

    def processor_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()


@contextmanager
def serving(**settings: object) -> Iterator[Replica]:
    """A fresh server with an empty folder of models. Its warnings and errors are passed on at the end."""
    with tempfile.TemporaryDirectory() as models, Replica(models, **settings) as server:
        yield server
        sys.stderr.writelines(line for line in server.log if '"level": "info"' not in line)
