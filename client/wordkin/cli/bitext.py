"""The commands over running text."""

from dataclasses import dataclass
from typing import Literal

from wordkin.cli.flags import Engine, FilePath, TextReading, Transcription, flags
from wordkin.cli.learning import announce
from wordkin.cli.output import Destination, Format, PairsOutput, progress_bar, tell_oddities
from wordkin.cli.streams import tell
from wordkin.client.errors import invalid
from wordkin.client.files import exports, read_lines


@flags("Output")
@dataclass(frozen=True)
class BeadsOutput(Destination):
    format: Literal["beads", "tmx", Format] | None = None
    """By default beads of line numbers, or what the output's name says. The tables hold the aligned text."""


def align_sentences(
    source: FilePath,
    target: FilePath,
    /,
    *,
    min_probability: float = 0,
    tokenized: bool = False,
    exact_only: bool = False,
    languages: tuple[str, str] = ("und-x-source", "und-x-target"),
    reading: TextReading = TextReading(),
    transcription: Transcription = Transcription(),
    output: BeadsOutput = BeadsOutput(),
    engine: Engine = Engine(),
) -> None:
    """Align two documents, a sentence a line, in any scripts.

    Args:
        source: One document.
        target: Its translation.
        min_probability: Leave out beads below this probability.
        tokenized: The text is tokens with spaces between them already.
        exact_only: Match identical tokens only.
        languages: The two language codes, for TMX.
    """
    if not 0 <= min_probability <= 1:
        raise invalid("min_probability", "must be from 0 to 1")
    documents = (
        list(read_lines(source, encoding=reading.encoding)),
        list(read_lines(target, encoding=reading.encoding)),
    )
    with progress_bar() as progress:
        alignment = engine.client().align_sentences(
            *documents,
            tokenized=tokenized,
            exact_only=exact_only,
            progress=progress,
            **transcription.options(),
        )
    tell_oddities(alignment)
    tell(f"Probability that the documents are translations: {alignment.translation_probability:.3f}")
    beads = [bead for bead in alignment if (bead.probability or 0) >= min_probability]
    if output.named not in ("tmx", "table", "tsv", "csv", "json", "xlsx"):
        return output.write_lines(exports.bead_lines(beads))
    source_lines, target_lines = documents
    sources = [exports.join_sentences((source_lines[at] for at in bead.source), tokenized) for bead in beads]
    targets = [exports.join_sentences((target_lines[at] for at in bead.target), tokenized) for bead in beads]
    if output.named == "tmx":
        return output.write_lines([exports.tmx(sources, targets, languages)])
    probabilities = [bead.probability for bead in beads]
    output.write({"source": sources, "target": targets, "probability": probabilities}, running_text=True)


def lexicon(
    source: FilePath,
    target: FilePath,
    /,
    *,
    min_probability: float | None = None,
    one_to_one: bool = False,
    tokenized: bool = False,
    save_as: str | None = None,
    reading: TextReading = TextReading(),
    transcription: Transcription = Transcription(),
    output: PairsOutput = PairsOutput(),
    engine: Engine = Engine(),
) -> None:
    """Find the cognate pairs of a sentence-aligned corpus.

    Args:
        source: Sentences of one language, one a line.
        target: Their translations, line by line.
        min_probability: Leave out pairs below this probability: .5 by default, but .1 for eflomal.
        one_to_one: Keep only the best pair of each word.
        tokenized: The text is tokens with spaces between them, as eflomal, fast_align and moses imply.
        save_as: Save the learned correspondences as a model.
    """
    if min_probability is None and output.format == "eflomal":
        min_probability = exports.EFLOMAL_PROBABILITY
    tokenized = tokenized or output.format in ("eflomal", "fast_align", "moses")
    with progress_bar() as progress:
        found = engine.client().extract_lexicon(
            read_lines(source, encoding=reading.encoding),
            read_lines(target, encoding=reading.encoding),
            min_probability=min_probability,
            one_to_one=one_to_one,
            tokenized=tokenized,
            save_as=save_as,
            progress=progress,
            **transcription.options(),
        )
    tell_oddities(found)
    if found.model:
        announce(found.model)
    if not output.export(found):
        output.write(found.to_dict())
