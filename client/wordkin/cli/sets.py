"""The command that finds cognate sets."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from wordkin.cli import inputs
from wordkin.cli.flags import Engine, FamilyReading, FilePath, flags, profile
from wordkin.cli.output import Destination, Format, progress_bar, tell_oddities
from wordkin.cli.streams import tell
from wordkin.client import InvalidInput, Options
from wordkin.client.files.output.cldf import write_cldf
from wordkin.client.files.output.nexus import nexus_lines, renamed_languages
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
    notation: Notation | None = None,
    source_profile: Path | None = None,
    profile_encoding: str | None = None,
    use_labels: bool = False,
    confidence: bool = False,
    report: Path | None = None,
    reading: FamilyReading = FamilyReading(),
    output: SetsOutput = SetsOutput(),
    engine: Engine = Engine(),
) -> None:
    """Put the words of many languages into cognate sets, within each meaning.

    Args:
        file: A word list, or - for standard input.
        notation: By default spelling, but ipa for a TOKENS or IPA column.
        source_profile: An orthography profile for all languages.
        profile_encoding: The encoding of a profile that is not in Unicode.
        use_labels: Keep the file's cognate sets, and place the other words. By default they are ignored.
        confidence: Add a column with the confidence in each word's set.
        report: Also write a page to look at, as one HTML file.
    """
    if output.format == "cldf" and not output.output:
        raise InvalidInput("--format cldf needs a folder as --output.")
    entries, kin = inputs.entries(file, reading, notation), engine.client()
    rules = profile(source_profile, profile_encoding) if source_profile else None
    options = Options(notation=notation or ("ipa" if entries.notation else None), source_profile=rules)
    with progress_bar() as progress:
        known = inputs.known_sets(entries) if use_labels or reading.labels else None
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
        tell(*write_cldf(entries, sets, output.output, whole_folder=file.is_dir()))
    elif output.named in ("nexus", "nex"):
        if renamed := [f"{name} for {language}" for language, name in renamed_languages(sets).items()]:
            tell(f"NEXUS needs plain names, so it has {', '.join(renamed)}.")
        output.write_lines(nexus_lines(sets))
    else:
        output.write(table_columns(entries, sets, confidence), comments=entries.table.directives)
    if report:
        from wordkin.cli.report import of_sets

        of_sets(report, kin, entries, sets, options | {"target_profile": rules})
