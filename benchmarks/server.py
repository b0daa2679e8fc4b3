"""`wordkin serve` in a process of its own, on a free port of the loopback interface."""

import re
import subprocess
import sys
import tempfile
import threading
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
    with tempfile.TemporaryDirectory() as models:
        command = [sys.executable, "-m", "wordkin.cli", "serve", "--host", "127.0.0.1", "--port", "0"]
        process = subprocess.Popen([*command, "--models", models, *flags], stderr=subprocess.PIPE, text=True)
        assert process.stderr
        try:
            for line in process.stderr:
                if listening := re.search(r"Listening on ([\w.]+:\d+)", line):
                    break
                sys.stderr.write(line)
            else:
                raise RuntimeError("The server ended before it listened.")
            # A full pipe would block the server.
            threading.Thread(target=sys.stderr.writelines, args=[process.stderr], daemon=True).start()
            yield Server(listening[1], process.pid)
        finally:
            process.terminate()
            process.wait()
