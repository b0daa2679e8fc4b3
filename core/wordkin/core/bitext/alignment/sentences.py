"""Aligning the sentences of two documents, or weighing beads for a caller with its own aligner."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, spans
from wordkin.core.bitext.alignment.batch import Batch, Tokens, has_words, unaligned
from wordkin.core.bitext.alignment.beads import Beads, Runs
from wordkin.core.bitext.reading import FIELDS
from wordkin.core.errors import InvalidInput, check_limit
from wordkin.core.recipe import Info, Recipe
from wordkin.core.work import Work
from wordkin.v1 import limits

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
    problems: Ints | None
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
    for field, size in zip(FIELDS, sizes, strict=True):
        check_limit(field, size, limits.DOCUMENT_LINES, "lines")
    if isinstance(wanted, int):
        wanted = _in_band(sizes, wanted, work)
    elif wanted is not None:
        _check(wanted, sizes, work)
    info = recipe.info()
    if text.exact_only:
        info = info._replace(signature=f"{info.signature}|exact_only")

    pair, tokens = (text.source_lines, text.target_lines), Tokens(text.tokenized, text.exact_only)
    if has_words(pair, tokens, work):
        batch = Batch.of(recipe, [pair], tokens, work)
        if wanted:
            verdict = batch.aligned.translation_probabilities.item()
            return SentenceAlignment(wanted, None, None, batch.evidence(wanted, work), verdict, info)
        (found,) = batch.alignments(work)
    else:
        found, info = unaligned(pair), info.warning("a document has no words, so nothing could be aligned")
        if wanted:
            return SentenceAlignment(wanted, None, None, np.zeros(wanted.size), 0, info)
    return SentenceAlignment(
        found.beads, found.probabilities, found.problems, found.evidence, found.translation_probability, info
    )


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
