"""Standard output and standard error, which may be a terminal, a closed pipe or a file on a full disk."""

import io
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import IO, Any, TextIO

# Control characters, and the marks that turn the direction of the rest of a line around.
_STEERING = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str, stream: TextIO, keep: str = "") -> str:
    """Text with escapes for what could steer a terminal, and for what the stream's encoding lacks."""
    text = _STEERING.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)
    encoding = stream.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


class Screen(io.RawIOBase):
    """Takes UTF-8 in whole characters, and shows it on standard output as harmless text."""

    def write(self, content: Any) -> int:
        text = bytes(content).decode(errors="backslashreplace")
        sys.stdout.write(printable(text, sys.stdout, keep="\t\n"))
        return len(content)


def file_behind(stream: IO[Any]) -> os.stat_result | None:
    """The regular file that a standard stream is redirected to or from, if it is."""
    try:
        status = os.fstat(stream.fileno())
    except (OSError, ValueError):
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def silence(stream: TextIO) -> None:
    """Drop whatever a failed stream holds or is given, so that it does not fail again at exit."""
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


@contextmanager
def printing() -> Iterator[None]:
    """Write to standard output. If its reader has had enough, as with `| head`, the program goes on."""
    before = file_behind(sys.stdout)
    try:
        sys.stdout.flush()
        with _buffered():
            yield
        sys.stdout.flush()
    except BrokenPipeError:
        silence(sys.stdout)
    except OSError:
        # Half a table would pass for a whole one. A file that held something is not ours to cut.
        if before and not before.st_size:
            os.ftruncate(sys.stdout.fileno(), 0)
            os.lseek(sys.stdout.fileno(), 0, os.SEEK_SET)
        silence(sys.stdout)
        raise


@contextmanager
def _buffered() -> Iterator[None]:
    """Under PYTHONUNBUFFERED, a write that only partly fits on the disk would raise no error."""
    bare = sys.stdout
    if not isinstance(getattr(bare, "buffer", None), io.RawIOBase):
        yield
        return
    with (
        open(bare.fileno(), "w", encoding=bare.encoding, errors=bare.errors, closefd=False) as stream,
        redirect_stdout(stream),
    ):
        yield
