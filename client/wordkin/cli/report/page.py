"""Writing a page: its data as JSON, and the template, style and script that show it, in one file."""

import base64
import hashlib
from collections.abc import Iterable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
from numpy.typing import ArrayLike

from wordkin.client.files.output.destinations import open_output
from wordkin.client.results import Result

_SHARED_SCRIPTS = "elements", "words", "charts", "listing"


def write_page(path: Path, name: str, result: Result, data: Mapping[str, Any], **context: object) -> None:
    """`pages/NAME.html` gets the `context` and the `data`, and `pages/NAME.js` gets the `data`."""
    folder = files(__package__) / "pages"
    script = "\n".join((folder / f"{one}.js").read_text("utf-8") for one in (*_SHARED_SCRIPTS, name, "views"))
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "pages"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": ",:"}
    environment.filters["counted"] = counted
    page = environment.get_template(f"{name}.html").render(
        result=result,
        data=data,
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        **context,
    )
    with open_output(path) as stream:
        stream.write(page.encode())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def rounded(numbers: ArrayLike, decimals: int = 4) -> Any:
    """Nested lists for JSON, with None where there is no finite number."""
    array = np.asarray(numbers, np.float64)
    return np.where(np.isfinite(array), array.round(decimals), np.array(None)).tolist()


def records(**columns: Iterable[object] | None) -> dict[str, list[object]]:
    """Columns that the script turns into an object for each row. As columns, they name each field once."""
    return {name: list(column) for name, column in columns.items() if column is not None}
