"""Where output goes. A file or a folder appears only once it is complete."""

import bz2
import errno
import gzip
import lzma
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, BinaryIO, cast

from wordkin.client.errors import InvalidInput, WordkinError
from wordkin.client.files.output.terminal import Screen, file_behind, printing

_COMPRESSORS: dict[str, Callable[[BinaryIO], Any]] = {
    # At the level of the gzip program, and with neither the draft's name nor the time in the header.
    ".gz": lambda stream: gzip.GzipFile("", "wb", compresslevel=6, fileobj=stream, mtime=0),
    ".bz2": lambda stream: bz2.open(stream, "wb"),  # noqa: SIM115
    ".xz": lambda stream: lzma.open(stream, "wb"),  # noqa: SIM115
}
_FAULTS_OF_THE_DISK = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO}
_ANYONE_MAY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@contextmanager
def open_output(destination: Path | None) -> Iterator[BinaryIO]:
    """A stream to a file, compressed as its suffix says. No destination, or -, means standard output."""
    if destination is None or os.fspath(destination) == "-":
        with writing_to("standard output"), printing():
            yield cast(BinaryIO, Screen()) if sys.stdout.isatty() else sys.stdout.buffer
        return
    compress = _COMPRESSORS.get(destination.suffix.lower(), nullcontext)
    with writing_to(destination), _open_file(destination) as file, compress(file) as stream:
        yield stream


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """A draft to fill, whose files then become those of a folder that is new or empty."""
    check_folder(folder)
    with writing_to(folder):
        final = folder.resolve()
        draft = _draft_in(_nearest_existing(final))
        draft.mkdir()
        try:
            yield draft
            if final.exists():  # It stays, as it may be a mount point or a shell's working folder.
                for file in list(draft.iterdir()):
                    file.rename(final / file.name)
            else:
                final.parent.mkdir(parents=True, exist_ok=True)
                draft.rename(final)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


@contextmanager
def writing_to(place: Path | str) -> Iterator[None]:
    """Turn the system's errors into one line that names the place and the cause."""
    try:
        yield
    except OSError as error:
        kind = WordkinError if error.errno in _FAULTS_OF_THE_DISK else InvalidInput
        raise kind(f"{place}: cannot be written: {error.strerror or error}.") from error


def check_file(file: Path) -> None:
    """Refuse a file that `open_output` could not write, and change nothing."""
    with writing_to(file):
        _refuse_protected(file)
        if not _is_stream(file) and not is_standard_output(file):
            _try_folder(file.resolve().parent)


def check_folder(folder: Path) -> None:
    """Refuse a folder that `new_folder` could not write, and change nothing."""
    with writing_to(folder):
        if _status(folder) and (not folder.is_dir() or any(folder.iterdir())):
            raise InvalidInput(f"{folder}: is not an empty folder, and nothing is written over.")
        _try_folder(_nearest_existing(folder.resolve()))


def is_standard_output(file: Path) -> bool:
    """Whether a path such as /dev/stdout names the file that standard output is redirected to."""
    if os.fspath(file) == "-":
        return True
    status, redirected = _status(file), file_behind(sys.stdout)
    return bool(status and redirected and os.path.samestat(status, redirected))


@contextmanager
def _open_file(file: Path) -> Iterator[BinaryIO]:
    _refuse_protected(file)
    if is_standard_output(file):  # To replace it would lose what `>>` was to keep.
        with printing():
            yield sys.stdout.buffer
    elif _is_stream(file):
        with suppress(BrokenPipeError), file.open("wb") as stream:
            yield stream
    else:
        with _replacing(file.resolve()) as stream:
            yield stream


@contextmanager
def _replacing(file: Path) -> Iterator[BinaryIO]:
    draft = _draft_in(file.parent)
    try:
        with draft.open("xb") as stream:
            if file.exists():
                shutil.copymode(file, draft)
            yield stream
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _refuse_protected(file: Path) -> None:
    if not (status := _status(file)):
        return
    if stat.S_ISDIR(status.st_mode):
        raise InvalidInput(f"{file}: is a folder. Name a file.")
    # A rename asks for no permission on the file, and the superuser has them all.
    if not (status.st_mode & _ANYONE_MAY_WRITE and os.access(file, os.W_OK)):
        raise InvalidInput(f"{file}: is read-only, and is not written over.")


def _is_stream(file: Path) -> bool:
    """A pipe or a device must be written to, not replaced."""
    return file.exists() and not file.is_file()


def _status(path: Path) -> os.stat_result | None:
    """Unlike `exists`, this fails on a loop of links or a file that stands where a folder should."""
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def _try_folder(folder: Path) -> None:
    tempfile.TemporaryFile(dir=folder).close()


def _nearest_existing(folder: Path) -> Path:
    return next(one for one in (folder, *folder.parents) if one.exists())


def _draft_in(folder: Path) -> Path:
    return folder / f".wordkin-{os.urandom(4).hex()}.part"
