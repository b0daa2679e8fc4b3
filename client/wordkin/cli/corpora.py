"""The commands over a corpus that is aligned line by line."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from itertools import islice, tee
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from wordkin.cli.cluster import cluster
from wordkin.cli.flags import Engine, FilePath, TextReading, Transcription
from wordkin.cli.learning import announce
from wordkin.cli.output import PairsOutput, progress_bar, tell_oddities
from wordkin.cli.sieve import check_probability, sieve
from wordkin.cli.streams import tell
from wordkin.client import InvalidInput, SentenceScores
from wordkin.client.calls.corpora import LINES_AT_ONCE, LINES_IN_A_CALL, side_by_side
from wordkin.client.files import exports
from wordkin.client.files.corpora import read_corpus_lines
from wordkin.client.files.formats.text import name_of
from wordkin.client.files.output.destinations import open_output, writing_to


class _Batch(NamedTuple):
    sources: list[str]
    targets: list[str]
    rows: list[str] | None = None  # the lines of a file of pairs, which may have further columns

    def row(self, at: int) -> str:
        if self.rows:
            return self.rows[at]
        return "\t".join(side[at].replace("\t", " ") for side in (self.sources, self.targets))


_Score = Callable[[Iterable[str], Iterable[str]], SentenceScores]
_Scored = Iterator[tuple[_Batch, list[float], list[str]]]


def _batches(source: Path, target: Path | None, encoding: str | None, size: int) -> Iterator[_Batch]:
    lines = read_corpus_lines(source, tell, encoding=encoding)
    if target:
        for sources, targets in side_by_side(lines, read_corpus_lines(target, tell, encoding=encoding), size):
            yield _Batch(sources, targets)
        return
    has_tabs = False
    while rows := list(islice(lines, size)):
        if not (has_tabs := has_tabs or any("\t" in row for row in rows)):
            raise InvalidInput(
                f"{name_of(source)}: has no tab between two sentences. Give the target's file too."
            )
        cells = [f"{row}\t".split("\t", 2) for row in rows]
        yield _Batch([own[0] for own in cells], [own[1] for own in cells], rows)


def _one_by_one(batches: Iterable[_Batch], score: _Score) -> _Scored:
    for batch in batches:
        scores = score(batch.sources, batch.targets)
        yield batch, scores.probabilities.tolist(), scores.problems


def _all_at_once(batches: Iterable[_Batch], score: _Score) -> _Scored:
    """The text waits on disk until all of it has taught, since a pipe cannot be read twice."""
    with TemporaryFile() as spool:

        def spooled() -> Iterator[tuple[str, str]]:
            for batch in batches:
                with writing_to("a temporary file"):
                    pickle.dump(batch, spool)
                yield from zip(batch.sources, batch.targets, strict=True)

        left, right = tee(spooled())
        scores, done = score((pair[0] for pair in left), (pair[1] for pair in right)), 0
        spool.seek(0)
        while done < len(scores):
            batch = pickle.load(spool)
            rows = slice(done, done := done + len(batch.sources))
            yield batch, scores.probabilities[rows].tolist(), scores.problems[rows]


def filter_corpus(
    source: FilePath,
    target: FilePath | None = None,
    /,
    *,
    parallel: tuple[Path, Path] | None = None,
    output: Path | None = None,
    scores: bool = False,
    min_probability: float | None = None,
    tokenized: bool = False,
    save_as: str | None = None,
    dask: str | None = None,
    reading: TextReading = TextReading(),
    transcription: Transcription = Transcription(),
    engine: Engine = Engine(),
) -> None:
    """Keep the pairs of lines that are good translations, as the corpus itself or a model teaches.

    Args:
        source: Sentences of one language, one a line; or pairs with a tab between them. - is standard input.
        target: What are meant to be their translations, line by line.
        parallel: Write the pairs that are kept to two files, line by line.
        output: A file for the pairs with a tab between them, in place of standard output.
        scores: Write all pairs there, each with its probability and its problem after it.
        min_probability: Keep the pairs from this probability up; .5 by default.
        tokenized: The text is tokens with spaces between them already.
        save_as: Save what the corpus taught as a model. It holds the beginnings of the corpus's words.
        dask: The address of a Dask scheduler, whose workers then score by the model.
    """
    check_probability(min_probability)
    if dask and not transcription.model:
        raise InvalidInput("--dask needs a --model. Save one from a part of the corpus with --save-as.")
    options = transcription.options()
    with (
        cluster(dask, engine) as executor,
        sieve(parallel, min_probability) as kept,
        open_output(output) if output or scores or not parallel else nullcontext() as stream,
    ):
        kin = engine.client(executor)

        def score(sources: Iterable[str], targets: Iterable[str]) -> SentenceScores:
            with progress_bar() as progress:
                found = kin.score_sentences(
                    sources, targets, tokenized=tokenized, save_as=save_as, progress=progress, **options
                )
            tell_oddities(found)
            if found.model:
                announce(found.model)
            return found

        through, size = (
            (_one_by_one, LINES_IN_A_CALL) if transcription.model else (_all_at_once, LINES_AT_ONCE)
        )
        for batch, chances, problems in through(_batches(source, target, reading.encoding, size), score):
            passed = kept.sift(batch.sources, batch.targets, chances, problems)
            if stream and scores:
                rows = (
                    f"{batch.row(at)}\t{chance:.4f}\t{problems[at]}\n" for at, chance in enumerate(chances)
                )
                stream.write("".join(rows).encode())
            elif stream:
                stream.write("".join(f"{batch.row(at)}\n" for at in passed).encode())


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
            read_corpus_lines(source, tell, encoding=reading.encoding),
            read_corpus_lines(target, tell, encoding=reading.encoding),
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
