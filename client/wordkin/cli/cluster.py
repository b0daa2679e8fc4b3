"""The Dask cluster that `--dask` names."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from importlib import import_module

from wordkin.cli.flags import Engine
from wordkin.client import InvalidInput, Unavailable


@contextmanager
def cluster(address: str | None, engine: Engine) -> Iterator[Executor | None]:
    if not address:
        yield None
        return
    if engine.server:
        raise InvalidInput("--dask runs the work from this process, so it does not go with --server.")
    try:
        scheduler = import_module("distributed").Client(address, timeout=10)
    except ImportError:
        raise InvalidInput("--dask needs Dask: install Wordkin with its `dask` extra.") from None
    except (OSError, ValueError) as error:
        raise Unavailable(f"The Dask scheduler cannot be reached: {error}") from None
    with scheduler:
        yield scheduler.get_executor(pure=False)
