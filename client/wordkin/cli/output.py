"""What a command prints: a table for a terminal, TSV for a pipe, and messages on standard error."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, cast, get_args

from cyclopts import Parameter

from wordkin.cli.flags import flags
from wordkin.cli.streams import tell
from wordkin.client.call import Progress
from wordkin.client.errors import InvalidInput
from wordkin.client.files.exports import LexiconFormat, lexicon_lines
from wordkin.client.files.formats.text import uncompressed_name
from wordkin.client.files.output.destinations import open_output, writing_to
from wordkin.client.files.output.tables import TableFormat, write_table
from wordkin.client.files.output.terminal import printable, printing
from wordkin.client.results import Result

Format = Literal["table", "tsv", "csv", "json", "xlsx"]
TERMINAL_ROWS = 2000
# A program that opens such a file expects a format that is not written here.
_FOREIGN_SUFFIXES = (
    "ods",
    "fods",
    "xls",
    "xlsm",
    "xlsb",
    "numbers",
    "parquet",
    "feather",
    "docx",
    "odt",
    "pdf",
)


def tell_oddities(result: Result) -> None:
    tell(*(f"Warning: {warning}." for warning in result.warnings))
    if result.unknown_symbols:
        counts = ", ".join(f"{symbol} ({count})" for symbol, count in result.unknown_symbols.items())
        tell(f"Symbols with no known sound, which match only themselves: {counts}")


@flags("Output")
@dataclass(frozen=True)
class Destination:
    """Where a result goes. Each subclass adds the `format` flag with its own choices."""

    output: Path | None = None
    """A file to write in place of standard output."""
    format: Annotated[str | None, Parameter(parse=False)] = None

    def __post_init__(self) -> None:
        if self.named in _FOREIGN_SUFFIXES:
            raise InvalidInput(
                f"--output {self.output}: .{self.named} cannot be written. "
                "Name a file that ends in .xlsx, .csv, .tsv or .json, or give --format."
            )

    @property
    def to_terminal(self) -> bool:
        return not self.output and (self.format == "table" or (not self.format and sys.stdout.isatty()))

    @property
    def named(self) -> str:
        """The format that was asked for, or that the output's name suggests."""
        return self.format or (uncompressed_name(self.output).suffix[1:].lower() if self.output else "")

    def write(
        self, columns: Mapping[str, Any], *, running_text: bool = False, comments: Sequence[str] = ()
    ) -> None:
        if self.to_terminal:
            return print_table(columns)
        format = cast(TableFormat, self.named if self.named in get_args(TableFormat) else "tsv")
        write_table(columns, self.output, format, running_text=running_text, comments=comments)

    def write_lines(self, lines: Iterable[str]) -> None:
        with open_output(self.output) as stream:
            stream.writelines(f"{line}\n".encode() for line in lines)


@flags("Output")
@dataclass(frozen=True)
class Output(Destination):
    format: Format | None = None
    """By default a table in a terminal, TSV in a pipe, or what the output's name says."""


@flags("Output")
@dataclass(frozen=True)
class PairsOutput(Destination):
    format: Literal[Format, LexiconFormat] | None = None
    """By default a table in a terminal, TSV in a pipe, or what the output's name says."""

    def export(self, pairs: Iterable[Any]) -> bool:
        """Write pairs in the format of an MT tool, if that was asked for."""
        if self.format not in get_args(LexiconFormat):
            return False
        lines, left_out = lexicon_lines(pairs, cast(LexiconFormat, self.format))
        if left_out:
            tell(f"Left out {left_out:,} pairs with a word that holds the format's separator.")
        self.write_lines(lines)
        return True


def print_table(columns: Mapping[str, Any]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    class Terminal(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich would end the process, with files still to write.

    table = Table(box=None, header_style="bold")
    for name, values in columns.items():
        numbers = len(values) and not isinstance(values[0], str)
        table.add_column(
            Text(printable(name, sys.stdout)), justify="right" if numbers else "left", overflow="fold"
        )
    for row in zip(*(values[:TERMINAL_ROWS] for values in columns.values()), strict=True):
        cells = (
            "" if cell is None else f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row
        )
        table.add_row(*(Text(printable(cell, sys.stdout)) for cell in cells))
    with writing_to("standard output"), printing():
        Terminal().print(table)
    if (count := max(map(len, columns.values()))) > TERMINAL_ROWS:
        tell(f"These are {TERMINAL_ROWS:,} of {count:,} rows. Use --output or a pipe for all.")


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("reading", total=1)
        yield lambda stage, share: bar.update(task, description=stage, completed=share)
