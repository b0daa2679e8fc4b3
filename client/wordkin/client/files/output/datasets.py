"""The files that make up a CLDF data set, to keep them from harm and to copy them."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from wordkin.client.errors import InvalidInput
from wordkin.client.files.formats.cldf import find_metadata

# The keys under which metadata names tables, sources and records of provenance.
_NAMING_FILES = ("url", "dc:source", "dc:relation")
_DEFAULT_SOURCES = "sources.bib"
_CREDITS = ("license", "licence", "copying", "notice", "readme", "citation")


def dataset_files(path: Path) -> list[Path]:
    """What a folder or a metadata file stands for, existing or not. Nothing, if it is no data set."""
    try:
        main = find_metadata(path) if path.is_dir() else path
        if main.suffix.lower() != ".json" or not main.is_file():
            return [main]
        names = [*_named_files(json.loads(main.read_bytes())), _DEFAULT_SOURCES]
    except (InvalidInput, OSError, ValueError, RecursionError):
        return []  # The reader says what is wrong with it.
    return [main, *(main.parent / (name + suffix) for name in names for suffix in ("", ".zip"))]


def copy_dataset(main: Path, destination: Path, media: Iterable[str], whole_folder: bool) -> list[Path]:
    """Copy a data set byte for byte, and give the files left behind because they lie outside its folder.

    `main` is its metadata or its table of forms, and `media` are the URLs of its MediaTable. Only with
    `whole_folder` are files copied that the data set does not name, as it may lie among private ones.
    """
    folder = main.parent
    files = [*dataset_files(main), *(folder / unquote(urlsplit(url).path).lstrip("/") for url in media)]
    if whole_folder:
        files += _visible_files(folder)
    else:
        files += (file for file in folder.iterdir() if file.stem.lower() in _CREDITS)
    outside = []
    for file in filter(os.path.isfile, dict.fromkeys(files)):
        place = Path(os.path.relpath(file, folder))
        if file == main or (os.pardir not in place.parts and file.resolve().is_relative_to(folder.resolve())):
            (destination / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, destination / place)
        else:
            outside.append(file)
    return outside


def _named_files(description: object) -> Iterator[str]:
    if isinstance(description, list):
        for part in description:
            yield from _named_files(part)
    elif isinstance(description, dict):
        for key, value in description.items():
            if key in _NAMING_FILES and isinstance(value, str) and value.isprintable():
                yield value
            else:
                yield from _named_files(value)


def _visible_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (Path(parent, name) for name in names if not name.startswith("."))
