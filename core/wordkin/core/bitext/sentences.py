"""Aligning the sentences of two documents, or weighing beads for a caller with its own aligner."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, spans
from wordkin.core.bitext.aligner import Aligned, align
from wordkin.core.bitext.beads import Beads, Runs
from wordkin.core.bitext.cognates import read_tokens
from wordkin.core.bitext.document import Document
from wordkin.core.bitext.paths import BeadPath
from wordkin.core.errors import InvalidInput, check_limit
from wordkin.core.recipe import Info, Recipe
from wordkin.core.work import Work, slices
from wordkin.v1 import limits

SHORTEST_COGNATE = 3
_BEADS_AT_ONCE = 100_000
_BEAD_BYTES = 100  # of memory


class Bitext(NamedTuple):
    """Two documents as the caller sent them."""

    source_lines: Sequence[str]
    target_lines: Sequence[str]
    tokenized: bool = False
    exact_only: bool = False


class SentenceAlignment(NamedTuple):
    beads: Beads
    probabilities: Floats | None  # None for the caller's own beads
    evidence: Floats
    translation_probability: float
    info: Info


def align_sentences(
    recipe: Recipe, text: Bitext, wanted: Beads | int | None, work: Work
) -> SentenceAlignment:
    """The best beads; or the evidence of the `wanted` ones, or of all pairs of lines within that band."""
    recipe.require("bitext")
    recipe = recipe.for_texts()
    sizes = len(text.source_lines), len(text.target_lines)
    for field, size in zip(("source_lines", "target_lines"), sizes, strict=True):
        check_limit(field, size, limits.DOCUMENT_LINES, "lines")
    if isinstance(wanted, int):
        wanted = _in_band(sizes, wanted, work)
    elif wanted is not None:
        _check(wanted, sizes, work)
    source = Document(text.source_lines, text.tokenized, "source_lines", work)
    target = Document(text.target_lines, text.tokenized, "target_lines", work)
    info = recipe.info()
    if text.exact_only:
        info = info._replace(signature=f"{info.signature}|exact_only")

    if not (source.lines.size and target.lines.size):
        beads, chances = (wanted, None) if wanted else _with_blank_lines(None, source, target, work)
        info = info.warning("a document has no words, so nothing could be aligned")
        return SentenceAlignment(beads, chances, np.zeros(beads.size), 0, info)
    words = (
        None if text.exact_only else read_tokens(recipe, source.words, target.words, work, SHORTEST_COGNATE)
    )
    aligned = align(recipe, source, target, words, work)
    beads, chances = (wanted, None) if wanted else _with_blank_lines(aligned.path, source, target, work)
    evidence = _evidence(aligned, beads, source, target, work)
    return SentenceAlignment(beads, chances, evidence, aligned.translation_probability, info)


def _evidence(aligned: Aligned, beads: Beads, source: Document, target: Document, work: Work) -> Floats:
    """The evidence of the words of some beads, which are in the caller's line numbers."""

    def weigh(run: slice) -> Floats:
        given = beads.part(run)
        placed = Beads.of(source.without_blanks(given.source), target.without_blanks(given.target))
        return np.where(placed.paired, aligned.evidence.of_words(placed, work), 0)

    return np.concatenate(list(work.map(weigh, slices(beads.size, _BEADS_AT_ONCE))))


def _in_band(sizes: tuple[int, int], band: int, work: Work) -> Beads:
    sources, targets = sizes
    diagonal = (np.arange(sources) * 2 + 1) * targets // max(2 * sources, 1)
    lows, highs = np.maximum(diagonal - band, 0), np.minimum(diagonal + band + 1, targets)
    check_limit("band", int((highs - lows).sum()), limits.RESULTS, "pairs of lines")
    work.reserve("the beads", _BEAD_BYTES * (highs - lows).sum())
    rows, columns = np.repeat(np.arange(sources), highs - lows), spans(lows, highs - lows)
    work.check()
    return Beads.of(Runs(rows, rows + 1), Runs(columns, columns + 1))


def _check(beads: Beads, sizes: tuple[int, int], work: Work) -> None:
    check_limit("beads", beads.size, limits.RESULTS, "beads")
    work.reserve("the beads", _BEAD_BYTES * beads.size)
    faulty = np.zeros(beads.size, bool)
    for runs, size in zip(beads.sides, sizes, strict=True):
        faulty |= (runs.lengths < 0) | (runs.lengths > limits.BEAD_LINES) | (runs.ends > size)
    if faulty.any():
        reason = f"must be lines of the documents, at most {limits.BEAD_LINES} a side"
        raise InvalidInput("beads", reason, np.flatnonzero(faulty).tolist())


def _with_blank_lines(
    path: BeadPath | None, source: Document, target: Document, work: Work
) -> tuple[Beads, Floats]:
    """The path in the caller's line numbers. A line outside it gets a bead of its own, and is certain."""
    source_lines, target_lines = source.kept.tolist(), target.kept.tolist()
    rows: list[tuple[int, int, int, int]] = []
    chances: list[float] = []
    i = j = 0  # the lines that have their beads

    def skip_to(next_source: int, next_target: int) -> None:
        rows.extend((at, at + 1, j, j) for at in work.each(range(i, next_source)))
        rows.extend((next_source, next_source, at, at + 1) for at in work.each(range(j, next_target)))
        chances.extend([1.0] * (len(rows) - len(chances)))

    found = zip(path.beads.rows.T.tolist(), path.probabilities.tolist(), strict=True) if path else ()
    for (start, end, target_start, target_end), chance in work.each(found):
        x = (source_lines[start], source_lines[end - 1] + 1) if start < end else (i, i)
        y = (
            (target_lines[target_start], target_lines[target_end - 1] + 1)
            if target_start < target_end
            else (j, j)
        )
        skip_to(x[0], y[0])
        rows.append((*x, *y))
        chances.append(chance)
        i, j = x[1], y[1]
    skip_to(source.line_count, target.line_count)
    return Beads(np.fromiter(chain.from_iterable(work.each(rows)), np.int64).reshape(-1, 4).T), np.array(
        chances
    )
