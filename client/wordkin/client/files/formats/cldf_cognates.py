"""The cognate judgements of a CLDF data set, as the sets of words and of morphemes, and as alignments."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

from wordkin.client.files.formats.cldf_tables import find_column, text, values
from wordkin.client.files.tables.judgements import BOUNDARY, joined, morphemes


class Judgement(NamedTuple):
    slices: list[tuple[int, int]]
    """The first and last place of each part that it concerns, from 1. None at all means the whole form."""
    name: str
    alignment: list[str]
    row: int


class JudgedForm(NamedTuple):
    segments: list[str]
    judgements: list[Judgement]
    places: list[list[int]]
    """For each morpheme, the numbers that a slice must span to cover it."""

    def sets(self) -> frozenset[str]:
        """A judgement of a slice says nothing of the whole word, unless such judgements cover all of it.

        The word is then in a set such as `1+2`, with the words that have the same sets in that order.
        """
        names = {one.name for one in self.judgements if not one.slices}
        slices = [part for one in self.judgements for part in one.slices]
        if slices and not names and all(_covers(slices, places) for places in self.places):
            names = {BOUNDARY.join(one.name for one in sorted(self.judgements))}
        return frozenset(names)

    def by_morpheme(self) -> list[Judgement | None]:
        """For each morpheme, the first judgement that concerns all of it and no other."""
        found: list[Judgement | None] = [None] * len(self.places)
        for one in reversed(self.judgements):
            covered = [at for at, own in enumerate(self.places) if not one.slices or _covers(one.slices, own)]
            if len(covered) == 1:
                found[covered[0]] = one
        return found

    def alignment(self) -> list[str]:
        """That of the whole form, or else those of its morphemes in a row."""
        whole = next((one.alignment for one in self.judgements if one.alignment and not one.slices), [])
        aligned = [morphemes(one.alignment) if one else [] for one in self.by_morpheme()]
        if whole or not any(aligned):
            return whole
        plain = morphemes(self.segments) or [[] for _ in aligned]
        # Some data sets repeat the alignment of the whole form for each of its morphemes.
        return joined(
            parts[at] if len(parts) == len(aligned) else joined(parts) or plain[at]
            for at, parts in enumerate(aligned)
        )


def judging_component(dataset: Any) -> str:
    return "CognateTable" if "CognateTable" in dataset else "FormTable"


def read_judged_forms(
    dataset: Any, records: list[dict[str, Any]], table: str | None = None
) -> dict[str, JudgedForm]:
    """The forms of these records by their ids. Nothing, if the data set has no judgements."""
    if not (judgements := _judgements(dataset, table or judging_component(dataset))):
        return {}
    key, form, segments = (find_column(dataset, "FormTable", term) for term in ("id", "form", "segments"))
    words = {text(one, key): (text(one, segments).split(), text(one, form)) for one in records}
    # The specification counts segments, but Lexibank counts morphemes. A number past the last one tells.
    counts_segments = any(
        last > sounds.count(BOUNDARY) + 1
        for name, (sounds, _) in words.items()
        for judgement in judgements[name]
        for _, last in judgement.slices
        if sounds
    )
    return {
        name: JudgedForm(sounds, judgements[name], _places(sounds, spelling, counts_segments))
        for name, (sounds, spelling) in words.items()
    }


def segment_places(segments: list[str]) -> list[list[int]]:
    """The places of each morpheme's segments, from 1."""
    runs = groupby(enumerate(segments, 1), lambda numbered: numbered[1] == BOUNDARY)
    return [[place for place, _ in run] for is_boundary, run in runs if not is_boundary]


def _places(segments: list[str], form: str, counts_segments: bool) -> list[list[int]]:
    if segments and counts_segments:
        return segment_places(segments)
    return [[place] for place, _ in enumerate(morphemes(segments or form), 1)]


def _covers(slices: list[tuple[int, int]], places: list[int]) -> bool:
    return all(any(first <= place <= last for first, last in slices) for place in places)


def _judgements(dataset: Any, component: str) -> Mapping[str, list[Judgement]]:
    """By the id of the form, from a table of cognates, or from the forms' own column of sets."""
    terms = "id" if component == "FormTable" else "formReference", "cognatesetReference", "segmentSlice"
    form, sets, slices, alignment = (find_column(dataset, component, x) for x in (*terms, "alignment"))
    found = defaultdict(list)
    for row, record in enumerate(dataset[component] if sets else ()):
        ends = (part.split(":") for part in text(record, slices).split())
        parts = [(int(numbers[0]), int(numbers[-1])) for numbers in ends]
        for name in values(record, sets):
            found[text(record, form)].append(Judgement(parts, name, text(record, alignment).split(), row))
    return found
