"""How kernels are compiled, and where their machine code is kept."""

import hashlib
import logging
import os
import pickle
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import caching
from numba.core.runtime.nrt import rtsys

from wordkin.core import clock

Function = TypeVar("Function", bound=Callable[..., Any])
_njit: Any = numba.njit  # its stubs lack the options used here

# Numba watches only a kernel's own file, and would keep stale code after an edit to one that it calls.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_STAMP = hashlib.sha256(_SOURCES).hexdigest()[:16]
_DIGEST_BYTES = hashlib.sha256().digest_size


def _folder() -> Path:
    """The cache. An image keeps its own kernels apart, where a mounted cache cannot hide them."""
    folder = Path(os.environ.get("WORDKIN_CACHE") or platformdirs.user_cache_dir("wordkin")) / _STAMP
    if (prebuilt := os.environ.get("WORDKIN_PREBUILT_CACHE")) and not folder.exists():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for path in (Path(prebuilt) / _STAMP).glob("*"):
                shutil.copyfile(path, draft := folder / f".{os.getpid()}")
                draft.replace(folder / path.name)
        except OSError:
            return Path(prebuilt) / _STAMP
    return folder


_FOLDER = _folder()


class _Locator(caching.UserWideCacheLocator):
    def get_cache_path(self) -> str:
        return str(_FOLDER)

    def get_source_stamp(self) -> str:
        return _STAMP

    def ensure_cache_path(self) -> None:
        # A folder that cannot be written may still hold kernels to read.
        with suppress(OSError):
            _FOLDER.mkdir(parents=True, exist_ok=True)


class _Storage(caching.CompileResultCacheImpl):
    _locator_classes = (_Locator,)  # type: ignore[assignment]


class _CheckedFiles(caching.IndexDataCacheFile):
    """Machine code is run as it is found, so each file starts with a digest of the rest and of its key.

    A file is named by that key, which needs no index that two processes could write at once.
    """

    def __init__(self, name: str) -> None:
        self._name = name

    def _place(self, key: Any) -> tuple[Path, bytes]:
        signature, processor, _ = key
        label = repr((numba.__version__, self._name, str(signature), processor)).encode()
        return _FOLDER / f"{self._name}.{hashlib.sha256(label).hexdigest()[:16]}.nbc", label

    def load(self, key: Any) -> Any:
        path, label = self._place(key)
        content = path.read_bytes()
        digest, code = content[:_DIGEST_BYTES], content[_DIGEST_BYTES:]
        return pickle.loads(code) if digest == hashlib.sha256(label + code).digest() else None

    def save(self, key: Any, data: Any) -> None:
        path, label = self._place(key)
        code = self._dump(data)  # type: ignore[no-untyped-call]
        with self._open_for_write(path) as file:
            file.write(hashlib.sha256(label + code).digest() + code)


class _Cache(caching.FunctionCache):  # type: ignore[misc, valid-type, unused-ignore]
    _impl_class = _Storage  # type: ignore[assignment, unused-ignore]

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call, unused-ignore]
        self._cache_file = _CheckedFiles(self._impl.filename_base)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba would first import all of its compiler, which takes longer than everything else in a command.
        rtsys.initialize(target_context)  # type: ignore[no-untyped-call, unused-ignore]
        compiled = None
        with suppress(OSError):
            compiled = self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        if compiled is None:
            _announce()
        return compiled

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)  # type: ignore[no-untyped-call]


@cache
def _announce() -> None:
    logging.getLogger("wordkin").info("Compiling kernels for this processor; later runs reuse them.")


def kernel(function: Function) -> Function:
    """Compile an entry point. It releases the GIL, and its machine code is cached on disk."""
    dispatcher = _njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True)(function)
    dispatcher._cache = _Cache(function)
    dispatcher.compile = clock.paused()(dispatcher.compile)
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """Compile a part of a kernel. It cannot allocate, which spares it all reference counting."""
    options = {"forceinline": True, "_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, _njit(error_model="numpy", **options)(function))
