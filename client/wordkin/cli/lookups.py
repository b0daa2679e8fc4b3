"""The commands that store vocabularies, and look words up in them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from cyclopts import App, Parameter

from wordkin.cli import flags
from wordkin.cli.flags import Engine, FilePath, LanguageReading, Scoring
from wordkin.cli.output import Output, PairsOutput, progress_bar, tell_oddities
from wordkin.cli.streams import tell
from wordkin.client import InvalidInput, files
from wordkin.client.options import Notation
from wordkin.client.results import columns

app = App("vocabularies", "Save, list and delete the vocabularies of lookups.")
SHOWN_CHARACTERS = 60


@contextmanager
def _quoting(forms: Sequence[str]) -> Iterator[None]:
    """Name a bad word by its text, which can be found in a file, as its index cannot."""
    try:
        yield
    except InvalidInput as error:
        if error.index is None:
            raise
        raise type(error)(f"{error}. The first is at {forms[error.index][:SHOWN_CHARACTERS]!r}.") from None


@app.command
def save(
    name: str,
    file: FilePath,
    /,
    *,
    notation: Notation | None = None,
    profile: Path | None = None,
    profile_encoding: str | None = None,
    reading: LanguageReading = LanguageReading(),
    engine: Engine = Engine(),
) -> None:
    """Store the words of a file, with their glosses if it has any.

    Args:
        name: The vocabulary's name.
        file: One language's words, or - for standard input.
        notation: By default spelling, but ipa for a TOKENS or IPA column.
        profile: An orthography profile for its words.
        profile_encoding: The encoding of a profile that is not in Unicode.
    """
    read = files.read_vocabulary(file, **(reading.hints() | {"notation": notation}))
    tell(*read.notes)
    given: dict[str, Any] = {
        "notation": notation or read.notation,
        "profile": profile and flags.profile(profile, profile_encoding),
    }
    with _quoting(read.forms), progress_bar() as progress:
        stored = engine.client().save_vocabulary(name, read.words, read.glosses, progress=progress, **given)
    tell_oddities(stored)
    tell(f"Saved {stored.size:,} words as {stored.name}.")


@app.command(name="list")
def list_vocabularies(*, output: Output = Output(), engine: Engine = Engine()) -> None:
    """List the stored vocabularies."""
    names = "name", "size", "glossed", "notation", "digest", "error"
    output.write(columns(engine.client().list_vocabularies(), names))


@app.command
def delete(name: str, /, *, engine: Engine = Engine()) -> None:
    """Delete a stored vocabulary."""
    engine.client().delete_vocabulary(name)


def look_up(
    *words: str,
    vocabulary: str,
    file: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    per_source: int = 10,
    min_score: float | None = None,
    min_probability: float | None = None,
    explain: bool = False,
    reading: LanguageReading = LanguageReading(),
    scoring: Scoring = Scoring(),
    output: PairsOutput = PairsOutput(),
    engine: Engine = Engine(),
) -> None:
    """Find the best matches of words in a stored vocabulary, word by word.

    Args:
        words: The words to look up.
        vocabulary: The name that the vocabulary was saved under.
        file: A file of words, with or without glosses, in place of WORDS; - reads standard input.
        per_source: The number of matches for each word.
        min_score: Leave out matches below this score.
        min_probability: Leave out matches below this probability.
        explain: Add each match's alignment and evidence.
    """
    if bool(words) == bool(file):
        raise InvalidInput("Give either the words to look up, or --file.")
    client, read = engine.client(), files.Vocabulary(list(words), list(words), None, "", None, [], None)
    if file:
        hints = scoring.hints(engine)
        hints["notation"] = hints.pop("source_notation") or hints["notation"]
        read = files.read_vocabulary(file, **(reading.hints() | hints))
        tell(*read.notes)
    glosses = read.glosses
    if glosses and not all(one.glossed for one in client.list_vocabularies() if one.name == vocabulary):
        tell("The vocabulary has no glosses, so those of the words are not used.")
        glosses = None
    with _quoting(read.forms), progress_bar() as progress:
        found = client.look_up(
            read.words,
            vocabulary,
            glosses,
            per_source=per_source,
            min_score=min_score,
            min_probability=min_probability,
            explain=explain,
            progress=progress,
            **scoring.options(read.notation),
        )
    tell_oddities(found)
    shown = {at: word if isinstance(word, str) else " ".join(word) for at, word in found.targets.items()}
    found = replace(found, sources=read.forms, targets=shown)
    if not output.export(found):
        table, order = found.to_dict(), found.source_indices.argsort(kind="stable").tolist()
        del table["source_index"], table["target_index"]
        output.write({name: [column[at] for at in order] for name, column in table.items()})
