"""The commands on how languages stand to each other: by loans, and by descent."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from wordkin.cli import inputs
from wordkin.cli.family import (
    Borrowing,
    Family,
    FamilyScoring,
    Languages,
    ListOutput,
    ProfilesFolder,
    as_finding,
    tell_omitted,
)
from wordkin.cli.flags import Engine, FamilyReading, FilePath, flags
from wordkin.cli.output import Destination, Format, progress_bar, tell_oddities
from wordkin.client.files.output.findings import Findings

_TREE_FORMATS = "newick", "nwk", "tre", "tree"


@flags("Output")
@dataclass(frozen=True)
class RelationsOutput(Destination):
    format: Literal[Format, "newick"] | None = None
    """By default a row for each two languages. newick gives the tree alone."""


def loans(
    file: FilePath,
    /,
    *,
    donors: Languages,
    reading: FamilyReading = FamilyReading(),
    scoring: FamilyScoring = FamilyScoring(),
    profiles: ProfilesFolder = None,
    output: ListOutput = ListOutput(),
    engine: Engine = Engine(),
) -> None:
    """Give each word the probability that it is a loan from some languages, and its likeliest source.

    Args:
        file: A word list that has the donors' words too, or - for standard input.
        donors: The languages that may have given words to the others.
    """
    output.check()
    entries = inputs.entries(file, reading, scoring.notation)
    found = Family.of(entries, engine.client(), scoring, profiles).find_loans(donors)
    output.write_list(file, entries, Findings(loans=as_finding(found)))


def relate(
    file: FilePath,
    /,
    *,
    tree: Path | None = None,
    report: Path | None = None,
    borrowing: Borrowing = Borrowing(),
    reading: FamilyReading = FamilyReading(),
    scoring: FamilyScoring = FamilyScoring(),
    profiles: ProfilesFolder = None,
    output: RelationsOutput = RelationsOutput(),
    engine: Engine = Engine(),
) -> None:
    """Give each two languages a distance, and a p-value against chance.

    Args:
        file: A word list, or - for standard input.
        tree: Also write a neighbour-joining tree into this file, in Newick.
        report: Also write a page to look at, as one HTML file.
    """
    family = Family.of(inputs.entries(file, reading, scoring.notation), engine.client(), scoring, profiles)
    omitted, _ = family.loans(borrowing)
    with progress_bar() as progress:
        found = family.kin.relate_languages(
            *family.columns, loans=omitted, progress=progress, **family.keywords
        )
    tell_oddities(found)
    tell_omitted(omitted, "distances")
    if output.named in _TREE_FORMATS:
        output.write_lines([found.newick])
    else:
        output.write(found.to_dict())
    if tree:
        Destination(tree).write_lines([found.newick])
    if report:
        from wordkin.cli.report import of_relations

        of_relations(report, found)
