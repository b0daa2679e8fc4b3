"""A CLDF Wordlist as one table, with a row for each form and concept."""

import csv
import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit
from zipfile import BadZipFile

from wordkin.client.errors import InvalidInput
from wordkin.client.files.tables.cells import parse_sets
from wordkin.client.files.tables.columns import column_key
from wordkin.client.files.tables.formulas import unguard
from wordkin.client.files.tables.table import CldfOrigin, Table

_FAULTS = (OSError, ValueError, LookupError, TypeError, AttributeError, csv.Error, BadZipFile)
# The name that CLDF gives each column, which also finds one that has an older term, or none.
_USUAL_NAMES = {
    "id": "ID",
    "languageReference": "Language_ID",
    "parameterReference": "Parameter_ID",
    "form": "Form",
    "segments": "Segments",
    "cognatesetReference": "Cognateset_ID",
    "formReference": "Form_ID",
    "segmentSlice": "Segment_Slice",
}
_MORPHEME_BOUNDARY = "+"


class _Judgement(NamedTuple):
    slices: list[tuple[int, int]]
    """The first and last place of each part that it concerns, from 1. None at all means the whole form."""
    name: str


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


def read_cldf(metadata: Path) -> Table:
    from pycldf import Dataset

    try:
        _refuse_outside_links(json.loads(metadata.read_bytes()), metadata.parent)
        dataset = Dataset.from_metadata(metadata)
        if "FormTable" not in dataset:
            raise ValueError("it has no FormTable")
        return _join_tables(dataset, metadata)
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


def _column(dataset: Any, component: str, term: str) -> Any:
    return dataset.get((component, term)) or dataset.get((component, _USUAL_NAMES[term]))


def _join_tables(dataset: Any, metadata: Path) -> Table:
    """The columns of the forms, after what the other tables say of them, under the names LingPy uses."""
    table = dataset["FormTable"]
    key, language, concept, form, segments = (
        _column(dataset, "FormTable", term)
        for term in ("id", "languageReference", "parameterReference", "form", "segments")
    )
    records, lines = [], []
    for _, line, record in table.iterdicts(with_metadata=True):
        for one in _values(record, concept) or [""]:
            records.append(record | {concept.header: one} if concept and concept.separator else record)
            lines.append(line)

    def cells(column: Any) -> list[str]:
        if column is None:
            return [""] * len(records)
        separator = f" {_MORPHEME_BOUNDARY} " if _MORPHEME_BOUNDARY in (column.separator or "") else " "
        return [unguard(separator.join(_values(record, column)), "\t") for record in records]

    languages, concepts = _names(dataset, "LanguageTable"), _names(dataset, "ParameterTable")
    columns = {
        "DOCULECT": [languages.get(one, one) for one in cells(language)],
        "CONCEPT": [concepts.get(one, one) for one in cells(concept)],
        "FORM": cells(form),
    }
    if segments:
        columns["SEGMENTS"] = cells(segments)
    ids, sets = cells(key), None
    if judgements := _judgements(dataset):
        forms = [(judgements[one], text.split()) for one, text in zip(ids, cells(segments), strict=True)]
        sets = _whole_word_sets(forms)
        columns["COGID"] = [" ".join(map(_as_cogid, sorted(own))) for own in sets]
    taken = set(map(column_key, columns))
    for column in table.tableSchema.columns:
        if column is not form and column is not segments:
            clashes = column_key(column.header) in taken
            columns[f"ORIGINAL_{column.header}" if clashes else column.header] = cells(column)
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    name = str(metadata.parent / str(table.url))
    return Table(name, list(columns), rows, lines, [], cldf=CldfOrigin(metadata, ids, sets))


def _values(record: dict[str, Any], column: Any) -> list[str]:
    """The text of a cell, or of each item if its column holds lists."""
    value = record.get(column.header) if column else None
    if isinstance(value, list):
        return [str(item).strip() for item in value if item is not None]
    return [] if value is None else [str(value).strip()]


def _names(dataset: Any, component: str) -> dict[str, str]:
    """The name of each language or concept by its id. Those that share a name are left to go by their ids."""
    if component not in dataset or (component, "name") not in dataset:
        return {}
    names = {str(row["id"]): row["name"] for row in dataset.iter_rows(component, "id", "name")}
    uses = Counter(names.values())
    return {key: unguard(str(name), "\t") for key, name in names.items() if name and uses[name] == 1}


def _judgements(dataset: Any) -> dict[str, list[_Judgement]]:
    """By the id of the form, from the CognateTable, or else from the forms' own column of sets."""
    component, term = ("CognateTable", "formReference") if "CognateTable" in dataset else ("FormTable", "id")
    form, sets, slices = (
        _column(dataset, component, x) for x in (term, "cognatesetReference", "segmentSlice")
    )
    found = defaultdict(list)
    for record in dataset[component] if sets else ():
        ends = (part.split(":") for part in " ".join(_values(record, slices)).split())
        parts = [(int(numbers[0]), int(numbers[-1])) for numbers in ends]
        for name in _values(record, sets):
            found["".join(_values(record, form))].append(_Judgement(parts, name))
    return found


def _whole_word_sets(forms: list[tuple[list[_Judgement], list[str]]]) -> list[frozenset[str]]:
    """The sets of each form, from its judgements and its segments.

    A judgement of a slice says nothing of the whole word, unless such judgements cover all of it. The word
    is then in a set such as `1+2`, with the words that have the same sets in that order.
    """
    # The specification counts segments, but Lexibank counts morphemes. A number past the last one tells.
    counts_segments = any(
        last > segments.count(_MORPHEME_BOUNDARY) + 1
        for judgements, segments in forms
        for judgement in judgements
        for _, last in judgement.slices
    )
    sets = []
    for judgements, segments in forms:
        names = {judgement.name for judgement in judgements if not judgement.slices}
        if judgements and segments and not names:
            places: Iterable[int] = range(1, segments.count(_MORPHEME_BOUNDARY) + 2)
            if counts_segments:
                places = (place for place, one in enumerate(segments, 1) if one != _MORPHEME_BOUNDARY)
            slices = [one for judgement in judgements for one in judgement.slices]
            if all(any(first <= place <= last for first, last in slices) for place in places):
                names = {_MORPHEME_BOUNDARY.join(judgement.name for judgement in sorted(judgements))}
        sets.append(frozenset(names))
    return sets


def _as_cogid(name: str) -> str:
    """A set's id as a COGID cell that reads back as that set alone, which 007, 0, na and `a b` do not."""
    with suppress(ValueError):
        if parse_sets(name) == {name}:
            return name
    return f"set-{quote(name)}"
