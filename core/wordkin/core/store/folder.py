"""Saved models and vocabularies: one self-contained file for each name, in a folder or at any fsspec URL."""

import errno
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from wordkin.core.errors import EngineError, InvalidInput, ModelUnreadable, StoreUnusable, Unavailable, quoted
from wordkin.v1 import limits


class FileKind(NamedTuple):
    suffix: str
    most_bytes: int


MODELS, VOCABULARIES = FileKind(".json", limits.MODEL_BYTES), FileKind(".vocabulary", limits.VOCABULARY_BYTES)
PROBE = ".conditional-writes"  # an object that tells whether a store refuses to replace what it has
# S3's codes. Each server words them differently, and s3fs knows them by Amazon's words.
_TAKEN = "PreconditionFailed", "ConditionalRequestConflict"
_LASTING = {
    "NoSuchBucket": "its bucket does not exist",
    "InvalidBucketName": "its bucket's name is not valid",
    "AccessDenied": "it denies access",
    "InvalidAccessKeyId": "it does not accept the credentials",
    "SignatureDoesNotMatch": "it does not accept the credentials",
    "NotImplemented": "it lacks conditional writes, or another feature of S3",
}
_LASTING_LOCALLY = {
    errno.EEXIST: "it is a file, not a folder",
    errno.ENOTDIR: "it lies under a file",
    errno.EROFS: "it is read-only",
    errno.EACCES: "it denies access",
    errno.EPERM: "it denies access, or lacks hard links",
    errno.ENOTSUP: "it lacks hard links",
}
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,99}")


def check_name(name: str, field: str) -> None:
    if not _NAME.fullmatch(name):
        rule = (
            "up to 100 ASCII letters, digits, dots, hyphens and underscores, starting with a letter or digit"
        )
        raise InvalidInput(field, f"{quoted(name)} is not a valid name: use {rule}")


def default_location() -> str:
    return os.environ.get("WORDKIN_MODELS") or str(platformdirs.user_data_path("wordkin") / "models")


class Store:
    """The files of one kind."""

    def __init__(self, location: str | None = None, kind: FileKind = MODELS) -> None:
        self.location, self._kind = location or default_location(), kind
        self._opened: dict[int, tuple[Any, str]] = {}  # by process, as a remote one does not survive a fork
        self._writable = False

    def check_address(self) -> None:
        """Refuse a URL that no installed back end takes. This does not reach the store."""
        import fsspec

        try:
            for link in self.location.split("::"):
                fsspec.get_filesystem_class(fsspec.core.split_protocol(link)[0])
        except (ValueError, ImportError) as error:
            raise _unusable(str(error)) from None

    def _open(self) -> tuple[Any, str]:
        if (process := os.getpid()) not in self._opened:
            import fsspec

            self.check_address()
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
            yield system, f"{root}/{name}{self._kind.suffix}" if name else root
        except EngineError:
            raise
        except Exception as error:  # each back end has its own errors
            if reason := _LASTING.get(_s3_code(error)) or _LASTING_LOCALLY.get(getattr(error, "errno", 0)):
                raise _unusable(reason) from error
            raise Unavailable(f"the model store cannot be used ({type(error).__name__})") from error

    def check_writable(self) -> None:
        """Refuse a store in which a save could replace a model, or could stay on this machine."""
        if self._writable:
            return
        from fsspec.implementations.cached import CachingFileSystem

        with self._reach() as (system, root):
            if isinstance(system, CachingFileSystem):
                raise _unusable("a save would stay in its cache; give the URL without the cache")
            if not _is_local(system) and all(
                _create_remote(system, f"{root}/{PROBE}", b"\n") for _ in range(2)
            ):
                raise _unusable("it ignores conditional writes, so a save could replace a model")
        self._writable = True

    def names(self) -> list[str]:
        with self._reach() as (system, root):
            try:
                files = [path.rpartition("/")[2] for path in system.ls(root, detail=False)]
            except FileNotFoundError as error:
                _require_bucket(error)
                return []
        names = (file.removesuffix(self._kind.suffix) for file in files if file.endswith(self._kind.suffix))
        return sorted(filter(_NAME.fullmatch, names))

    def size(self, name: str) -> int:
        with self._reach(name) as (system, path):
            return int(system.size(path)) if system.exists(path) else 0

    def read(self, name: str, most: int | None = None) -> bytes | None:
        with self._reach(name) as (system, path):
            # One byte past the limit shows that a file is too large.
            most = most or self._kind.most_bytes + 1
            try:
                return (
                    _read_local(Path(path), most) if _is_local(system) else _read_remote(system, path, most)
                )
            except FileNotFoundError as error:
                _require_bucket(error)
                return None

    def create(self, name: str, content: bytes) -> bool:
        """Write a whole file or nothing. False if the name is taken."""
        self.check_writable()
        with self._reach(name) as (system, path):
            if not _is_local(system):
                return _create_remote(system, path, content)
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            try:
                _create_local(Path(path), content)
            except FileExistsError:
                return False
        return True

    def delete(self, name: str) -> bool:
        with self._reach(name) as (system, path):
            if not system.exists(path):
                self.names()  # which tells a missing bucket from a missing model
                return False
            try:
                system.rm_file(path)
            except FileNotFoundError:  # another caller was quicker
                return False
            return True


def _unusable(reason: str) -> StoreUnusable:
    return StoreUnusable(f"the model store cannot be used: {reason}")


def _is_local(system: Any) -> bool:
    from fsspec.implementations.local import LocalFileSystem

    return isinstance(system, LocalFileSystem)


def _s3_code(error: Exception) -> str:
    """The code of the S3 error behind an exception, if there is one."""
    response = getattr(error.__cause__, "response", None)
    return str(response.get("Error", {}).get("Code")) if isinstance(response, dict) else ""


def _require_bucket(error: FileNotFoundError) -> None:
    if _s3_code(error) in _LASTING:
        raise error


def _create_remote(system: Any, path: str, content: bytes) -> bool:
    try:
        system.pipe_file(path, content, mode="create")
    except OSError as error:
        if isinstance(error, FileExistsError) or _s3_code(error) in _TAKEN:
            return False
        raise
    return True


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
            return file.read(min(most, os.fstat(file.fileno()).st_size + 1))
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
