"""Aligning the sentences of two documents, or weighing beads for a caller with its own aligner."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core import limits
from wordkin.core.arrays import Floats, Ints, spans
from wordkin.core.errors import InvalidInput, check_limit
from wordkin.core.evidence.bitext.document import Document
from wordkin.core.methods.adaptive.aligner import MATCH_WEIGHT, Aligner
from wordkin.core.tasks.bitext import on_tokens
from wordkin.core.tasks.call import Call, Info, Text, require_adaptive
from wordkin.core.work import slices

SHORTEST_COGNATE = 3
_BEADS_AT_ONCE = 100_000


class Alignment(NamedTuple):
    beads: Ints  # four rows: source start and end, target start and end
    probabilities: Floats | None  # None for the caller's own beads
    evidence: Floats
    translation_probability: float
    info: Info


def align_sentences(
    call: Call,
    source_lines: Sequence[str],
    target_lines: Sequence[str],
    tokenized: bool,
    exact_only: bool,
    wanted: Ints | int | None = None,
) -> Alignment:
    """The best beads; or the evidence of the `wanted` ones, or of all pairs of lines within that band."""
    require_adaptive(call)
    for field, lines in (("source_lines", source_lines), ("target_lines", target_lines)):
        check_limit(field, len(lines), limits.DOCUMENT_LINES, "lines")
    sizes = len(source_lines), len(target_lines)
    beads = (
        None
        if wanted is None
        else _in_band(sizes, wanted)
        if isinstance(wanted, int)
        else _checked(wanted, sizes)
    )
    documents = source, target = Document(source_lines, tokenized), Document(target_lines, tokenized)
    info, aligner = (
        Info(call.signature(call.readers(Text(()), Text(()))[0]) + "|exact_only" * exact_only),
        None,
    )
    if source.lines.size and target.lines.size:
        forms = None if exact_only else on_tokens(call, source.words, target.words, SHORTEST_COGNATE)[1]
        aligner = Aligner(source, target, forms, not call.model, call.work)
    else:
        info.warnings.append("a document has no words, so nothing could be aligned")
    probabilities = None
    if beads is None:
        beads, probabilities = _with_blank_lines(aligner, documents)
    evidence = np.zeros(beads.shape[1])
    if aligner:
        placed = np.array([np.searchsorted(documents[row // 2].kept, beads[row]) for row in range(4)])
        parts = call.work.map(
            lambda run: aligner.matches.evidence(placed[:, run].copy()), slices(len(evidence), _BEADS_AT_ONCE)
        )
        evidence = np.where(
            (placed[0] < placed[1]) & (placed[2] < placed[3]), MATCH_WEIGHT * np.concatenate(list(parts)), 0
        )
    return Alignment(beads, probabilities, evidence, aligner.translation_probability if aligner else 0, info)


def _in_band(sizes: tuple[int, int], band: int) -> Ints:
    middle = (np.arange(sizes[0]) * 2 + 1) * sizes[1] // max(2 * sizes[0], 1)
    lows, highs = np.maximum(middle - band, 0), np.minimum(middle + band + 1, sizes[1])
    check_limit("band", int((highs - lows).sum()), limits.RESULTS, "pairs of lines")
    rows, columns = np.repeat(np.arange(sizes[0]), highs - lows), spans(lows, highs - lows)
    return np.array([rows, rows + 1, columns, columns + 1])


def _checked(beads: Ints, sizes: tuple[int, int]) -> Ints:
    check_limit("beads", beads.shape[1], limits.RESULTS, "beads")
    lines = beads[1::2] - beads[::2]
    if len(
        bad := np.flatnonzero(
            (lines < 0).any(0)
            | (lines > limits.BEAD_LINES).any(0)
            | (beads[1] > sizes[0])
            | (beads[3] > sizes[1])
        )
    ):
        raise InvalidInput(
            "beads", f"must be lines of the documents, at most {limits.BEAD_LINES} a side", bad.tolist()
        )
    return beads


def _with_blank_lines(aligner: Aligner | None, documents: Sequence[Document]) -> tuple[Ints, Floats]:
    """The path in the caller's line numbers. A line outside it gets a bead of its own, and is certain."""
    found = (
        zip(aligner.path.beads.T.tolist(), aligner.path.probabilities.tolist(), strict=True)
        if aligner
        else ()
    )
    (x, y), rows, i, j = (one.kept.tolist() for one in documents), [], 0, 0

    def skip_to(source: int, target: int) -> None:
        rows.extend(
            [(at, at + 1, j, j, 1.0) for at in range(i, source)]
            + [(source, source, at, at + 1, 1.0) for at in range(j, target)]
        )

    for (a, b, c, d), probability in found:
        source, target = (x[a], x[b - 1] + 1) if a < b else (i, i), (y[c], y[d - 1] + 1) if c < d else (j, j)
        skip_to(source[0], target[0])
        rows.append((*source, *target, probability))
        i, j = source[1], target[1]
    skip_to(documents[0].line_count, documents[1].line_count)
    table = np.array(rows).reshape(-1, 5).T
    return table[:4].astype(np.int64), table[4]
