"""Saved models: one self-contained file for each name, in a folder or at any fsspec URL."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import platformdirs

from wordkin.core.errors import InvalidInput, ModelUnreadable, Unavailable, quoted
from wordkin.v1 import limits

SUFFIX = ".json"
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}")


def check_name(name: str, field: str) -> None:
    if not _NAME.fullmatch(name):
        rule = (
            "up to 100 ASCII letters, digits, dots, hyphens and underscores, starting with a letter or digit"
        )
        raise InvalidInput(field, f"{quoted(name)} is not a model name: use {rule}")


def default_location() -> str:
    return os.environ.get("WORDKIN_MODELS") or str(platformdirs.user_data_path("wordkin") / "models")


class Store:
    def __init__(self, location: str | None = None) -> None:
        self.location = location or default_location()
        self._opened: dict[int, tuple[Any, str]] = {}  # by process, as a remote one does not survive a fork

    def _open(self) -> tuple[Any, str]:
        if (process := os.getpid()) not in self._opened:
            import fsspec

            # Listings are not cached, because other replicas write here too.
            system, root = fsspec.url_to_fs(self.location, use_listings_cache=False)
            self._opened[process] = system, root.rstrip("/")
        return self._opened[process]

    @contextmanager
    def _reach(self, name: str = "") -> Iterator[tuple[Any, str]]:
        """The file system, and the path of a model or, with no name, of the store."""
        if name:
            check_name(name, "model")
        try:
            system, root = self._open()
            yield system, f"{root}/{name}{SUFFIX}" if name else root
        except ModelUnreadable:
            raise
        except Exception as error:  # each back end has its own errors
            raise Unavailable(f"the model store cannot be used ({type(error).__name__})") from error

    def names(self) -> list[str]:
        with self._reach() as (system, root):
            try:
                files = [path.rpartition("/")[2] for path in system.ls(root, detail=False)]
            except FileNotFoundError:
                return []
        return sorted(
            name for file in files if file.endswith(SUFFIX) and _NAME.fullmatch(name := file[: -len(SUFFIX)])
        )

    def read(self, name: str) -> bytes | None:
        with self._reach(name) as (system, path):
            # One byte past the limit shows that a file is too large.
            most = limits.MODEL_BYTES + 1
            try:
                return (
                    _read_local(Path(path), most) if _is_local(system) else _read_remote(system, path, most)
                )
            except FileNotFoundError:
                return None

    def create(self, name: str, content: bytes) -> bool:
        """Write a whole file or nothing. False if the name is taken."""
        with self._reach(name) as (system, path):
            if local := _is_local(system):
                Path(path).parent.mkdir(parents=True, exist_ok=True)
            try:
                if local:
                    _create_local(Path(path), content)
                else:
                    system.pipe_file(path, content, mode="create")
            except FileExistsError:
                return False
        return True

    def delete(self, name: str) -> bool:
        with self._reach(name) as (system, path):
            try:
                if found := bool(system.exists(path)):
                    system.rm_file(path)
            except FileNotFoundError:  # another caller was quicker
                return False
            return found


def _is_local(system: Any) -> bool:
    return bool(getattr(system, "local_file", False))


def _read_remote(system: Any, path: str, most: int) -> bytes:
    try:
        return bytes(system.cat_file(path, start=0, end=most))
    except OSError as error:
        # S3 refuses any range of an empty file.
        if isinstance(error, FileNotFoundError) or system.size(path):
            raise
        return b""


def _read_local(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        # If the name is there, the fault is this file's and not the store's.
        if path.is_symlink() or (not isinstance(error, FileNotFoundError) and path.exists()):
            raise ModelUnreadable(f"the file cannot be read: {error.strerror}") from None
        raise


def _create_local(path: Path, content: bytes) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".saving-") as folder:
        with (draft := Path(folder) / "model").open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        # Unlike a rename, a link fails if the name exists.
        os.link(draft, path)
    if os.name == "posix":
        directory = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(directory)
        finally:
            os.close(directory)
