"""The commands that align documents."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from wordkin.cli.cluster import cluster
from wordkin.cli.flags import Engine, FilePath, TextReading, Transcription, flags
from wordkin.cli.output import Destination, Format, progress_bar, tell_oddities
from wordkin.cli.sieve import USUAL_LEAST, check_probability, sieve
from wordkin.cli.streams import tell
from wordkin.client import InvalidInput, SentenceAlignment
from wordkin.client.files import corpora, exports

_TEXT_FORMATS = "tmx", "table", "tsv", "csv", "json", "xlsx"
_UNKNOWN_LANGUAGES = "und-x-source", "und-x-target"
_NAMED_DOCUMENTS = 5


@flags("Input")
@dataclass(frozen=True)
class DocumentReading(TextReading):
    split: bool = False
    """The text is raw: split it into sentences. HTML always is."""
    tokenized: bool = False
    """The text is tokens with spaces between them already."""
    languages: tuple[str, str] | None = None
    """The two language codes, for the abbreviations that end no sentence, and for TMX."""


@flags("Output")
@dataclass(frozen=True)
class _Beads(Destination):
    parallel: tuple[FilePath, FilePath] | None = None
    """Write the likely translations to two files, line by line."""
    min_probability: float | None = None
    """Leave out beads below this probability: by default 0, but .5 for --parallel."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_probability(self.min_probability)

    def write_parallel(self, beads: dict[str, list[Any]]) -> bool:
        """Write the two files, if they were asked for. Gives whether they are all that was."""
        if self.parallel:
            with sieve(self.parallel, self.min_probability) as kept:
                kept.sift(*(beads[name] for name in ("source", "target", "probability", "problem")))
        return bool(self.parallel and not self.output and not self.format)

    def likely(self, beads: dict[str, list[Any]]) -> dict[str, list[Any]]:
        rows = [at for at, chance in enumerate(beads["probability"]) if chance >= (self.min_probability or 0)]
        return {name: [column[at] for at in rows] for name, column in beads.items()}

    def write_text(self, beads: dict[str, list[Any]], languages: tuple[str, str] | None) -> None:
        beads = self.likely(beads)
        if self.named == "tmx":
            return self.write_lines(
                [exports.tmx(beads["source"], beads["target"], languages or _UNKNOWN_LANGUAGES)]
            )
        self.write(beads, running_text=True)


@flags("Output")
@dataclass(frozen=True)
class BeadsOutput(_Beads):
    format: Literal["beads", "tmx", Format] | None = None
    """By default beads of line numbers, or what the output's name says. The tables hold the aligned text."""


@flags("Output")
@dataclass(frozen=True)
class DocumentsOutput(_Beads):
    format: Literal["pairs", "tmx", Format] | None = None
    """By default a table of the beads, or what the output's name says. `pairs` lists only the documents."""


def _columns(
    alignment: SentenceAlignment, documents: Sequence[object], tokenized: bool
) -> dict[str, list[Any]]:
    raw = isinstance(documents[0], str), isinstance(documents[1], str)
    sources, targets = exports.bead_texts(alignment, tokenized, raw)
    chances = [bead.probability for bead in alignment]
    return {
        "source": sources,
        "target": targets,
        "probability": chances,
        "problem": list(alignment.problems or ()),
    }


def align_sentences(
    source: FilePath,
    target: FilePath,
    /,
    *,
    exact_only: bool = False,
    reading: DocumentReading = DocumentReading(),
    transcription: Transcription = Transcription(),
    output: BeadsOutput = BeadsOutput(),
    engine: Engine = Engine(),
) -> None:
    """Align two documents, a sentence a line or as raw text, in any scripts.

    Args:
        source: One document.
        target: Its translation.
        exact_only: Match identical tokens only.
    """
    x, y = (
        corpora.read_document(path, tell, split=reading.split, encoding=reading.encoding)
        for path in (source, target)
    )
    with progress_bar() as progress:
        alignment = engine.client().align_sentences(
            x,
            y,
            languages=reading.languages,
            tokenized=reading.tokenized,
            exact_only=exact_only,
            progress=progress,
            **transcription.options(),
        )
    tell_oddities(alignment)
    tell(f"Probability that the documents are translations: {alignment.translation_probability:.3f}")
    beads = _columns(alignment, (x, y), reading.tokenized)
    if output.write_parallel(beads):
        return
    # The numbers of sentences that the caller has never seen would say nothing.
    is_split = isinstance(x, str) or isinstance(y, str)
    if output.named in _TEXT_FORMATS or (is_split and output.format != "beads"):
        del beads["problem"]
        return output.write_text(beads, reading.languages)
    output.write_lines(exports.bead_lines(output.likely(beads | {"bead": alignment.beads})["bead"]))


def align_documents(
    source: Path,
    target: Path,
    /,
    *,
    paired: bool = False,
    dask: str | None = None,
    reading: DocumentReading = DocumentReading(),
    transcription: Transcription = Transcription(),
    output: DocumentsOutput = DocumentsOutput(),
    engine: Engine = Engine(),
) -> None:
    """Find the documents of two folders that translate each other, and align their sentences.

    Args:
        source: A folder with a file for each document, as text or HTML.
        target: The same for the other language.
        paired: Match the documents by their names.
        dask: The address of a Dask scheduler, whose workers then align batches of documents.
    """
    sources, targets = (
        corpora.read_folder(path, tell, split=reading.split, encoding=reading.encoding)
        for path in (source, target)
    )
    source_names, target_names = list(sources), list(targets)
    if paired:
        if not (matched := corpora.namesakes(source_names, target_names)):
            raise InvalidInput(
                f"{source} and {target} have no two files of the same name. Leave out --paired."
            )
        source_names, target_names = map(list, zip(*matched, strict=True))
    with cluster(dask, engine) as executor, progress_bar() as progress:
        pairs = engine.client(executor).align_documents(
            [sources[name] for name in source_names],
            [targets[name] for name in target_names],
            paired=paired,
            languages=reading.languages,
            tokenized=reading.tokenized,
            progress=progress,
            **transcription.options(),
        )
    tell_oddities(pairs)
    names = {
        "source_document": [source_names[pair.source] for pair in pairs],
        "target_document": [target_names[pair.target] for pair in pairs],
    }
    tell(f"Pairs of documents: {len(pairs):,}.")
    for folder, documents, found in zip((source, target), (sources, targets), names.values(), strict=True):
        if alone := sorted(documents.keys() - set(found)):
            named = ", ".join(alone[:_NAMED_DOCUMENTS]) + (", …" if len(alone) > _NAMED_DOCUMENTS else "")
            tell(f"Documents of {folder} without a translation: {len(alone):,} ({named})")

    beads: dict[str, list[Any]] = {
        name: [] for name in ("source", "target", "probability", "problem", *names)
    }
    for pair, x, y in zip(pairs, *names.values(), strict=True):
        own = _columns(pair, (sources[x], targets[y]), reading.tokenized)
        own |= {"source_document": [x] * len(pair.spans), "target_document": [y] * len(pair.spans)}
        for name, column in own.items():
            beads[name] += column
    if output.write_parallel(beads):
        return
    if output.format == "pairs":
        return output.write(names | {"probability": [pair.probability for pair in pairs]})
    if output.named == "tmx" and output.min_probability is None:  # a memory has no place for doubts
        output = replace(output, min_probability=USUAL_LEAST)
    output.write_text(beads, reading.languages)
