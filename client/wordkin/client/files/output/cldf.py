"""Cognate sets as a CLDF Wordlist."""

from pathlib import Path

from wordkin.client.errors import InvalidInput
from wordkin.client.files.entries import Entries
from wordkin.client.results import CognateSets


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
