"""The words of two languages, with no pairing between them."""

from dataclasses import dataclass, replace

from wordkin.client.errors import InvalidInput
from wordkin.client.files.cells import Word
from wordkin.client.files.entries import gather_entries
from wordkin.client.files.layouts import Language, Layout, find_layout
from wordkin.client.files.reading import read_table
from wordkin.client.files.text import FilePath, is_standard_input


@dataclass(frozen=True)
class Vocabulary:
    """Parallel lists with an item for each word. A blank gloss is ""."""

    words: list[Word]
    forms: list[str]
    glosses: list[str] | None
    sets: list[frozenset[str]] | None
    language: str
    notation: str | None
    notes: list[str]


def read_vocabularies(
    path: FilePath,
    second_path: FilePath | None = None,
    *,
    languages: tuple[str, str] | None = None,
    column: str | None = None,
) -> tuple[Vocabulary, Vocabulary]:
    """Read two languages from one file, or one from each of two files."""
    if second_path is None:
        layout = find_layout(read_table(path, names=languages), column)
        source, target = (_vocabulary(layout, language) for language in layout.select_exactly(2, languages))
        # What concerns the whole file is said once.
        return source, replace(target, notes=[note for note in target.notes if note not in source.notes])
    if is_standard_input(path) and is_standard_input(second_path):
        raise InvalidInput("standard input: it can stand for only one of the two files.")
    first, second = ([name] for name in languages) if languages else (None, None)
    return _read_one(path, first, column), _read_one(second_path, second, column)


def _read_one(path: FilePath, names: list[str] | None, column: str | None) -> Vocabulary:
    layout = find_layout(read_table(path, names=names, one_language=True), column, one_language=True)
    return _vocabulary(layout, *layout.select_exactly(1, names))


def _vocabulary(layout: Layout, language: Language) -> Vocabulary:
    entries = gather_entries(layout, [language])
    vocabulary = Vocabulary(
        entries.words,
        entries.forms,
        entries.meanings,
        entries.sets,
        language.name,
        entries.notation,
        entries.notes,
    )
    return _distinct(vocabulary) if layout.pair_list else vocabulary


def _distinct(vocabulary: Vocabulary) -> Vocabulary:
    """Each word once, with all its glosses: a list of pairs repeats a word for each of its translations."""
    places: dict[str, list[int]] = {}
    for i, word in enumerate(vocabulary.words):
        places.setdefault(str(word), []).append(i)
    if glosses := vocabulary.glosses:
        glosses = ["; ".join({glosses[i]: None for i in same if glosses[i]}) for same in places.values()]
    return replace(
        vocabulary,
        words=[vocabulary.words[same[0]] for same in places.values()],
        forms=[vocabulary.forms[same[0]] for same in places.values()],
        glosses=glosses,
    )
