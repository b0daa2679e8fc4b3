"""Reading the files of a command, and saying what was odd in them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from wordkin.cli.flags import Reading
from wordkin.cli.output import tell
from wordkin.client import InvalidInput, files


def word_list(file: Path, reading: Reading) -> files.WordList:
    words = files.read_word_list(file, languages=reading.languages, column=reading.column)
    tell(*words.notes)
    return words


def vocabularies(
    file: Path, second: Path | None, reading: Reading
) -> tuple[files.Vocabulary, files.Vocabulary]:
    source, target = files.read_vocabularies(file, second, languages=reading.languages, column=reading.column)
    tell(*source.notes, *target.notes)
    return source, target


def entries(file: Path, languages: Sequence[str] | None, column: str | None) -> files.Entries:
    found = files.read_entries(file, languages=languages, column=column)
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
