"""Cognate sets as a CLDF Wordlist: the user's own data set if there is one, or else a new one."""

import csv
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wordkin.client.errors import InvalidInput
from wordkin.client.files.entries import Entries
from wordkin.client.files.output.datasets import copy_dataset
from wordkin.client.files.output.destinations import new_folder
from wordkin.client.files.output.names import Names
from wordkin.client.files.tables.formulas import guard
from wordkin.client.files.tables.table import Table
from wordkin.client.results import CognateSets

_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
_METADATA = "Wordlist-metadata.json"
# What a forms.csv must have to be a data set without metadata.
_FORM_COLUMNS = {
    "ID": "id",
    "Language_ID": "languageReference",
    "Parameter_ID": "parameterReference",
    "Form": "form",
}
# Terms from before CLDF 1.0, which its validator refuses.
_RENAMED_TERMS = {"lexicalUnit": "form", "soundSequence": "segments"}


def write_cldf(entries: Entries, sets: CognateSets, folder: Path, whole_folder: bool = False) -> list[str]:
    """Write into a new or empty folder, and give notes for the user.

    `whole_folder` says that all files beside the metadata of the input belong to its data set.
    """
    table = entries.table
    with new_folder(folder) as draft:
        outside: list[Path] = []
        if table.cldf:
            source = table.cldf.metadata
            outside = copy_dataset(source, draft, _local_media(source), whole_folder)
            metadata, form_ids = draft / source.name, [table.cldf.form_ids[row] for row in entries.rows]
        elif _is_bare_dataset(table):
            outside = copy_dataset(Path(table.name), draft, (), whole_folder)
            metadata = _describe_forms(table.header, draft)
            form_ids = [table.rows[row][table.header.index("ID")] for row in entries.rows]
        else:
            form_ids = [str(number) for number in range(1, len(entries.words) + 1)]
            metadata = _write_forms(entries, sets, form_ids, draft)
        notes = _add_cognates(metadata, form_ids, sets)
    return notes + [f"{file}: not copied, as it lies outside the folder of the data set." for file in outside]


def _local_media(metadata: Path) -> list[str]:
    from pycldf import Dataset

    dataset = Dataset.from_metadata(metadata)
    if not (column := dataset.get(("MediaTable", "downloadUrl"))):
        return []
    try:
        urls = [column.write(row[column.header]) for row in dataset["MediaTable"]]
    except (OSError, ValueError) as error:
        raise InvalidInput(f"{metadata}: its MediaTable cannot be read: {error}") from error
    return [url for url in urls if url.startswith("file:") or ":" not in url]


def _is_bare_dataset(table: Table) -> bool:
    """Whether a table is a forms.csv as CLDF prescribes it: in UTF-8, with commas, its header first."""
    path = Path(table.name)
    if path.name != "forms.csv" or not path.is_file() or not _FORM_COLUMNS.keys() <= set(table.header):
        return False
    try:
        first_line = path.read_text(encoding="utf-8-sig").partition("\n")[0]
    except UnicodeDecodeError:
        return False
    return next(csv.reader([first_line])) == table.header


def _column(name: str, term: str | None = None, **more: object) -> dict[str, object]:
    return {"name": name, **({"propertyUrl": _TERMS + term} if term else {}), **more}


def _describe_forms(header: Sequence[str], folder: Path) -> Path:
    columns = [
        _column(name, "segments", separator=" ")
        if name == "Segments"
        else _column(name, _FORM_COLUMNS.get(name))
        for name in header
    ]
    forms = {
        "url": "forms.csv",
        "dc:conformsTo": _TERMS + "FormTable",
        "tableSchema": {"columns": columns, "primaryKey": ["ID"]},
    }
    description = {
        "@context": "http://www.w3.org/ns/csvw",
        "dc:conformsTo": _TERMS + "Wordlist",
        "dialect": {"commentPrefix": None},
        "tables": [forms],
    }
    _save(description, metadata := folder / _METADATA)
    return metadata


def _write_forms(entries: Entries, sets: CognateSets, form_ids: Sequence[str], folder: Path) -> Path:
    from pycldf import Wordlist

    def text(cell: str) -> str:
        return guard(cell, "\t")  # Programs read these files, so affixes stay as they are.

    languages, meanings = (
        {name: str(at) for at, name in enumerate(dict.fromkeys(names), 1)}
        for names in (sets.languages, sets.meanings)
    )
    ipa = entries.transcriptions().get("IPA")
    rows = zip(form_ids, entries.words, entries.forms, sets.languages, sets.meanings, strict=True)
    dataset = Wordlist.in_dir(folder)
    for component in ("LanguageTable", "ParameterTable"):
        dataset.add_component(component)
    if ipa:
        dataset.add_columns("FormTable", "IPA")
    dataset.write(
        LanguageTable=[{"ID": number, "Name": text(name)} for name, number in languages.items()],
        ParameterTable=[{"ID": number, "Name": text(name)} for name, number in meanings.items()],
        FormTable=[
            {
                "ID": form_id,
                "Language_ID": languages[language],
                "Parameter_ID": meanings[meaning],
                "Form": text(form),
                "Segments": [] if isinstance(word, str) else text(" ".join(word)).split(" "),
                **({"IPA": text(ipa[at])} if ipa else {}),
            }
            for at, (form_id, word, form, language, meaning) in enumerate(rows)
        ],
    )
    return folder / _METADATA


def _add_cognates(metadata: Path, form_ids: Sequence[str], sets: CognateSets) -> list[str]:
    """Add a table of the sets. Only the metadata changes, as JSON, so that all it says is kept."""
    from pycldf import Dataset

    dataset = Dataset.from_metadata(metadata)
    # In one table with the authors' judgements, every form would be in two sets for those who read it.
    has_judgements = "CognateTable" in dataset or "CognatesetTable" in dataset
    stems = Names()
    for path in metadata.parent.iterdir():
        stems.claim(path.name.partition(".")[0])
    file = metadata.with_name(stems.claim("wordkin-cognates" if has_judgements else "cognates") + ".csv")
    table = _describe_cognates(dataset, file.name, is_component=not has_judgements)

    # The synonyms in one form's cell may have fallen into the same set.
    judgements = dict(
        zip(zip(form_ids, sets.set_ids.tolist(), strict=True), sets.confidences.tolist(), strict=True)
    )
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(column["name"] for column in table["tableSchema"]["columns"])
        writer.writerows(
            (number, form_id, set_id, sets.signature, round(confidence, 4))
            for number, ((form_id, set_id), confidence) in enumerate(judgements.items(), 1)
        )
    text = metadata.read_text(encoding="utf-8-sig")
    for old, new in _RENAMED_TERMS.items():
        text = text.replace(f'{_TERMS}{old}"', f'{_TERMS}{new}"')
    description = json.loads(text)
    description["tables"].append(table | {"dc:extent": len(judgements)})
    _save(description, metadata)
    if has_judgements:
        return [f"The data set's own cognate judgements are kept. The new sets are in {file.name}."]
    return []


def _describe_cognates(dataset: Any, url: str, is_component: bool) -> dict[str, Any]:
    if not (form_id := dataset.get(("FormTable", "id")) or dataset.get(("FormTable", "ID"))):
        raise InvalidInput(f"{dataset.filename}: its forms have no ids, so no cognates can refer to them.")
    columns = [
        _column("ID", "id", required=True),
        _column(
            "Form_ID",
            "formReference",
            required=True,
            datatype=form_id.datatype.base if form_id.datatype else "string",
        ),
        # Beside a CognatesetTable, the term would claim that these are its sets.
        _column("Cognateset_ID", "cognatesetReference" if is_component else None, required=True),
        _column("Cognate_Detection_Method"),
        _column("Confidence", datatype="float"),
    ]
    forms = {"resource": str(dataset["FormTable"].url), "columnReference": [form_id.header]}
    return {
        "url": url,
        **({"dc:conformsTo": _TERMS + "CognateTable"} if is_component else {}),
        "dc:description": "Cognate sets found by Wordkin.",
        "dialect": {"encoding": "utf-8", "delimiter": ","},  # whatever that of the other tables
        "tableSchema": {
            "columns": columns,
            "primaryKey": ["ID"],
            "foreignKeys": [{"columnReference": ["Form_ID"], "reference": forms}],
        },
    }


def _save(description: object, metadata: Path) -> None:
    metadata.write_text(json.dumps(description, ensure_ascii=False, indent=4) + "\n", encoding="utf-8")
