"""A CLDF Wordlist as one table, with a row for each form."""

import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from wordkin.client.errors import InvalidInput
from wordkin.client.files.columns import column_key
from wordkin.client.files.table import CldfOrigin, Table


def find_metadata(folder: Path) -> Path:
    """The file that describes a data set, or its table of forms if it has no description."""
    for pattern in ("*metadata.json", "cldf/*metadata.json", "forms.csv", "cldf/forms.csv"):
        # A plain metadata.json describes the repository around a data set.
        found = sorted(path for path in folder.glob(pattern) if path.name != "metadata.json")
        if len(found) > 1:
            raise InvalidInput(f"{folder}: name one of its data sets: {', '.join(map(str, found))}.")
        if found:
            return found[0]
    raise InvalidInput(f"{folder}: this folder has no CLDF metadata file and no forms.csv.")


def read_cldf(metadata: Path) -> Table:
    from pycldf import Dataset

    try:
        metadata.stat()  # Given a missing file, pycldf would make up an empty data set.
        dataset = Dataset.from_metadata(metadata)
        if "FormTable" not in dataset:
            raise ValueError("it has no FormTable")
        return _join_tables(dataset, metadata)
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise InvalidInput(f"{metadata}: cannot be read as a CLDF Wordlist: {error}") from error


def _join_tables(dataset: Any, metadata: Path) -> Table:
    """The columns of the forms, after what the other tables say of them, under the names LingPy uses."""
    table, terms = dataset["FormTable"], dataset.column_names.forms
    forms = list(table)
    languages, concepts = _names(dataset, "LanguageTable"), _names(dataset, "ParameterTable")

    def cells(column: str) -> list[str]:
        return [_as_text(form.get(column)) for form in forms]

    columns = {
        "DOCULECT": [languages.get(key, key) for key in cells(terms.languageReference)],
        "CONCEPT": [concepts.get(key, key) for key in cells(terms.parameterReference)],
        "FORM": cells(terms.form),
    }
    if terms.segments:
        columns["SEGMENTS"] = cells(terms.segments)
    if sets := _cognate_sets(dataset):
        columns["COGID"] = [" ".join(sets[key]) for key in cells(terms.id)]
    taken = set(map(column_key, columns))
    for column in table.tableSchema.columns:
        if column_key(column.header) not in taken:
            columns[column.header] = cells(column.header)
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    name, origin = str(metadata.parent / str(table.url)), CldfOrigin(metadata, cells(terms.id))
    return Table(name, list(columns), rows, [*range(2, len(rows) + 2)], [], cldf=origin)


def _names(dataset: Any, component: str) -> dict[str, str]:
    """The name of each language or concept by its id. Those that share a name are left to go by their ids."""
    if component not in dataset or (component, "name") not in dataset:
        return {}
    names = {str(row["id"]): row["name"] for row in dataset.iter_rows(component, "id", "name")}
    uses = Counter(names.values())
    return {key: name for key, name in names.items() if name and uses[name] == 1}


def _cognate_sets(dataset: Any) -> dict[str, list[str]]:
    sets = defaultdict(list)
    if "CognateTable" in dataset:
        for row in dataset.iter_rows("CognateTable", "formReference", "cognatesetReference"):
            # In a COGID cell, separators part one set from the next and 0 is no set. Not so in CLDF.
            key = re.sub(r"[\s,;]", "_", _as_text(row["cognatesetReference"]))
            sets[str(row["formReference"])].append("set-0" if key == "0" else key)
    return sets


def _as_text(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_as_text, value))
    return "" if value is None else str(value).strip()
