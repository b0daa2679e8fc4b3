"""The words of two languages, with no pairing between them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Unpack

from wordkin.client.errors import InvalidInput, invalid
from wordkin.client.files.entries import Entries, gather_entries, or_fault
from wordkin.client.files.formats.text import FilePath, is_standard_input
from wordkin.client.files.layouts.forms import VERBATIM, WORD_LIST, Syntax
from wordkin.client.files.layouts.layout import Layout
from wordkin.client.files.layouts.search import read_layout
from wordkin.client.files.layouts.summary import summarise
from wordkin.client.files.tables.cells import Word, has_letter_or_digit
from wordkin.client.files.tables.hints import TableHints, side_notations


@dataclass(frozen=True)
class Vocabulary:
    """Parallel lists with an item for each word. A blank gloss is ""."""

    words: list[Word]
    forms: list[str]
    glosses: list[str] | None
    language: str
    notation: str | None
    notes: list[str]
    _sets: list[frozenset[str]] | InvalidInput | None = field(repr=False)

    @property
    def sets(self) -> list[frozenset[str]] | None:
        """The cognate sets of each word. An id that cannot be read is refused only here."""
        if isinstance(self._sets, InvalidInput):
            raise self._sets
        return self._sets


def read_vocabularies(
    path: FilePath, second_path: FilePath | None = None, **hints: Unpack[TableHints]
) -> tuple[Vocabulary, Vocabulary]:
    """Read two languages from one file, or one from each of two files."""
    names, notations = hints.get("languages"), side_notations(hints)
    if second_path is None:
        source, target = _read(path, hints, notations)
        return source, target
    if names and len(names) != 2:
        raise invalid("languages", "must name one for each of the two files")
    if is_standard_input(path) and is_standard_input(second_path):
        raise InvalidInput("standard input: it can stand for only one of the two files.")
    first, second = ([name] for name in names) if names else (None, None)
    [source] = _read(path, hints | {"languages": first}, notations[:1])
    [target] = _read(second_path, hints | {"languages": second}, notations[1:])
    return source, target


def read_vocabulary(path: FilePath, **hints: Unpack[TableHints]) -> Vocabulary:
    """Read one language."""
    return _read(path, hints, [hints.get("notation")])[0]


def _read(path: FilePath, hints: TableHints, notations: Sequence[str | None]) -> list[Vocabulary]:
    """A vocabulary for each of the notations. The first has the notes on the file."""
    layout = read_layout(path, hints, one_language=len(notations) == 1)
    languages = layout.select_exactly(len(notations), hints.get("languages"))
    found, batches, notes = [], [], []
    for language, notation in zip(languages, notations, strict=True):
        entries, own_batches = gather_entries(layout, [language], [notation], hints, _syntax(layout))
        found.append(_vocabulary(_distinct(entries) if layout.pair_list else entries, language.name))
        batches += own_batches
        notes += entries.notes
    found[0].notes.extend([*dict.fromkeys(notes), summarise(layout, batches)])
    return found


def _syntax(layout: Layout) -> Syntax:
    """A list from a corpus has numbers and punctuation, a dictionary has numbers, a word list has neither."""
    if layout.name in ("language-columns", "language-rows") and len(layout.languages) > 1:
        return WORD_LIST
    if layout.meaning is not None:
        return WORD_LIST._replace(is_word=has_letter_or_digit)
    # In a bare list of tokens, km/h is one.
    return WORD_LIST._replace(is_word=bool) if layout.name else VERBATIM


def _vocabulary(entries: Entries, language: str) -> Vocabulary:
    sets = or_fault(lambda: entries.sets)
    return Vocabulary(entries.words, entries.forms, entries.meanings, language, entries.notation, [], sets)


def _distinct(entries: Entries) -> Entries:
    """Each word once, with all its glosses, as a list of pairs repeats it for each translation."""
    places: dict[str, list[int]] = {}
    for i, word in enumerate(entries.words):
        places.setdefault(str(word), []).append(i)
    if glosses := entries.meanings:
        glosses = ["; ".join({glosses[i]: None for i in same if glosses[i]}) for same in places.values()]
    return replace(entries.only([same[0] for same in places.values()]), meanings=glosses)
