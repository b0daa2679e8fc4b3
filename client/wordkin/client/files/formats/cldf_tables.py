"""The columns and cells of a CLDF data set, by their terms."""

from typing import Any

from wordkin.client.files.tables.formulas import unguard
from wordkin.client.files.tables.judgements import BOUNDARY

# The name that CLDF gives each column, which also finds one that has an older term, or none.
USUAL_NAMES = {
    "id": "ID",
    "languageReference": "Language_ID",
    "parameterReference": "Parameter_ID",
    "form": "Form",
    "segments": "Segments",
    "cognatesetReference": "Cognateset_ID",
    "formReference": "Form_ID",
    "segmentSlice": "Segment_Slice",
    "alignment": "Alignment",
    "targetFormReference": "Target_Form_ID",
    "sourceFormReference": "Source_Form_ID",
}
# The names of Wordkin's tables in a data set that has its authors' own. A rerun adds a number.
OUR_COGNATES, OUR_BORROWINGS = "wordkin-cognates", "wordkin-borrowings"


def last_table(dataset: Any, stem: str) -> str | None:
    return next((url for table in reversed(dataset.tables) if (url := str(table.url)).startswith(stem)), None)


def find_column(dataset: Any, component: str, term: str) -> Any:
    return dataset.get((component, term)) or dataset.get((component, USUAL_NAMES[term]))


def values(record: dict[str, Any], column: Any) -> list[str]:
    """The text of a cell, or of each item if its column holds lists."""
    value = record.get(column.header) if column else None
    if isinstance(value, list):
        return [str(item).strip() for item in value if item is not None]
    return [] if value is None else [str(value).strip()]


def text(record: dict[str, Any], column: Any) -> str:
    """A cell on one line. Some data sets hold segments as a list of morphemes."""
    separator = f" {BOUNDARY} " if column and BOUNDARY in (column.separator or "") else " "
    return unguard(separator.join(values(record, column)), "\t")
