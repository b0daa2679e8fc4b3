"""Orthography profiles, in the form that the `segments` package reads."""

from pathlib import Path
from typing import NamedTuple

from wordkin.client.errors import InvalidInput
from wordkin.client.files.entries import Entries
from wordkin.client.files.formats.loading import load_table
from wordkin.client.files.formats.text import FilePath
from wordkin.client.files.tables.columns import Role, name_key
from wordkin.client.files.tables.table import listed

_LISTED_LANGUAGES = 6


class Profiles(NamedTuple):
    by_language: dict[str, dict[str, str]]
    notes: list[str]


def read_profile(path: FilePath, *, encoding: str | None = None) -> dict[str, str]:
    """The sounds of each grapheme: "" for NULL. The anchors `^` and `$` stay in the graphemes."""
    return read_profile_with_notes(path, encoding)[0]


def read_profiles(folder: FilePath, entries: Entries, *, encoding: str | None = None) -> Profiles:
    """The profile of each language, from a folder of tables that bear the languages' names or ids.

    The folder may also be a Lexibank data set, with etc/orthography/<id>.tsv, or etc/orthography.tsv for all.
    """
    root = Path(folder)
    if not root.is_dir():
        raise InvalidInput(f"{root}: this is not a folder of profiles.")
    place = next(path for path in (root / "etc/orthography", root / "orthography", root) if path.is_dir())
    files = {name_key(path.stem): path for path in sorted(place.glob("*.[ct]sv"))}
    shared = [files.get("default"), root / "etc/orthography.tsv", root / "orthography.tsv"]
    default = next((path for path in shared if path and path.is_file()), None)
    table, ids = entries.table, entries.table.named("Language_ID")

    chosen = {}
    for language, row in dict(zip(entries.languages, entries.rows, strict=True)).items():
        keys = map(name_key, [language] if ids is None else [table.rows[row][ids], language])
        if path := next((files[key] for key in keys if key in files), default):
            chosen[language] = path
    if not chosen:
        raise InvalidInput(
            f"{place}: no profile is named after a language, as {entries.languages[0]}.tsv is."
        )
    read = {path: read_profile(path, encoding=encoding) for path in dict.fromkeys(chosen.values())}
    note = f"{root}: profiles for {len(chosen):,} of the languages"
    if others := [language for language in dict.fromkeys(entries.languages) if language not in chosen]:
        note += f"; none for {listed(others, _LISTED_LANGUAGES)}"
    return Profiles({language: read[path] for language, path in chosen.items()}, [note])


def read_profile_with_notes(path: FilePath, encoding: str | None) -> tuple[dict[str, str], list[str]]:
    table = load_table(path, {"encoding": encoding}, encoding_flag="--profile-encoding")
    grapheme_column, sound_column = (next(table.find(role), None) for role in (Role.GRAPHEME, Role.IPA))
    if grapheme_column is None or sound_column is None:
        raise table.lacks("header with the columns Grapheme and IPA")
    profile: dict[str, str] = {}
    for row, cells in enumerate(table.rows):
        grapheme, sounds = cells[grapheme_column], cells[sound_column]
        if not grapheme:
            raise table.error("the grapheme is empty.", row)
        if not sounds and grapheme not in ("^", "$"):
            raise table.error(f"{grapheme!r} has no IPA. Write NULL if it is silent.", row)
        sounds = "" if sounds == "NULL" else sounds
        if profile.setdefault(grapheme, sounds) != sounds:
            raise table.error(f"{grapheme!r} was already given as {profile[grapheme] or 'NULL'!r}.", row)
    summary = f"read as a profile from {table.title(grapheme_column)} to {table.title(sound_column)}"
    return profile, [*table.notes, table.summary(summary, (grapheme_column, sound_column))]
