"""Cognate sets as the user's own table, as CLDF, and as a NEXUS matrix."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wordkin.client.errors import InvalidInput
from wordkin.client.files.entries import Entries
from wordkin.client.results import CognateSets

COLUMN = "WORDKINID"


def _free(name: str, taken: Sequence[str]) -> str:
    used = {one.upper() for one in taken}
    return next(
        one for one in (name, *(f"{name}{n}" for n in range(2, len(taken) + 3))) if one.upper() not in used
    )


def table_columns(entries: Entries, sets: CognateSets, confidence: bool = False) -> dict[str, Any]:
    """The user's table with a column for the sets: 0 for a row with no word, and one for each synonym."""
    table, count = entries.table, len(entries.rows)
    more = {COLUMN: list(map(str, sets.set_ids.tolist()))}
    if confidence:
        more["CONFIDENCE"] = [f"{value:.4f}" for value in sets.confidences.tolist()]
    if len(set(zip(entries.rows, entries.languages, strict=True))) > len(set(entries.rows)):
        # A column for each language has no place for them, so it becomes a row for each word.
        return {
            "ID": range(1, count + 1),
            "DOCULECT": sets.languages,
            "CONCEPT": sets.meanings,
            "FORM": entries.forms,
            **more,
        }
    words: list[list[int]] = [[] for _ in table.rows]
    for word, row in enumerate(entries.rows):
        words[row].append(word)
    columns: dict[str, Any] = {}
    for at, name in enumerate(table.header):
        columns[_free(name, list(columns))] = table.cells(at)
    for name, values in more.items():
        columns[_free(name, list(columns))] = [" ".join(values[word] for word in own) or "0" for own in words]
    return columns


def write_cldf(entries: Entries, sets: CognateSets, folder: Path) -> None:
    """A Wordlist with a CognateTable, in a new or empty folder."""
    from pycldf import Wordlist

    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InvalidInput(f"{folder}: is not an empty folder, and nothing is written over.")
    languages, meanings = (
        {name: str(at) for at, name in enumerate(dict.fromkeys(names), 1)}
        for names in (sets.languages, sets.meanings)
    )
    rows = list(enumerate(zip(entries.words, entries.forms, sets.languages, sets.meanings, strict=True), 1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        dataset = Wordlist.in_dir(folder)
        for component in ("LanguageTable", "ParameterTable", "CognateTable"):
            dataset.add_component(component)
        dataset.add_columns(
            "CognateTable", "Cognate_Detection_Method", {"name": "Confidence", "datatype": "float"}
        )
        dataset.write(
            LanguageTable=[{"ID": number, "Name": name} for name, number in languages.items()],
            ParameterTable=[{"ID": number, "Name": name} for name, number in meanings.items()],
            FormTable=[
                {
                    "ID": at,
                    "Language_ID": languages[language],
                    "Parameter_ID": meanings[meaning],
                    "Form": form,
                    "Segments": [] if isinstance(word, str) else word,
                }
                for at, (word, form, language, meaning) in rows
            ],
            CognateTable=[
                {
                    "ID": at,
                    "Form_ID": at,
                    "Cognateset_ID": number,
                    "Cognate_Detection_Method": sets.signature,
                    "Confidence": round(confidence, 4),
                }
                for at, (number, confidence) in enumerate(
                    zip(sets.set_ids.tolist(), sets.confidences.tolist(), strict=True), 1
                )
            ],
        )
    except OSError as error:
        raise InvalidInput(f"{folder}: cannot be written: {error.strerror or error}.") from error


def nexus_lines(sets: CognateSets) -> list[str]:
    """A character for each set: 1 if a language has a word in it, 0 if not, ? if it lacks the meaning."""
    have: defaultdict[str, set[tuple[str, int]]] = defaultdict(set)
    for language, meaning, number in zip(sets.languages, sets.meanings, sets.set_ids.tolist(), strict=True):
        have[language].add((meaning, number))
    characters = sorted(set().union(*have.values()), key=lambda character: character[::-1])

    def quoted(name: str) -> str:
        return "'" + " ".join(name.split()).replace("'", "''") + "'"

    def states(own: set[tuple[str, int]]) -> str:
        meanings = {meaning for meaning, _ in own}
        return "".join("1" if one in own else "0" if one[0] in meanings else "?" for one in characters)

    labels = (
        f"    {at} {quoted(f'{meaning} {number}')}" for at, (meaning, number) in enumerate(characters, 1)
    )
    return [
        "#NEXUS",
        "BEGIN DATA;",
        f"  DIMENSIONS NTAX={len(have)} NCHAR={len(characters)};",
        '  FORMAT DATATYPE=STANDARD SYMBOLS="01" MISSING=? GAP=-;',
        "  CHARSTATELABELS",
        ",\n".join(labels) + ";",
        "  MATRIX",
        *(f"    {quoted(language)} {states(own)}" for language, own in have.items()),
        "  ;",
        "END;",
    ]
