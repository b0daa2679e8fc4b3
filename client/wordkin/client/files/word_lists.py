"""Pairs of words that are matched by meaning."""

from collections import defaultdict
from dataclasses import dataclass

from wordkin.client.files.cells import Word, parse_label
from wordkin.client.files.entries import Entries, gather_entries
from wordkin.client.files.layouts import Layout, find_layout
from wordkin.client.files.reading import read_table
from wordkin.client.files.text import FilePath


@dataclass(frozen=True)
class WordList:
    """Parallel lists with an item for each pair. A label of None is unjudged."""

    sources: list[Word]
    targets: list[Word]
    source_forms: list[str]
    target_forms: list[str]
    meanings: list[str] | None
    labels: list[bool | None] | None
    languages: tuple[str, str]
    notation: str | None
    notes: list[str]


def read_word_list(
    path: FilePath, *, languages: tuple[str, str] | None = None, column: str | None = None
) -> WordList:
    """Read every combination of two languages' words that share a meaning, or a row in a list of pairs."""
    layout = find_layout(read_table(path, names=languages), column)
    table = layout.table
    source_language, target_language = layout.select_exactly(2, languages)
    if layout.meaning is None and not layout.side_by_side:
        raise table.lacks("CONCEPT column to match the words by")
    entries = gather_entries(layout, [source_language, target_language])
    sources, targets = _pair_up(layout, entries, source_language.name)
    if not sources:
        raise table.error(_nothing_in_common(layout, entries, source_language.name, target_language.name))

    labels = None
    if layout.label is not None:
        labels = table.parse(layout.label, [entries.rows[i] for i in sources], parse_label)
    elif sets := entries.sets:
        labels = [
            not sets[i].isdisjoint(sets[j]) if sets[i] and sets[j] else None
            for i, j in zip(sources, targets, strict=True)
        ]
    unpaired = [entries.rows[i] for i in set(range(len(entries.rows))).difference(sources, targets)]
    return WordList(
        sources=[entries.words[i] for i in sources],
        targets=[entries.words[i] for i in targets],
        source_forms=[entries.forms[i] for i in sources],
        target_forms=[entries.forms[i] for i in targets],
        meanings=entries.meanings and [entries.meanings[i] for i in sources],
        labels=labels,
        languages=(source_language.name, target_language.name),
        notation=entries.notation,
        notes=entries.notes + table.tally("words skipped for want of a counterpart", unpaired),
    )


def _pair_up(layout: Layout, entries: Entries, source_language: str) -> tuple[list[int], list[int]]:
    """The indices of the entries of each pair."""
    keys: list[int | str] = [*entries.rows]
    if entries.meanings and not layout.pair_list:
        # A word with no meaning is matched only within its row.
        keys = [meaning or row for meaning, row in zip(entries.meanings, entries.rows, strict=True)]
    counterparts = defaultdict(list)
    for i, language in enumerate(entries.languages):
        if language != source_language:
            counterparts[keys[i]].append(i)
    sources, targets = [], []
    for i, language in enumerate(entries.languages):
        if language == source_language:
            for j in counterparts.get(keys[i], ()):
                sources.append(i)
                targets.append(j)
    return sources, targets


def _nothing_in_common(layout: Layout, entries: Entries, source: str, target: str) -> str:
    if entries.meanings is None or layout.pair_list:
        return f"no row has a word under both {source} and {target}."
    owned = dict.fromkeys(zip(entries.languages, entries.meanings, strict=True))

    def examples(language: str) -> str:
        meanings = [meaning for owner, meaning in owned if owner == language and meaning]
        return f"{language} has {', '.join(meanings[:5]) or 'none'}{', ...' if meanings[5:] else ''}"

    return f"{source} and {target} have no meaning in common. {examples(source)}; {examples(target)}."
