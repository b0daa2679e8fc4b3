"""The check of a command's paths, made before it does any work."""

import os
import sys
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any

from wordkin.client.errors import InvalidInput
from wordkin.client.files.formats.text import is_standard_input
from wordkin.client.files.output.datasets import dataset_files
from wordkin.client.files.output.destinations import check_file, check_folder, is_standard_output
from wordkin.client.files.output.terminal import file_behind

# Any other path that a command takes is an input.
OUTPUT_FLAGS = ("output", "report", "plot", "parallel", "tree")
_MODEL_FLAGS = ("model", "name", "save_as", "vocabulary")


def check_paths(arguments: Mapping[str, Any]) -> None:
    """Refuse an output that is an input or another output, or that cannot be written."""
    flags = dict(_flags(arguments))
    outputs = [(name, path) for name in OUTPUT_FLAGS for path in _paths(flags.get(name))]
    inputs = [path for name, value in flags.items() if name not in OUTPUT_FLAGS for path in _paths(value)]
    if sum(map(is_standard_input, inputs)) > 1:
        raise InvalidInput("standard input: it can stand for only one of the files.")
    folder = flags.get("output") if flags.get("format") == "cldf" else None
    for name, path in outputs:
        if folder and name == "output":
            check_folder(path)
        elif not (folder and _is_page_in(path, folder)):
            check_file(path)

    to_screen = [path for _, path in outputs if is_standard_output(path)]
    if len(to_screen) + bool(flags.get("scores") and not flags.get("output")) > 1:
        raise InvalidInput("standard output: it can stand for only one of the outputs.")
    written = [(f"--{name} {path}", _identity(path)) for name, path in outputs if path not in to_screen]
    if (to_screen or not flags.get("output")) and (redirected := file_behind(sys.stdout)):
        written.append(("standard output", _inode(redirected)))
    if not any(identity for _, identity in written):
        return
    taken = dict(_read_files([*inputs, *_model_files(flags)]))
    for label, identity in written:
        if identity and identity in taken:
            raise InvalidInput(f"{label} is the same file as {taken[identity]}. Name another.")
        taken[identity] = label
    for name, path in outputs:
        if path.is_file() and not is_standard_output(path) and (dataset := _folder_of(path, inputs)):
            raise InvalidInput(f"--{name} {path} is a file of the input {dataset}. Name another.")
        if folder and _real(folder) in _real(path).parents and not _is_page_in(path, folder):
            raise InvalidInput(f"--{name} {path} could be a file of the data set {folder}. Name another.")


def _flags(arguments: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """The arguments by name, with those inside groups of flags."""
    for name, value in arguments.items():
        if is_dataclass(value):
            yield from _flags(vars(value))
        else:
            yield name, value


def _paths(value: object) -> list[Path]:
    values = value if isinstance(value, list | tuple) else [value]
    return [one for one in values if isinstance(one, Path)]


def _model_files(flags: Mapping[str, Any]) -> list[Path]:
    """The files of the saved models and vocabularies that the command names."""
    names = [flags[flag] for flag in _MODEL_FLAGS if flags.get(flag)]
    if not names or flags.get("server"):
        return []
    from wordkin.core.store.folder import MODELS, VOCABULARIES, default_location

    store = os.path.expanduser(flags.get("models") or default_location())  # noqa: PTH111
    return [Path(store, name + kind.suffix) for name in names for kind in (MODELS, VOCABULARIES)]


def _read_files(inputs: list[Path]) -> Iterator[tuple[Hashable, str]]:
    """The identity of each file that the inputs stand for, and what to call it."""
    for path in inputs:
        if not is_standard_input(path):
            for file in (path, *dataset_files(path)):
                yield _identity(file), f"the input {file}"
        elif redirected := file_behind(sys.stdin):
            yield _inode(redirected), "standard input"


def _identity(path: Path) -> Hashable:
    """The same for every name of a file, existing or not. None for a pipe or a device, which keep nothing."""
    try:
        status = path.stat()
    except OSError:
        return _real(path)
    return _inode(status) if path.is_file() or path.is_dir() else None


def _inode(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # `resolve` would fail on a loop of links


def _folder_of(file: Path, inputs: list[Path]) -> Path | None:
    return next((folder for folder in inputs if _real(folder) in _real(file).parents), None)


def _is_page_in(file: Path, folder: Path) -> bool:
    """A report may go into the folder that the command is about to make."""
    return _real(file).parent == _real(folder) and file.suffix.lower() in (".html", ".htm")
