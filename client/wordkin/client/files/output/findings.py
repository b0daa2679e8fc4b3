"""What the writers can add to a word list, besides its cognate sets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wordkin.client.files.entries import Entries


class Prediction(NamedTuple):
    """A word that a language lacks."""

    language: str
    segments: Sequence[str]
    probability: float
    cognate: int
    """The index of an entry of the same set. The new word gets its meaning."""


class Loans(NamedTuple):
    flags: Sequence[bool]
    probabilities: Sequence[float]
    """NaN where there is none, as for the donors' own words."""
    sources: Sequence[int]
    """The index of the entry that each word is likeliest to come from, or -1."""


@dataclass(frozen=True)
class Findings:
    """Lists with an item for each entry, but for `predictions`."""

    morpheme_ids: Sequence[Sequence[int]] | None = None
    alignments: Sequence[Sequence[str]] | None = None
    """Segments, `-` for a gap and `+` between morphemes; empty for a word that has no alignment."""
    by_morpheme: bool = False
    """The alignments are those of the file's own sets of morphemes, not of words."""
    loans: Loans | None = None
    predictions: Sequence[Prediction] = ()


NOTHING_MORE = Findings()


def new_predictions(entries: Entries, findings: Findings) -> list[Prediction]:
    """Without those that an earlier run has put into the file already."""
    table, layout = entries.table, entries.layout
    if layout.language is None or layout.meaning is None:
        return [*findings.predictions]
    rows = [table.rows[row] for row in layout.predicted]
    known = {(cells[layout.language], cells[layout.meaning], cell) for cells in rows for cell in cells}

    def is_known(one: Prediction, meaning: int) -> bool:
        place = one.language, table.rows[entries.rows[one.cognate]][meaning]
        return any((*place, space.join(one.segments)) in known for space in ("", " "))

    return [one for one in findings.predictions if not is_known(one, layout.meaning)]
