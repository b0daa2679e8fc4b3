"""Reading the files of a command, and saying what was odd in them."""

import re
from itertools import count
from pathlib import Path

from wordkin.cli.flags import Engine, PairReading, Scoring, TableReading
from wordkin.cli.streams import tell
from wordkin.client import InvalidInput, Options, files
from wordkin.client.files.layouts.layout import IF_LANGUAGE_ROWS, IF_MEANINGS

_IF_LABELS = "Name another with --labels COLUMN."
# Not 0, which is no set, nor 007, which CLDF keeps apart from 7, nor one past 32 bits.
_PLAIN_NUMBER = re.compile("[1-9][0-9]{0,8}")


def word_list(
    file: Path, reading: PairReading, scoring: Scoring, engine: Engine, use_labels: bool = False
) -> tuple[files.WordList, Options]:
    """The words, and the options to score them with."""
    words = files.read_word_list(
        file, **(reading.hints() | scoring.hints(engine) | {"use_labels": use_labels})
    )
    tell(*words.notes)
    return words, scoring.options(words.notation, words.notation)


def vocabularies(
    file: Path, second: Path | None, reading: PairReading, scoring: Scoring, engine: Engine
) -> tuple[files.Vocabulary, files.Vocabulary, Options]:
    source, target = files.read_vocabularies(file, second, **(reading.hints() | scoring.hints(engine)))
    tell(*source.notes, *target.notes)
    return source, target, scoring.options(source.notation, target.notation)


def entries(
    file: Path,
    reading: TableReading,
    notation: str | None = None,
    use_labels: bool = True,
    needs_meanings: bool = True,
) -> files.Entries:
    """The words of all languages. `notation` is the one that the user gave, if any.

    Without `use_labels` the sets are there to measure against, so an expert's come before WORDKINID.
    """
    found = files.read_entries(file, **(reading.hints() | {"notation": notation, "use_labels": use_labels}))
    found = with_meanings(found) if needs_meanings else found
    tell(*found.notes)
    return found


def with_meanings(found: files.Entries) -> files.Entries:
    """The words that have a meaning."""
    if found.meanings is None:
        raise found.table.lacks(
            "CONCEPT column, which cognate sets need", f"{IF_MEANINGS} {IF_LANGUAGE_ROWS}"
        )
    blank = [row for row, meaning in zip(found.rows, found.meanings, strict=True) if not meaning]
    tell(*found.table.tally("words skipped for want of a meaning", blank))
    return found.only([at for at, meaning in enumerate(found.meanings) if meaning]) if blank else found


def glosses(source: files.Vocabulary, target: files.Vocabulary) -> tuple[list[str] | None, list[str] | None]:
    if (source.glosses is None) != (target.glosses is None):
        tell("Only one vocabulary has glosses, so they are not used.")
        return None, None
    return source.glosses, target.glosses


def labels(words: files.WordList) -> list[bool | None]:
    if words.labels is None:
        raise InvalidInput(f"The file has no LABEL, COGID or WORDKINID column. {_IF_LABELS}")
    return words.labels


def cognates(source: files.Vocabulary, target: files.Vocabulary) -> list[tuple[int, int]]:
    from wordkin.client.evaluation import cognate_pairs

    if source.sets is None or target.sets is None:
        raise InvalidInput(f"The vocabularies have no COGID column. {_IF_LABELS}")
    return [(x, y) for x, y in cognate_pairs(source.sets, target.sets).tolist()]


def set_names(entries: files.Entries) -> list[str]:
    """The set of each word, or "" if it has none."""
    if entries.sets is None:
        raise InvalidInput(f"The file has no COGID or WORDKINID column. {_IF_LABELS}")
    if several := sum(len(names) > 1 for names in entries.sets):
        tell(f"{several:,} words are in several sets, and keep the first.")
    return [min(own, key=lambda name: (len(name), name), default="") for own in entries.sets]


def known_sets(entries: files.Entries) -> list[int]:
    return _numbered(set_names(entries))


def known_morphemes(names: list[list[str]]) -> list[list[int]]:
    numbers = iter(_numbered([name for own in names for name in own]))
    return [[next(numbers) for _ in own] for own in names]


def _numbered(names: list[str]) -> list[int]:
    """A set whose name is a number already keeps it."""
    numbers = {name: int(name) for name in names if _PLAIN_NUMBER.fullmatch(name)} | {"": 0}
    fresh = count(max(numbers.values()) + 1)
    return [numbers[name] if name in numbers else numbers.setdefault(name, next(fresh)) for name in names]


def alignments(entries: files.Entries) -> list[list[str]] | None:
    if entries.alignments is None:
        return None
    tell(*entries.alignments.notes)
    return entries.alignments.rows
