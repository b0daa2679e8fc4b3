"""The command that finds cognate sets."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from wordkin.cli import inputs
from wordkin.cli.flags import Engine, FilePath, flags
from wordkin.cli.output import Destination, Format, progress_bar, tell, tell_oddities
from wordkin.client import InvalidInput, Options, files
from wordkin.client.files.output.cldf import write_cldf
from wordkin.client.files.output.nexus import nexus_lines
from wordkin.client.files.output.sets import table_columns
from wordkin.client.options import Notation


@flags("Output")
@dataclass(frozen=True)
class SetsOutput(Destination):
    format: Literal[Format, "cldf", "nexus"] | None = None
    """By default the file's own table with a WORDKINID column. cldf needs a folder as --output."""


def cognate_sets(
    file: FilePath,
    /,
    *,
    languages: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None,
    column: str | None = None,
    notation: Notation | None = None,
    source_profile: Path | None = None,
    use_labels: bool = False,
    confidence: bool = False,
    report: Path | None = None,
    output: SetsOutput = SetsOutput(),
    engine: Engine = Engine(),
) -> None:
    """Put the words of many languages into cognate sets, within each meaning.

    Args:
        file: A word list, or - for standard input.
        languages: Only these languages.
        column: The column of forms.
        notation: By default spelling, but ipa for a TOKENS or IPA column.
        source_profile: An orthography profile for all languages.
        use_labels: Keep the file's cognate sets, and place the other words. By default they are ignored.
        confidence: Add a column with the confidence in each word's set.
        report: Also write a page to look at, as one HTML file.
    """
    if output.format == "cldf" and not output.output:
        raise InvalidInput("--format cldf needs a folder as --output.")
    entries, kin = inputs.entries(file, languages, column), engine.client()
    options = Options(
        notation=notation or ("ipa" if entries.notation else None), source_profile=source_profile
    )
    with progress_bar() as progress:
        known = _known_sets(entries) if use_labels else None
        sets = kin.find_cognate_sets(
            entries.words,
            entries.languages,
            entries.meanings or (),
            known_sets=known,
            progress=progress,
            **options,
        )
    tell_oddities(sets)
    if output.output and output.format == "cldf":
        write_cldf(entries, sets, output.output)
    elif output.named in ("nexus", "nex"):
        output.write_lines(nexus_lines(sets))
    else:
        output.write(table_columns(entries, sets, confidence))
    if report:
        from wordkin.cli.report import of_sets

        of_sets(report, kin, entries, sets, options | {"target_profile": source_profile})


def _known_sets(entries: files.Entries) -> list[int]:
    """The file's sets as numbers. One that is a number already keeps it."""
    if entries.sets is None:
        raise InvalidInput("The file has no COGID column.")
    if several := sum(len(names) > 1 for names in entries.sets):
        tell(f"{several:,} words are in several sets, and keep the first.")
    names = [min(own, key=lambda name: (len(name), name), default="0") for own in entries.sets]
    numbers = {name: int(name) for name in names if name.isdecimal() and len(name) < 10}
    fresh = count(max(numbers.values(), default=0) + 1)
    return [numbers[name] if name in numbers else numbers.setdefault(name, next(fresh)) for name in names]
