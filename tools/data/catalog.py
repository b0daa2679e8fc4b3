"""The sets that sources.toml lists."""

import pkgutil
import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tools.data.download import Source

SOURCES = Path(__file__).with_name("sources.toml")


class DataSet(NamedTuple):
    path: str
    source: Source
    origin: str
    convert: Callable[[Path, Path], None]
    """Reads the origin, and writes the path that it is given."""
    credit: str


def read_catalog(file: Path = SOURCES) -> list[DataSet]:
    sets = []
    for repository, shared in tomllib.loads(file.read_text(encoding="utf-8")).items():
        entries = [{"origin": ".", "options": {}} | shared | own for own in shared["sets"]]
        patterns = shared.get("files") or dict.fromkeys(entry["origin"] for entry in entries)
        source = Source(repository, shared["commit"], tuple(patterns), shared["licence"])
        for entry in entries:
            convert = partial(pkgutil.resolve_name(f"{__package__}.{entry['convert']}"), **entry["options"])
            sets.append(DataSet(entry["path"], source, entry["origin"], convert, entry["credit"]))
    return sets
