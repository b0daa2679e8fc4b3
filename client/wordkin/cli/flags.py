"""The groups of flags that the commands share."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import asdict, dataclass, make_dataclass
from os import PathLike
from pathlib import Path
from types import GenericAlias, NoneType
from typing import Annotated, Any, cast, get_args, get_origin

from cyclopts import Parameter

from wordkin.cli.streams import tell
from wordkin.client import Client, Options
from wordkin.client.connection import Security
from wordkin.client.files.profiles import read_profile_with_notes
from wordkin.client.files.tables.hints import LayoutName, TableHints
from wordkin.client.options import ReadingWords

FilePath = Annotated[Path, Parameter(allow_leading_hyphen=True)]


def flags(title: str) -> Any:
    """Make a class whose fields are flags, under one heading in the help."""
    return lambda cls: Parameter(name="*", group=title)(cls)


@flags("Engine")
@dataclass(frozen=True)
class Engine:
    server: Annotated[str | None, Parameter(env_var="WORDKIN_SERVER")] = None
    """The address of a server. Without it the command runs in this process."""
    models: Annotated[str | None, Parameter(env_var="WORDKIN_MODELS")] = None
    """The folder or URL of the saved models, when there is no server."""
    threads: Annotated[int | None, Parameter(env_var="WORDKIN_THREADS")] = None
    """Threads to use, when there is no server. By default all processors."""
    timeout: float | None = None
    """Seconds to wait for a call."""

    token: Annotated[str | None, Parameter(env_var="WORDKIN_TOKEN", show_default=False)] = None
    """The server's bearer token. The variable keeps it out of the list of processes."""
    tls: bool = False
    """Connect with TLS."""
    tls_ca: Annotated[Path | None, Parameter(env_var="WORDKIN_TLS_CA")] = None
    """Connect with TLS, and trust these certificates."""
    tls_cert: Path | None = None
    """This client's certificate, for mutual TLS."""
    tls_key: Path | None = None
    """Its private key."""
    insecure_token: bool = False
    """Send the token without TLS, even to another host."""

    def client(self, executor: Executor | None = None) -> Client:
        if not self.server:
            return Client.local(self.models, threads=self.threads, executor=executor, timeout=self.timeout)
        security = {name: getattr(self, name) for name in Security.__optional_keys__}
        return Client(self.server, timeout=self.timeout, **security)


def profile(path: Path, encoding: str | None) -> dict[str, str]:
    rules, notes = read_profile_with_notes(path, encoding)
    tell(*notes)
    return rules


def _as_flag(option: Any) -> Any:
    """The type of the flag for one of the SDK's options, with its help."""
    optional, text = get_args(option)
    kinds = [kind for kind in get_args(optional) if kind is not NoneType]
    kind, origin = kinds[0], get_origin(kinds[0])
    if any(get_origin(one) is PathLike for one in kinds):
        kind = Path
    elif origin is Sequence:
        kind = GenericAlias(list, get_args(kind))
    elif origin is Mapping:
        kind = GenericAlias(dict, (str, get_args(kind)[1]))
    return Annotated[kind | None, Parameter(help=text, consume_multiple=origin is Sequence)]


def _flags_of(options: Any, *bases: type) -> Any:
    """A class with a flag for each option of a `TypedDict`, so that a new option needs no code here."""
    fields = [(name, _as_flag(option), None) for name, option in options.__annotations__.items()]
    return make_dataclass(f"{options.__name__}Flags", fields, bases=bases, frozen=True)


@flags("Scoring")
@dataclass(frozen=True)
class Transcription(_flags_of(ReadingWords)):  # type: ignore[misc]
    profile_encoding: str | None = None
    """The encoding of profiles that are not in Unicode."""

    def options(self, source_notation: str | None = None, target_notation: str | None = None) -> Options:
        """The SDK's options. The arguments are the notations that the files suggest."""
        given = {name: value for name, value in asdict(self).items() if value is not None}
        encoding = given.pop("profile_encoding", None)
        for name in {"source_profile", "target_profile"} & given.keys():
            given[name] = profile(given[name], encoding)
        suggested = (
            {}
            if self.notation or self.model
            else {"source_notation": source_notation, "target_notation": target_notation}
        )
        return cast(Options, suggested | given)

    def hints(self, engine: Engine) -> TableHints:
        """The notations that the user or the model has set, as they decide what in a cell is a word."""
        hints = TableHints(
            notation=self.notation, source_notation=self.source_notation, target_notation=self.target_notation
        )
        if self.model and not self.notation:
            of_model = engine.client().get_model(self.model).options
            for side in ("source_notation", "target_notation"):
                if of_model.get(side) == "ipa":  # The rows that have only a spelling are still read as one.
                    hints["default_notation"] = "ipa"
                else:
                    hints[side] = hints[side] or of_model.get(side)
        return hints


@flags("Scoring")
@dataclass(frozen=True)
class Scoring(_flags_of(Options, Transcription)):  # type: ignore[misc]
    pass


@flags("Input")
@dataclass(frozen=True)
class TextReading:
    encoding: str | None = None
    """The encoding of input that is not in Unicode, such as cp1252."""


@flags("Input")
@dataclass(frozen=True)
class TableReading(TextReading):
    """The flags that settle how a table is taken. Each subclass adds `languages`."""

    layout: LayoutName | None = None
    """A row for each pair or word, or a column or row for each language. By default the header tells."""
    column: str | None = None
    """The column of words."""
    meanings: str | None = None
    """The column of meanings."""
    labels: str | None = None
    """The column of labels or cognate sets. It implies --use-labels."""

    def hints(self) -> TableHints:
        return cast(TableHints, asdict(self))


@flags("Input")
@dataclass(frozen=True)
class PairReading(TableReading):
    languages: tuple[str, str] | None = None
    """Two languages of a file that has more."""


@flags("Input")
@dataclass(frozen=True)
class LanguageReading(TableReading):
    languages: tuple[str] | None = None
    """One language of a file that has more."""


@flags("Input")
@dataclass(frozen=True)
class FamilyReading(TableReading):
    languages: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None
    """Only these languages."""
