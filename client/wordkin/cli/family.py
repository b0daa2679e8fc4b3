"""What the commands on many languages share: their flags, their input, its loans, and their output."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from wordkin.cli.flags import Scoring, flags, profile
from wordkin.cli.output import Destination, Format, progress_bar, tell_oddities
from wordkin.cli.streams import tell
from wordkin.client import Client, CognateSets, InvalidInput, Loans, Options, files
from wordkin.client.files.output import findings
from wordkin.client.files.output.cldf import write_cldf
from wordkin.client.files.output.sets import table_columns
from wordkin.client.options import Notation

Languages = Annotated[list[str], Parameter(consume_multiple=True)]
ProfilesFolder = Annotated[
    Path | None,
    Parameter(
        group="Scoring", help="A folder with an orthography profile for each language, as LANGUAGE.tsv."
    ),
]


@flags("Scoring")
@dataclass(frozen=True)
class FamilyScoring:
    notation: Notation | None = None
    """By default spelling, but ipa for a TOKENS or IPA column."""
    source_profile: Path | None = None
    """An orthography profile for all languages."""
    profile_encoding: str | None = None
    """The encoding of profiles that are not in Unicode."""

    def options(self, *suggested: str | None) -> Options:
        """The SDK's options. The arguments are the notations that the file suggests."""
        rules = profile(self.source_profile, self.profile_encoding) if self.source_profile else None
        return Options(notation=self.notation or ("ipa" if any(suggested) else None), source_profile=rules)


@flags("Family")
@dataclass(frozen=True)
class Borrowing:
    donors: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None
    """Find the loans from these languages, and treat them like those that the file marks."""
    loans: Literal["keep", "omit"] | None = None
    """By default loans are omitted from patterns, distances and NEXUS, and with --donors from sets too."""

    @property
    def omits_from_sets(self) -> bool:
        return self.loans == "omit" or (self.loans is None and bool(self.donors))


@dataclass(frozen=True)
class Family:
    """A word list, with the engine and the options to work on it."""

    entries: files.Entries
    kin: Client
    options: Options
    profiles: dict[str, dict[str, str]]

    @classmethod
    def of(
        cls, entries: files.Entries, kin: Client, scoring: FamilyScoring | Scoring, profiles: Path | None
    ) -> "Family":
        own: dict[str, dict[str, str]] = {}
        if profiles:
            own, notes = files.read_profiles(profiles, entries, encoding=scoring.profile_encoding)
            tell(*notes)
        return cls(entries, kin, scoring.options(entries.notation, entries.notation), own)

    @property
    def columns(self) -> tuple[list[files.Word], list[str], list[str]]:
        if (meanings := self.entries.meanings) is None:
            raise self.entries.table.lacks("CONCEPT column", "--meanings names another.")
        return self.entries.words, self.entries.languages, meanings

    @property
    def keywords(self) -> dict[str, Any]:
        return {"profiles": self.profiles, **self.options}

    def find_sets(self, **choices: Any) -> CognateSets:
        words, languages, meanings = self.columns
        with progress_bar() as progress:
            sets = self.kin.find_cognate_sets(
                words, languages, meanings, progress=progress, **choices, **self.keywords
            )
        tell_oddities(sets)
        return sets

    def find_loans(self, donors: list[str]) -> Loans:
        names = [language.name for language in self.entries.layout.select(donors)]
        with progress_bar() as progress:
            found = self.kin.find_loans(*self.columns, names, progress=progress, **self.keywords)
        tell_oddities(found)
        tell(f"{found.likely.sum():,} words are likely to be loans from {' or '.join(names)}.")
        return found

    def loans(self, borrowing: Borrowing) -> tuple[list[bool], Loans | None]:
        """Whether each word is a loan to omit; and the loans that were found, if donors are named."""
        found = self.find_loans(borrowing.donors) if borrowing.donors else None
        if borrowing.loans == "keep":
            return [False] * len(self.entries.words), found
        marks = self.entries.loans
        return marks if found is None else (found.likely | marks).tolist(), found


def tell_omitted(loans: list[bool], result: str) -> None:
    if count := sum(loans):
        tell(f"Loans left out of the {result}: {count:,}. --loans keep keeps them.")


def as_finding(loans: Loans | None) -> findings.Loans | None:
    if loans is None:
        return None
    return findings.Loans(loans.likely.tolist(), loans.probabilities.tolist(), loans.source_indices.tolist())


@dataclass(frozen=True)
class ListDestination(Destination):
    """Takes the user's own list with what was found."""

    def check(self) -> None:
        if self.format == "cldf" and not self.output:
            raise InvalidInput("--format cldf needs a folder as --output.")

    def write_list(
        self,
        file: Path,
        entries: files.Entries,
        found: findings.Findings,
        sets: CognateSets | None = None,
        confidence: bool = False,
    ) -> None:
        if self.output and self.format == "cldf":
            tell(*write_cldf(entries, sets, self.output, file.is_dir(), found))
        else:
            self.write(table_columns(entries, sets, confidence, found), comments=entries.table.directives)


@flags("Output")
@dataclass(frozen=True)
class ListOutput(ListDestination):
    format: Literal[Format, "cldf"] | None = None
    """By default the file's own table with more columns. cldf needs a folder as --output."""
