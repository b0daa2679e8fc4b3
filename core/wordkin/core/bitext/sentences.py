"""Aligning the sentences of two documents, or weighing beads for a caller with its own aligner."""

from collections.abc import Sequence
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
        wanted = _in_band(sizes, wanted)
    elif wanted is not None:
        _check(wanted, sizes)
    source, target = Document(text.source_lines, text.tokenized), Document(text.target_lines, text.tokenized)
    info = recipe.info()
    if text.exact_only:
        info = info._replace(signature=f"{info.signature}|exact_only")

    if not (source.lines.size and target.lines.size):
        beads, chances = (wanted, None) if wanted else _with_blank_lines(None, source, target)
        info = info.warning("a document has no words, so nothing could be aligned")
        return SentenceAlignment(beads, chances, np.zeros(beads.size), 0, info)
    words = None if text.exact_only else read_tokens(recipe, source.words, target.words, SHORTEST_COGNATE)
    aligned = align(recipe, source, target, words, work)
    beads, chances = (wanted, None) if wanted else _with_blank_lines(aligned.path, source, target)
    evidence = _evidence(aligned, beads, source, target, work)
    return SentenceAlignment(beads, chances, evidence, aligned.translation_probability, info)


def _evidence(aligned: Aligned, beads: Beads, source: Document, target: Document, work: Work) -> Floats:
    """The evidence of the words of some beads, which are in the caller's line numbers."""
    placed = Beads.of(source.without_blanks(beads.source), target.without_blanks(beads.target))
    parts = work.map(
        lambda run: aligned.evidence.of_words(placed.part(run)), slices(beads.size, _BEADS_AT_ONCE)
    )
    return np.where(placed.paired, np.concatenate(list(parts)), 0)


def _in_band(sizes: tuple[int, int], band: int) -> Beads:
    sources, targets = sizes
    diagonal = (np.arange(sources) * 2 + 1) * targets // max(2 * sources, 1)
    lows, highs = np.maximum(diagonal - band, 0), np.minimum(diagonal + band + 1, targets)
    check_limit("band", int((highs - lows).sum()), limits.RESULTS, "pairs of lines")
    rows, columns = np.repeat(np.arange(sources), highs - lows), spans(lows, highs - lows)
    return Beads.of(Runs(rows, rows + 1), Runs(columns, columns + 1))


def _check(beads: Beads, sizes: tuple[int, int]) -> None:
    check_limit("beads", beads.size, limits.RESULTS, "beads")
    faulty = np.zeros(beads.size, bool)
    for runs, size in zip(beads.sides, sizes, strict=True):
        faulty |= (runs.lengths < 0) | (runs.lengths > limits.BEAD_LINES) | (runs.ends > size)
    if faulty.any():
        reason = f"must be lines of the documents, at most {limits.BEAD_LINES} a side"
        raise InvalidInput("beads", reason, np.flatnonzero(faulty).tolist())


def _with_blank_lines(path: BeadPath | None, source: Document, target: Document) -> tuple[Beads, Floats]:
    """The path in the caller's line numbers. A line outside it gets a bead of its own, and is certain."""
    source_lines, target_lines = source.kept.tolist(), target.kept.tolist()
    rows: list[tuple[int, int, int, int]] = []
    chances: list[float] = []
    i = j = 0  # the lines that have their beads

    def skip_to(next_source: int, next_target: int) -> None:
        rows.extend((at, at + 1, j, j) for at in range(i, next_source))
        rows.extend((next_source, next_source, at, at + 1) for at in range(j, next_target))
        chances.extend([1.0] * (len(rows) - len(chances)))

    found = zip(path.beads.rows.T.tolist(), path.probabilities.tolist(), strict=True) if path else ()
    for (start, end, target_start, target_end), chance in found:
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
    return Beads(np.array(rows, np.int64).reshape(-1, 4).T), np.array(chances)
