"""Changes to the tables of a CLDF data set. Its metadata is edited as JSON, so that all it says is kept."""

import csv
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from wordkin.client.errors import InvalidInput
from wordkin.client.files.formats.cldf_tables import USUAL_NAMES, find_column
from wordkin.client.files.output.names import Names

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
Column = dict[str, Any]

_FORM_REFERENCES = [TERMS + term for term in ("formReference", "targetFormReference", "sourceFormReference")]


def column(name: str, term: str | None = None, **more: object) -> Column:
    return {"name": name, **({"propertyUrl": TERMS + term} if term else {}), **more}


def usual_column(term: str, **more: object) -> Column:
    return column(USUAL_NAMES[term], term, **more)


def load(metadata: Path) -> Any:
    from pycldf import Dataset

    return Dataset.from_metadata(metadata)


def save(description: object, metadata: Path) -> None:
    metadata.write_text(json.dumps(description, ensure_ascii=False, indent=4) + "\n", encoding="utf-8")


def form_key(dataset: Any) -> Any:
    if not (key := find_column(dataset, "FormTable", "id")):
        raise InvalidInput(f"{dataset.filename}: its forms have no ids, so nothing can refer to them.")
    return key


def add_table(
    metadata: Path,
    stem: str,
    columns: list[Column],
    rows: Sequence[Sequence[object]],
    about: Mapping[str, str],
) -> str:
    """Add a table of numbered rows that refer to forms, and give the name of its file."""
    dataset, stems = load(metadata), Names()
    for path in metadata.parent.iterdir():
        stems.claim(path.name.partition(".")[0])
    file = metadata.with_name(stems.claim(stem) + ".csv")
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["ID", *(one["name"] for one in columns)])
        writer.writerows((number, *row) for number, row in enumerate(rows, 1))

    key = form_key(dataset)
    forms = {"resource": str(dataset["FormTable"].url), "columnReference": [key.header]}
    references = [one for one in columns if one.get("propertyUrl") in _FORM_REFERENCES]
    like_key = {"datatype": key.datatype.base if key.datatype else "string"}
    schema = {
        "columns": [
            usual_column("id", required=True),
            *(x | like_key if x in references else x for x in columns),
        ],
        "primaryKey": ["ID"],
        "foreignKeys": [{"columnReference": [one["name"]], "reference": forms} for one in references],
    }
    dialect = {"encoding": "utf-8", "delimiter": ","}  # whatever that of the other tables
    description = json.loads(metadata.read_bytes())
    table = {"url": file.name, **about, "dialect": dialect, "tableSchema": schema, "dc:extent": len(rows)}
    description["tables"].append(table)
    save(description, metadata)
    return file.name


def rewrite_table(
    metadata: Path, component: str, wanted: Iterable[Column], rows: list[dict[str, Any]]
) -> None:
    """Replace the rows of a table, which gains those of the `wanted` columns that it lacks."""
    url, description = str(load(metadata)[component].url), json.loads(metadata.read_bytes())
    table = next(one for one in description["tables"] if one["url"] == url)
    columns = table["tableSchema"]["columns"]
    end = sum(not one.get("virtual") for one in columns)  # Virtual columns must come last.
    columns[end:end] = [one for one in wanted if all(one["name"] != own.get("name") for own in columns)]
    if "dc:extent" in table:
        table["dc:extent"] = len(rows)
    save(description, metadata)
    load(metadata)[component].write(rows)
    (metadata.parent / f"{url}.zip").unlink(missing_ok=True)
