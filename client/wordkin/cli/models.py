"""The commands that manage saved models."""

from pathlib import Path

from cyclopts import App

from wordkin.cli.flags import Engine, FilePath, Scoring, TextReading
from wordkin.cli.learning import announce
from wordkin.cli.output import Output
from wordkin.cli.patterns import family_columns
from wordkin.cli.streams import tell
from wordkin.client import FamilyModel, InvalidInput
from wordkin.client.files.correspondences import correspondence_columns, read_correspondences
from wordkin.client.files.formats.text import open_bytes, uncompressed_name
from wordkin.client.files.output.destinations import open_output
from wordkin.client.results import Correspondence, columns
from wordkin.v1.limits import MODEL_BYTES

app = App("models", "List, show, export, import and delete saved models.")
TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx", ".txt")
READABLE_SUFFIXES = (*TABLE_SUFFIXES, ".xls", ".ods")


@app.command(name="list")
def list_models(*, output: Output = Output(), engine: Engine = Engine()) -> None:
    """List the saved models."""
    models = engine.client().list_models()
    kinds = ["" if one.error else "family" if isinstance(one, FamilyModel) else "pair" for one in models]
    output.write(columns(models, ("name", "method", "digest", "error")) | {"kind": kinds})


@app.command
def show(
    name: str, /, *, conditions: bool = False, output: Output = Output(), engine: Engine = Engine()
) -> None:
    """Show a model's correspondences, as a table that can be edited and imported; or a family's patterns.

    Args:
        name: The model's name or digest.
        conditions: Of a family, the environments that decide between reflexes.
    """
    model = engine.client().get_model(name)
    if conditions and not isinstance(model, FamilyModel):
        raise InvalidInput("--conditions needs the model of a family, from induce --sets.")
    tell(
        f"{model.digest}: "
        + ", ".join(f"{key} {value}" for key, value in model.options.items() if "profile" not in key)
    )
    if isinstance(model, FamilyModel):
        output.write(family_columns(model, "conditions" if conditions else "patterns"))
    else:
        output.write(correspondence_columns(model))


@app.command
def export(name: str, output: Path | None = None, *, engine: Engine = Engine()) -> None:
    """Write a model's file, or its table of correspondences if the output is a .tsv, .csv or .xlsx file."""
    if output and uncompressed_name(output).suffix.lower() in TABLE_SUFFIXES:
        return show(name, output=Output(output=output), engine=engine)
    content = engine.client().export_model(name)
    with open_output(output) as stream:
        stream.write(content)


@app.command(name="import")
def import_model(
    file: FilePath,
    /,
    *,
    save_as: str | None = None,
    reading: TextReading = TextReading(),
    scoring: Scoring = Scoring(),
    engine: Engine = Engine(),
) -> None:
    """Save a model's file, or a table of correspondences with SOURCE and TARGET columns.

    Args:
        file: A .tsv, .csv or .xlsx table, or else a model's file; - reads that from standard input.
        save_as: The model's name; by default the file's.
    """
    name = uncompressed_name(file)
    content: list[Correspondence] | bytes
    if name.suffix.lower() in READABLE_SUFFIXES:
        content, notes = read_correspondences(file, encoding=reading.encoding)
        tell(*notes)
    else:
        with open_bytes(file) as stream:
            content = stream.read(MODEL_BYTES + 1)  # Enough for the engine to refuse a larger one.
    announce(engine.client().import_model(content, save_as=save_as or name.stem, **scoring.options()))


@app.command
def delete(name: str, /, *, engine: Engine = Engine()) -> None:
    """Delete a saved model."""
    engine.client().delete_model(name)
