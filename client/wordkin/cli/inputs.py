"""Reading the files of a command, and saying what was odd in them."""

from pathlib import Path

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
