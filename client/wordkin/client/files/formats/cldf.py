"""A CLDF Wordlist as one table, with a row for each form and concept."""

import csv
import json
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit
from zipfile import BadZipFile

from wordkin.client.errors import InvalidInput
from wordkin.client.files.formats.cldf_cognates import JudgedForm, read_judged_forms
from wordkin.client.files.formats.cldf_tables import (
    OUR_BORROWINGS,
    OUR_COGNATES,
    find_column,
    last_table,
    text,
    values,
)
from wordkin.client.files.tables.cells import parse_sets
from wordkin.client.files.tables.columns import column_key
from wordkin.client.files.tables.formulas import unguard
from wordkin.client.files.tables.judgements import NO_SET
from wordkin.client.files.tables.table import CldfOrigin, Table

_FAULTS = (OSError, ValueError, LookupError, TypeError, AttributeError, csv.Error, BadZipFile)


def find_metadata(folder: Path) -> Path:
    """The file that describes a data set, or its table of forms if it has no description."""
    for pattern in ("*metadata.json", "cldf/*metadata.json", "forms.csv", "cldf/forms.csv"):
        found = sorted(filter(_is_about_tables, folder.glob(pattern)))
        if len(found) > 1:
            raise InvalidInput(f"{folder}: name one of its data sets: {', '.join(map(str, found))}.")
        if found:
            return found[0]
    raise InvalidInput(f"{folder}: this folder has no CLDF metadata file and no forms.csv.")


def _is_about_tables(path: Path) -> bool:
    """A plain metadata.json mostly describes the repository around a data set."""
    if path.name != "metadata.json":
        return True
    with suppress(*_FAULTS):
        return "tables" in json.loads(path.read_bytes())
    return False


def read_cldf(metadata: Path, with_ours: bool = False) -> Table:
    """`with_ours` adds the tables that Wordkin wrote beside the authors', which may have been corrected."""
    from pycldf import Dataset

    try:
        _refuse_outside_links(json.loads(metadata.read_bytes()), metadata.parent)
        dataset = Dataset.from_metadata(metadata)
        if "FormTable" not in dataset:
            raise ValueError("it has no FormTable")
        return _join_tables(dataset, metadata, with_ours)
    except _FAULTS as error:
        raise InvalidInput(f"{metadata}: cannot be read as a CLDF Wordlist: {error}") from error


def _refuse_outside_links(description: Any, folder: Path) -> None:
    """pycldf would fetch any URL and open any path that the metadata names, some as soon as it loads."""
    if not isinstance(description, dict):
        raise ValueError("it describes no tables")
    for part in (description, *description.get("tables", ())):
        context = part.get("@context")
        for scope in (part, *(context if isinstance(context, list) else [context])):
            if isinstance(scope, dict) and "@base" in scope:
                raise ValueError(f"its @base, {scope['@base']}, would move its tables out of its folder")
        for key in ("tableSchema", "dialect"):
            if isinstance(part.get(key), str):
                raise ValueError(f"its {key} is a link to {part[key]}, and must be written out in the file")
        if (url := part.get("url")) is not None:
            # A table that is missing is looked for in a zip archive of its name.
            files = [(folder / name).resolve() for name in (url, f"{url}.zip")]
            if urlsplit(url).scheme or not all(file.is_relative_to(folder.resolve()) for file in files):
                raise ValueError(f"its table {url} lies outside its folder. Copy the table there")


def _join_tables(dataset: Any, metadata: Path, with_ours: bool) -> Table:
    """The columns of the forms, after what the other tables say of them, under the names LingPy uses."""
    table = dataset["FormTable"]
    key, language, concept, form, segments = (
        find_column(dataset, "FormTable", term)
        for term in ("id", "languageReference", "parameterReference", "form", "segments")
    )
    records, lines = [], []
    for _, line, record in table.iterdicts(with_metadata=True):
        for one in values(record, concept) or [""]:
            records.append(record | {concept.header: one} if concept and concept.separator else record)
            lines.append(line)

    def cells(column: Any) -> list[str]:
        return [text(record, column) for record in records]

    languages, concepts = _names(dataset, "LanguageTable"), _names(dataset, "ParameterTable")
    columns = {
        "DOCULECT": [languages.get(one, one) for one in cells(language)],
        "CONCEPT": [concepts.get(one, one) for one in cells(concept)],
        "FORM": cells(form),
    }
    if segments:
        columns["SEGMENTS"] = cells(segments)
    ids, sets = cells(key), None
    if judged := read_judged_forms(dataset, records):
        sets = [judged[one].sets() for one in ids]
        columns |= _cognate_columns([judged[one] for one in ids])
    ours = with_ours and last_table(dataset, OUR_COGNATES)
    if ours and (judged := read_judged_forms(dataset, records, ours)):
        columns.pop("ALIGNMENT", None)  # Those are of other sets.
        found = _cognate_columns([judged[one] for one in ids])
        columns |= {name.replace("COG", "WORDKIN"): own for name, own in found.items()}
    lists = {"BORROWING": "BorrowingTable", "WORDKINLOAN": with_ours and last_table(dataset, OUR_BORROWINGS)}
    for title, listing in lists.items():
        if listing and (borrowed := _borrowed(dataset, listing)):
            columns[title] = [str(int(one in borrowed)) for one in ids]
    taken = set(map(column_key, columns))
    for column in table.tableSchema.columns:
        if column is not form and column is not segments:
            clashes = column_key(column.header) in taken
            columns[f"ORIGINAL_{column.header}" if clashes else column.header] = cells(column)
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    name = str(metadata.parent / str(table.url))
    return Table(name, list(columns), rows, lines, [], cldf=CldfOrigin(metadata, ids, sets))


def _names(dataset: Any, component: str) -> dict[str, str]:
    """The name of each language or concept by its id. Those that share a name are left to go by their ids."""
    if component not in dataset or (component, "name") not in dataset:
        return {}
    names = {str(row["id"]): row["name"] for row in dataset.iter_rows(component, "id", "name")}
    uses = Counter(names.values())
    return {key: unguard(str(name), "\t") for key, name in names.items() if name and uses[name] == 1}


def _cognate_columns(forms: list[JudgedForm]) -> dict[str, list[str]]:
    columns = {"COGID": [" ".join(map(_as_cogid, sorted(form.sets()))) for form in forms]}
    if any(judgement.slices for form in forms for judgement in form.judgements):
        parts = (form.by_morpheme() for form in forms)
        columns["COGIDS"] = [" ".join(_as_cogid(x.name) if x else NO_SET for x in own) for own in parts]
    if any(judgement.alignment for form in forms for judgement in form.judgements):
        columns["ALIGNMENT"] = [" ".join(form.alignment()) for form in forms]
    return columns


def _borrowed(dataset: Any, table: str) -> set[str]:
    """The ids of the forms that a table lists as loans."""
    if table not in dataset:
        return set()
    target = find_column(dataset, table, "targetFormReference")
    return {text(record, target) for record in dataset[table]}


def _as_cogid(name: str) -> str:
    """A set's id as a COGID cell that reads back as that set alone, which 007, 0, na and `a b` do not."""
    with suppress(ValueError):
        if parse_sets(name) == {name}:
            return name
    return f"set-{quote(name)}"
