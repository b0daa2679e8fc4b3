"""A file's own sets, as rows to align: its words, or their morphemes if it has sets of those."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from wordkin.cli import inputs
from wordkin.cli.streams import tell
from wordkin.client import files
from wordkin.client.files.tables.cells import has_letter
from wordkin.client.files.tables.judgements import joined, morphemes

Item = TypeVar("Item")


@dataclass(frozen=True)
class Units:
    entries: files.Entries
    owners: Sequence[int]  # the entry of each
    words: Sequence[files.Word]
    set_ids: Sequence[str | int]
    alignments: Sequence[Sequence[str]] | None
    by_morpheme: bool = False

    @classmethod
    def of_words(
        cls,
        entries: files.Entries,
        set_ids: Sequence[str | int],
        alignments: Sequence[Sequence[str]] | None = None,
    ) -> "Units":
        return cls(entries, range(len(entries.words)), entries.words, set_ids, alignments)

    @classmethod
    def read(cls, entries: files.Entries, labels: str | None, realign: bool) -> "Units":
        """As in EDICTOR, sets of morphemes come first, unless `labels` names a column of the words' sets."""
        layout, own = entries.layout, None if realign else inputs.alignments(entries)
        if kept := sum(map(bool, own or ())):
            tell(f"The file's {kept:,} alignments are kept. --realign makes them anew.")
        if (labels and layout.sets != layout.morpheme_sets) or (ids := entries.morpheme_sets) is None:
            return cls.of_words(entries, inputs.set_names(entries), own)
        if layout.sets is not None and layout.sets != layout.morpheme_sets:
            other = entries.table.title(layout.sets)
            tell(f"The sets are those of the morphemes. --labels {other} takes those of the words.")
        rows: list[tuple[int, files.Word, str, list[str]]] = []
        for at, (word, names) in enumerate(zip(entries.words, ids, strict=True)):
            aligned = morphemes(own[at]) if own else []
            aligned = aligned if len(aligned) == len(names) else [[] for _ in names]
            rows += [(at, *row) for row in zip(_cut(word), names, aligned, strict=True) if _sounds(row[0])]
        owners, words, set_ids, alignments = zip(*rows, strict=True)
        return cls(entries, owners, words, set_ids, alignments, by_morpheme=True)

    def each(self, column: Sequence[Item]) -> list[Item]:
        """A column of the entries, with an item for each unit."""
        return [column[at] for at in self.owners]

    def arguments(self, loans: Sequence[bool]) -> dict[str, Any]:
        return {
            "words": self.words,
            "languages": self.each(self.entries.languages),
            "set_ids": self.set_ids,
            "alignments": self.alignments,
            "loans": self.each(loans),
        }

    def by_word(self, alignments: Sequence[list[str]]) -> list[list[str]]:
        if not self.by_morpheme:
            return list(alignments)
        aligned = iter(alignments)
        return [
            joined([next(aligned) if _sounds(part) else _segments(part) for part in _cut(word)])
            for word in self.entries.words
        ]


def _cut(word: files.Word) -> list[files.Word]:
    return [type(word)("".join(part)) if isinstance(word, str) else part for part in morphemes(word)]


def _sounds(morpheme: files.Word) -> bool:
    """One that is only a tone cannot be sent as a word, and stays as it is."""
    return has_letter("".join(morpheme))


def _segments(morpheme: files.Word) -> list[str]:
    return (morpheme.split() or ["_"]) if isinstance(morpheme, str) else morpheme
