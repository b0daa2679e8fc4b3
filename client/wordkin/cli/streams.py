"""The standard streams for the time of a command."""

import logging
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

from wordkin.client.files.output.terminal import printable, silence


def tell(*messages: str) -> None:
    """Print on standard error. If nobody listens, the command goes on."""
    try:
        for message in messages:
            print(printable(message, sys.stderr), file=sys.stderr)
    except OSError:
        silence(sys.stderr)


@contextmanager
def standard_streams() -> Iterator[None]:
    """Send logs and warnings to standard error, and keep a closed or failed stream from ending a command."""
    with ExitStack() as stack:
        # A stream that the shell has closed is None, and `print` takes None for standard output.
        for stream, redirect in ((sys.stdout, redirect_stdout), (sys.stderr, redirect_stderr)):
            if stream is None:
                nowhere = stack.enter_context(Path(os.devnull).open("w", encoding="utf-8"))
                stack.enter_context(redirect(nowhere))
        stack.callback(_settle)

        log, handler = logging.getLogger("wordkin"), logging.StreamHandler()
        log.setLevel(logging.INFO)
        log.addHandler(handler)
        stack.callback(log.removeHandler, handler)

        # The warnings of libraries may quote a file's cells.
        stack.enter_context(warnings.catch_warnings())
        warnings.showwarning = lambda message, *_, **__: tell(f"Warning: {message}")
        yield


def _settle() -> None:
    """Python would complain at exit, and change the status, if it could not flush these."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            silence(stream)
