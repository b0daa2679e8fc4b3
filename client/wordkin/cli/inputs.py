"""Reading the files of a command, and saying what was odd in them."""

from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from wordkin.cli.flags import PairReading, TableReading
from wordkin.cli.output import tell
from wordkin.client import InvalidInput, files


def word_list(file: Path, reading: PairReading) -> files.WordList:
    words = files.read_word_list(file, languages=reading.languages, column=reading.column)
    tell(*words.notes)
    return words


def vocabularies(
    file: Path, second: Path | None, reading: PairReading
) -> tuple[files.Vocabulary, files.Vocabulary]:
    source, target = files.read_vocabularies(file, second, languages=reading.languages, column=reading.column)
    tell(*source.notes, *target.notes)
    return source, target


def entries(file: Path, reading: TableReading, notation: str | None = None) -> files.Entries:
    """The words that have a meaning. `notation` is the one that the user gave, if any."""
    found = files.read_entries(file, languages=reading.hints()["languages"], column=reading.column)
    tell(*found.notes)
    if found.meanings is None:
        raise InvalidInput("Cognate sets need each word's meaning: the file has no CONCEPT column.")
    kept = [at for at, meaning in enumerate(found.meanings) if meaning.strip()]
    if len(kept) == len(found.words):
        return found
    tell(f"Skipped {len(found.words) - len(kept):,} words with no meaning.")
    columns: dict[str, Any] = {
        name: getattr(found, name) for name in ("words", "forms", "languages", "meanings", "sets", "rows")
    }
    columns = {name: column and [column[at] for at in kept] for name, column in columns.items()}
    return replace(found, **columns)


def glosses(source: files.Vocabulary, target: files.Vocabulary) -> tuple[list[str] | None, list[str] | None]:
    if (source.glosses is None) != (target.glosses is None):
        tell("Only one vocabulary has glosses, so they are not used.")
        return None, None
    return source.glosses, target.glosses


def labels(words: files.WordList) -> list[bool | None]:
    if words.labels is None:
        raise InvalidInput("The file has no LABEL or COGID column.")
    return words.labels


def cognates(source: files.Vocabulary, target: files.Vocabulary) -> list[tuple[int, int]]:
    from wordkin.client.evaluation import cognate_pairs

    if source.sets is None or target.sets is None:
        raise InvalidInput("The vocabularies have no COGID column.")
    return [(x, y) for x, y in cognate_pairs(source.sets, target.sets).tolist()]


def known_sets(entries: files.Entries) -> list[int]:
    """The file's sets as numbers. One that is a number already keeps it."""
    if entries.sets is None:
        raise InvalidInput("The file has no COGID column.")
    if several := sum(len(names) > 1 for names in entries.sets):
        tell(f"{several:,} words are in several sets, and keep the first.")
    names = [min(own, key=lambda name: (len(name), name), default="0") for own in entries.sets]
    numbers = {name: int(name) for name in names if name.isdecimal() and len(name) < 10}
    fresh = count(max(numbers.values(), default=0) + 1)
    return [numbers[name] if name in numbers else numbers.setdefault(name, next(fresh)) for name in names]
