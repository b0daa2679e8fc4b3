"""Pairs of words that are matched by meaning."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Unpack

from wordkin.client.errors import InvalidInput, LimitExceeded
from wordkin.client.files.entries import Entries, gather_entries, or_fault
from wordkin.client.files.formats.text import FilePath
from wordkin.client.files.layouts.layout import IF_LANGUAGE_ROWS, IF_MEANINGS, Layout
from wordkin.client.files.layouts.search import read_layout
from wordkin.client.files.layouts.summary import summarise
from wordkin.client.files.tables.cells import Word, parse_label
from wordkin.client.files.tables.hints import TableHints, side_notations
from wordkin.v1.limits import PAIRS


@dataclass(frozen=True)
class WordList:
    """Parallel lists with an item for each pair."""

    sources: list[Word]
    targets: list[Word]
    source_forms: list[str]
    target_forms: list[str]
    meanings: list[str] | None
    languages: tuple[str, str]
    notation: str | None
    notes: list[str]
    _labels: list[bool | None] | InvalidInput | None = field(repr=False)

    @property
    def labels(self) -> list[bool | None] | None:
        """A label of None is unjudged. One that cannot be read is refused only here, where it is needed."""
        if isinstance(self._labels, InvalidInput):
            raise self._labels
        return self._labels


def read_word_list(path: FilePath, **hints: Unpack[TableHints]) -> WordList:
    """Read every combination of two languages' words that share a meaning, or a row in a list of pairs."""
    layout = read_layout(path, hints)
    table = layout.table
    source, target = layout.select_exactly(2, hints.get("languages"))
    if layout.meaning is None and not layout.side_by_side:
        raise table.lacks("CONCEPT column to match the words by", f"{IF_MEANINGS} {IF_LANGUAGE_ROWS}")
    entries, batches = gather_entries(layout, [source, target], side_notations(hints), hints)
    sources, targets = _pair_up(layout, entries, source.name)
    if not sources:
        raise table.error(_nothing_in_common(layout, entries, source.name, target.name))

    unpaired = set(range(len(entries.rows))).difference(sources, targets)
    return WordList(
        sources=[entries.words[i] for i in sources],
        targets=[entries.words[i] for i in targets],
        source_forms=[entries.forms[i] for i in sources],
        target_forms=[entries.forms[i] for i in targets],
        meanings=entries.meanings and [entries.meanings[i] for i in sources],
        languages=(source.name, target.name),
        notation=entries.notation,
        notes=[*entries.notes, *_unpaired_notes(layout, entries, unpaired), summarise(layout, batches)],
        _labels=or_fault(lambda: _read_labels(layout, entries, sources, targets)),
    )


def _pair_up(layout: Layout, entries: Entries, source_language: str) -> tuple[list[int], list[int]]:
    """The indices of the entries of each pair."""
    keys: list[int | str] = [*entries.rows]
    if entries.meanings and not layout.pair_list:
        # A word with no meaning is matched only within its row.
        keys = [meaning or row for meaning, row in zip(entries.meanings, entries.rows, strict=True)]
    counterparts = defaultdict(list)
    own = []
    for i, language in enumerate(entries.languages):
        if language == source_language:
            own.append(i)
        else:
            counterparts[keys[i]].append(i)
    partners = [counterparts.get(keys[i], ()) for i in own]
    # A list that is merely long is left to the engine, as `score_pairs` takes any length.
    if (count := sum(map(len, partners))) > max(PAIRS, len(keys)):
        commonest, words = Counter(keys).most_common(1)[0]
        cause = (
            f"its words make {count:,} pairs, and the limit is {PAIRS:,}. {words:,} words go with this one."
        )
        raise LimitExceeded(str(layout.table.error(cause, entries.rows[keys.index(commonest)])))
    sources = [i for i, found in zip(own, partners, strict=True) for _ in found]
    return sources, [j for found in partners for j in found]


def _read_labels(
    layout: Layout, entries: Entries, sources: list[int], targets: list[int]
) -> list[bool | None] | None:
    if layout.label is not None:
        return layout.table.parse(layout.label, [entries.rows[i] for i in sources], parse_label)
    if (sets := entries.sets) is None:
        return None
    return [
        not sets[i].isdisjoint(sets[j]) if sets[i] and sets[j] else None
        for i, j in zip(sources, targets, strict=True)
    ]


def _unpaired_notes(layout: Layout, entries: Entries, unpaired: set[int]) -> list[str]:
    wanting: dict[str, list[int]] = {"meaning": [], "counterpart": []}
    for i in unpaired:
        is_blank = entries.meanings is not None and not entries.meanings[i] and not layout.pair_list
        wanting["meaning" if is_blank else "counterpart"].append(entries.rows[i])
    tallies = (layout.table.tally(f"words skipped for want of a {x}", rows) for x, rows in wanting.items())
    return [note for notes in tallies for note in notes]


def _nothing_in_common(layout: Layout, entries: Entries, source: str, target: str) -> str:
    if entries.meanings is None or layout.pair_list:
        return f"no row has a word under both {source} and {target}."
    owned = dict.fromkeys(zip(entries.languages, entries.meanings, strict=True))

    def examples(language: str) -> str:
        meanings = [meaning for owner, meaning in owned if owner == language and meaning]
        return f"{language} has {', '.join(meanings[:5]) or 'none'}{', ...' if meanings[5:] else ''}"

    return f"{source} and {target} have no meaning in common. {examples(source)}; {examples(target)}."
