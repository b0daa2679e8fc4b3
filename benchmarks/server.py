"""`wordkin serve` in a process of its own, on a free port of the loopback interface."""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple


class Server(NamedTuple):
    address: str
    pid: int

    def peak_megabytes(self) -> int:
        """The most resident memory that the process has had so far. Only Linux tells."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 // 10**6


@contextmanager
def serving(*flags: str) -> Iterator[Server]:
    """A fresh server with an empty folder of models. `flags` go to the command."""
    # The log goes to a file, as reading a pipe would take time from the process that measures.
    with tempfile.TemporaryDirectory() as models, tempfile.NamedTemporaryFile() as log:
        command = [sys.executable, "-m", "wordkin.cli", "serve", "--host", "127.0.0.1", "--port", "0"]
        process = subprocess.Popen([*command, "--models", models, *flags], stderr=log)
        try:
            while not (listening := re.search(r"Listening on ([\w.]+:\d+)", Path(log.name).read_text())):
                if process.poll() is not None:
                    raise RuntimeError("The server ended before it listened.")
                time.sleep(0.05)
            yield Server(listening[1], process.pid)
        finally:
            process.terminate()
            process.wait()
            lines = Path(log.name).read_text().splitlines(keepends=True)
            sys.stderr.writelines(line for line in lines if '"level": "info"' not in line)
