"""Where output goes. A file is replaced only once it is complete."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from wordkin.client.errors import InvalidInput


@contextmanager
def open_output(destination: Path | None) -> Iterator[BinaryIO]:
    if destination is None:
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    try:
        # A pipe or a device must be written to, not replaced.
        special = destination.exists() and not destination.is_file()
        with destination.open("wb") if special else _replacing(destination.resolve()) as stream:
            yield stream
    except OSError as error:
        raise InvalidInput(f"{destination}: cannot be written: {error.strerror or error}.") from error


@contextmanager
def _replacing(file: Path) -> Iterator[BinaryIO]:
    draft = file.with_name(f".wordkin-{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as stream:
            if file.exists():
                shutil.copymode(file, draft)
            yield stream
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
