"""The commands that find cognate sets, and align them."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from string import digits
from typing import Any, Literal

from wordkin.cli import inputs
from wordkin.cli.family import (
    Borrowing,
    Family,
    FamilyScoring,
    ListDestination,
    ListOutput,
    ProfilesFolder,
    as_finding,
    tell_omitted,
)
from wordkin.cli.flags import Engine, FamilyReading, FilePath, flags
from wordkin.cli.output import Format, progress_bar, tell_oddities
from wordkin.cli.streams import tell
from wordkin.cli.units import Units
from wordkin.client import files
from wordkin.client.files.output.findings import Findings
from wordkin.client.files.output.nexus import nexus_lines, renamed_languages
from wordkin.client.files.tables.columns import Role, role_of


@flags("Output")
@dataclass(frozen=True)
class SetsOutput(ListDestination):
    format: Literal[Format, "cldf", "nexus"] | None = None
    """By default the file's own table with a WORDKINID column. cldf needs a folder as --output."""


def cognate_sets(
    file: FilePath,
    /,
    *,
    partial: bool = False,
    align: bool = False,
    use_labels: bool = False,
    confidence: bool = False,
    report: Path | None = None,
    borrowing: Borrowing = Borrowing(),
    reading: FamilyReading = FamilyReading(),
    scoring: FamilyScoring = FamilyScoring(),
    profiles: ProfilesFolder = None,
    output: SetsOutput = SetsOutput(),
    engine: Engine = Engine(),
) -> None:
    """Put the words of many languages into cognate sets, within each meaning.

    Args:
        file: A word list, or - for standard input.
        partial: Find a set for each morpheme, as COGIDS. Words are cut at +.
        align: Also align the sets, as ALIGNMENT.
        use_labels: Keep the file's sets and alignments, which are otherwise ignored, and place the rest.
        confidence: Add a column with the confidence in each word's set.
        report: Also write a page to look at, as one HTML file.
    """
    output.check()
    entries = inputs.entries(file, reading, scoring.notation)
    family = Family.of(entries, engine.client(), scoring, profiles)
    as_nexus, aligns = output.named in ("nexus", "nex"), align or bool(report)
    known = _known(entries, partial, aligns, reading.labels) if use_labels or reading.labels else {}
    # A fault in the marks must stop only a run that uses them.
    uses_loans = as_nexus or align or borrowing != Borrowing()
    loans, found = family.loans(borrowing) if uses_loans else ([], None)
    if partial and not any("+" in word for word in entries.words):
        tell("No word has a +, so each is one morpheme.")
    sets = family.find_sets(
        partial=partial,
        align=aligns,
        loans=loans,
        without_loans=borrowing.omits_from_sets,
        **known,
    )
    if as_nexus:
        if renamed := [f"{name} for {language}" for language, name in renamed_languages(sets).items()]:
            tell(f"NEXUS needs plain names, so it has {', '.join(renamed)}.")
        tell_omitted(loans, "matrix")
        output.write_lines(nexus_lines(sets, loans, sets.morpheme_ids))
    else:
        if borrowing.omits_from_sets:
            tell_omitted(loans, "sets")
        findings = Findings(sets.morpheme_ids, sets.alignments if align else None, loans=as_finding(found))
        output.write_list(file, entries, findings, sets, confidence)
    if report:
        from wordkin.cli.report import of_sets

        of_sets(report, entries, sets)


def _known(entries: files.Entries, partial: bool, align: bool, labels: str | None) -> dict[str, Any]:
    """What the user has settled, as arguments of the call."""
    layout = entries.layout
    known: dict[str, Any] = {"alignments": inputs.alignments(entries) if align else None}
    if not partial or entries.morpheme_sets is None:
        return known | {"known_sets": inputs.known_sets(entries)}
    known["known_morphemes"] = inputs.known_morphemes(entries.morpheme_sets)
    if layout.sets is None or layout.sets == layout.morpheme_sets:
        return known
    given, title = inputs.known_sets(entries), entries.table.title(layout.sets)
    if labels or role_of(title.rstrip(digits)) is not Role.FOUND_SETS:
        return known | {"known_sets": given}
    kept = _in_step(given, known["known_morphemes"])
    if stale := sum(old != new for old, new in zip(given, kept, strict=True)):
        tell(f"Words whose {title} gives way to their morphemes' ids: {stale:,}. --labels {title} keeps it.")
    return known | {"known_sets": kept}


def _in_step(word_ids: list[int], morpheme_ids: list[list[int]]) -> list[int]:
    """The words' ids that still stand for one row of morphemes, and 0 where a correction came between."""
    words = [*zip(word_ids, map(tuple, morpheme_ids), strict=True)]
    numbers: dict[tuple[int, ...], int] = {}
    taken = {0}
    for (number, parts), _ in Counter(words).most_common():
        if all(parts) and parts not in numbers and number not in taken:
            numbers[parts] = number
            taken.add(number)
    return [number if numbers.get(parts) == number else 0 for number, parts in words]


def align_sets(
    file: FilePath,
    /,
    *,
    realign: bool = False,
    model: str | None = None,
    reading: FamilyReading = FamilyReading(),
    scoring: FamilyScoring = FamilyScoring(),
    profiles: ProfilesFolder = None,
    output: ListOutput = ListOutput(),
    engine: Engine = Engine(),
) -> None:
    """Align the words of each of a file's cognate sets, or their morphemes if it has COGIDS.

    Args:
        file: A word list with cognate sets, or - for standard input.
        realign: Ignore the file's own alignments. By default they are kept, and the other words join them.
        model: A family's model, from induce --sets. By default the sets teach their own correspondences.
    """
    output.check()
    entries = inputs.entries(file, reading, scoring.notation, needs_meanings=False)
    family = Family.of(entries, engine.client(), scoring, profiles)
    if model:  # It brings its notation, in place of the one that the file suggests.
        family = replace(family, options=family.options | {"model": model, "notation": scoring.notation})
    units = Units.read(entries, reading.labels, realign)
    with progress_bar() as progress:
        found = family.kin.align_sets(**units.arguments(entries.loans), progress=progress, **family.keywords)
    tell_oddities(found)
    findings = Findings(alignments=units.by_word(found.alignments), by_morpheme=units.by_morpheme)
    output.write_list(file, entries, findings)
