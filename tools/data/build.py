"""From the catalog to a data folder. A set appears only once it is whole."""

import fcntl
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

from tools.data.catalog import DataSet
from tools.data.download import DownloadError, download
from tools.data.tables import write_rows
from wordkin.client.errors import WordkinError

DOWNLOADS, SCRATCH = ".downloads", ".draft-"


@contextmanager
def sole_use(data: Path) -> Iterator[None]:
    """Keeps other runs out of the folder, so that whatever is unfinished there is a dead run's."""
    (data / DOWNLOADS).mkdir(parents=True, exist_ok=True)
    with (data / DOWNLOADS / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise OSError(f"another run is filling {data}.") from None
        for scratch in (data / DOWNLOADS).glob(f"{SCRATCH}*"):
            shutil.rmtree(scratch)
        yield


def build(sets: Sequence[DataSet], data: Path, host: str) -> list[DataSet]:
    """Build all sets that can be, and give the others."""
    failed: list[DataSet] = []
    for source, own in groupby(sets, lambda one: one.source):
        print(source.repository, flush=True)
        try:
            checkout = download(source, data / DOWNLOADS, host)
        except DownloadError as error:
            print(f"error: {error}", file=sys.stderr)
            failed += own
            continue
        for one in own:
            try:
                _convert(one, checkout, data)
            except (OSError, WordkinError) as error:
                print(f"error: cannot build {one.path}: {error}", file=sys.stderr)
                failed.append(one)
            else:
                print(f"  {one.path}", flush=True)
    return failed


def _convert(one: DataSet, checkout: Path, data: Path) -> None:
    path = data / one.path
    with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=data / DOWNLOADS) as scratch:
        draft = Path(scratch, "draft")
        one.convert(checkout / one.origin, draft)
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir():  # A rename replaces a file, but no folder.
            path.rename(Path(scratch, "replaced"))
        draft.replace(path)


def write_credits(sets: Sequence[DataSet], data: Path) -> None:
    """The origin and the terms of each set that the folder holds."""
    rows = [
        (one.path, one.credit, one.source.licence, one.source.repository, one.source.commit)
        for one in sets
        if (data / one.path).exists()
    ]
    if rows:
        write_rows(data / "SOURCES.tsv", "SET CREDIT LICENCE REPOSITORY COMMIT", rows)
