"""Findings as a CLDF Wordlist: the user's own data set if there is one, or else a new one."""

import csv
from collections.abc import Sequence
from pathlib import Path

from wordkin.client.errors import InvalidInput
from wordkin.client.family_results import CognateSets
from wordkin.client.files.entries import Entries
from wordkin.client.files.output import cldf_findings
from wordkin.client.files.output.cldf_tables import TERMS, column, load, save
from wordkin.client.files.output.datasets import copy_dataset
from wordkin.client.files.output.destinations import new_folder
from wordkin.client.files.output.findings import NOTHING_MORE, Findings, new_predictions
from wordkin.client.files.tables.formulas import guard
from wordkin.client.files.tables.table import Table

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


def write_cldf(
    entries: Entries,
    sets: CognateSets | None,
    folder: Path,
    whole_folder: bool = False,
    findings: Findings = NOTHING_MORE,
) -> list[str]:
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
            metadata = _write_forms(entries, form_ids, draft)
        _rename_terms(metadata)
        notes = _add_findings(metadata, form_ids, entries, sets, findings)
    return notes + [f"{file}: not copied, as it lies outside the folder of the data set." for file in outside]


def _add_findings(
    metadata: Path, form_ids: Sequence[str], entries: Entries, sets: CognateSets | None, findings: Findings
) -> list[str]:
    notes, origin = [], entries.table.cldf
    is_found = sets is not None or findings.morpheme_ids is not None
    if not is_found and findings.alignments and origin and origin.sets:
        cldf_findings.fill_alignments(metadata, form_ids, findings, ours="WORDKINID" in entries.table.header)
    elif is_found or findings.alignments:
        notes += cldf_findings.add_cognates(metadata, form_ids, entries, sets, findings)
    if findings.loans:
        notes += cldf_findings.add_loans(metadata, form_ids, findings.loans)
    if predictions := new_predictions(entries, findings):
        cldf_findings.add_predictions(metadata, form_ids, entries, predictions)
    return notes


def _local_media(metadata: Path) -> list[str]:
    dataset = load(metadata)
    if not (link := dataset.get(("MediaTable", "downloadUrl"))):
        return []
    try:
        urls = [link.write(row[link.header]) for row in dataset["MediaTable"]]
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


def _describe_forms(header: Sequence[str], folder: Path) -> Path:
    columns = [
        column(name, "segments", separator=" ")
        if name == "Segments"
        else column(name, _FORM_COLUMNS.get(name))
        for name in header
    ]
    forms = {
        "url": "forms.csv",
        "dc:conformsTo": TERMS + "FormTable",
        "tableSchema": {"columns": columns, "primaryKey": ["ID"]},
    }
    description = {
        "@context": "http://www.w3.org/ns/csvw",
        "dc:conformsTo": TERMS + "Wordlist",
        "dialect": {"commentPrefix": None},
        "tables": [forms],
    }
    save(description, metadata := folder / _METADATA)
    return metadata


def _write_forms(entries: Entries, form_ids: Sequence[str], folder: Path) -> Path:
    from pycldf import Wordlist

    def text(cell: str) -> str:
        return guard(cell, "\t")  # Programs read these files, so affixes stay as they are.

    senses = entries.meanings or [""] * len(form_ids)
    languages, meanings = (
        {name: str(at) for at, name in enumerate(dict.fromkeys(names), 1)}
        for names in (entries.languages, senses)
    )
    ipa = entries.transcriptions().get("IPA")
    rows = zip(form_ids, entries.words, entries.forms, entries.languages, senses, strict=True)
    dataset = Wordlist.in_dir(folder)
    for component in ("LanguageTable", "ParameterTable"):
        dataset.add_component(component)
    if ipa:
        dataset.add_columns("FormTable", "IPA")
    if has_loans := any(entries.loans):
        dataset.add_columns("FormTable", column("Loan", datatype="boolean"))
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
                **({"Loan": entries.loans[at]} if has_loans else {}),
            }
            for at, (form_id, word, form, language, meaning) in enumerate(rows)
        ],
    )
    return folder / _METADATA


def _rename_terms(metadata: Path) -> None:
    text = metadata.read_text(encoding="utf-8-sig")
    for old, new in _RENAMED_TERMS.items():
        text = text.replace(f'{TERMS}{old}"', f'{TERMS}{new}"')
    metadata.write_text(text, encoding="utf-8")
