"""`induce --sets`: the patterns of a family, their conditions, and the words that break them."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from wordkin.cli import inputs
from wordkin.cli.family import Borrowing, Family, tell_omitted
from wordkin.cli.flags import Engine, FamilyReading, PairReading, Scoring, flags
from wordkin.cli.streams import tell
from wordkin.cli.units import Units
from wordkin.client import Break, Condition, FamilyModel, InvalidInput
from wordkin.client.results import columns

_OTHER_REFLEXES = 8  # that are shown beside a word that breaks their pattern


@flags("Family")
@dataclass(frozen=True)
class Patterns(Borrowing):
    sets: bool = False
    """Find the patterns of all languages in the file's cognate sets; if it has none, they are found first."""
    show: Literal["patterns", "conditions", "breaks"] = "patterns"
    """With --sets: the patterns, the environments that decide between reflexes, or the irregular words."""
    among: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None
    """With --sets: only these languages, of any number."""
    realign: bool = False
    """With --sets: ignore the file's own alignments."""
    profiles: Path | None = None
    """With --sets: a folder with an orthography profile for each language, as LANGUAGE.tsv."""

    def check(self, has_vocabularies: bool) -> None:
        if self.sets and has_vocabularies:
            raise InvalidInput("--sets takes one word list. Name more than two languages with --among.")
        if not self.sets and (
            given := [name for name, usual in vars(Patterns()).items() if getattr(self, name) != usual]
        ):
            raise InvalidInput(f"--{given[0]} needs --sets.")


def induce_patterns(
    file: Path,
    wanted: Patterns,
    keeping: dict[str, Any],
    reading: PairReading,
    scoring: Scoring,
    engine: Engine,
) -> tuple[FamilyModel, Units]:
    hints: dict[str, Any] = vars(reading) | {"languages": wanted.among or reading.languages}
    among = FamilyReading(**hints)
    entries = inputs.entries(file, among, scoring.notation or scoring.source_notation, needs_meanings=False)
    if entries.sets is None:
        tell("The file has no cognate sets, so they are found first.")
        entries = inputs.with_meanings(entries)
    family = Family.of(entries, engine.client(), scoring, wanted.profiles)
    loans, _ = family.loans(wanted)
    if entries.sets is None:
        units = Units.of_words(entries, family.find_sets(loans=loans, without_loans=True).set_ids.tolist())
        family = replace(family, options=family.options | {"prior": None})
    else:
        units = Units.read(entries, reading.labels, wanted.realign)
    model = family.kin.induce_from_sets(**units.arguments(loans), **keeping, **family.keywords)
    tell_omitted(loans, "patterns")
    counts = {"patterns": model.patterns, "conditions": model.conditions, "breaks": model.breaks}
    found = ", ".join(f"{name}: {len(rows):,}" for name, rows in counts.items())
    tell(f"Found {found}. --show chooses which to list.")
    return model, units


def family_columns(model: FamilyModel, show: str, units: Units | None = None) -> dict[str, Any]:
    if show == "breaks" and units:
        return _break_columns(model, units)
    return columns(model.conditions, Condition._fields) if show == "conditions" else model.to_dict()


def _break_columns(model: FamilyModel, units: Units) -> dict[str, Any]:
    breaks, entries = model.breaks, units.entries
    rows = [units.owners[one.word_index] for one in breaks]

    def marked(one: Break) -> str:
        cells = enumerate(model.alignments[one.word_index])
        return " ".join(f"[{cell}]" if at == one.column else cell for at, cell in cells)

    def others(one: Break) -> str:
        pattern = model.patterns[one.pattern_index]
        firmest = sorted(pattern.support, key=lambda language: -pattern.support[language])
        shown = [language for language in firmest if language != one.language][:_OTHER_REFLEXES]
        return ", ".join(f"{language} {pattern.reflexes[language]}" for language in shown)

    return {
        "language": [one.language for one in breaks],
        **({"meaning": [entries.meanings[row] for row in rows]} if entries.meanings else {}),
        "word": [entries.forms[row] for row in rows],
        "set": [one.set_id for one in breaks],
        "alignment": list(map(marked, breaks)),
        **columns(breaks, ("found", "expected")),
        "support": [model.patterns[one.pattern_index].support[one.language] for one in breaks],
        "pattern": [one.pattern_index for one in breaks],
        "others": list(map(others, breaks)),
    }
