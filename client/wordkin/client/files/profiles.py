"""Orthography profiles, in the form that the `segments` package reads."""

from wordkin.client.files.formats.loading import load_table
from wordkin.client.files.formats.text import FilePath
from wordkin.client.files.tables.columns import Role


def read_profile(path: FilePath, *, encoding: str | None = None) -> dict[str, str]:
    """The sounds of each grapheme: "" for NULL. The anchors `^` and `$` stay in the graphemes."""
    return read_profile_with_notes(path, encoding)[0]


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
