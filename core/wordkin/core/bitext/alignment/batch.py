"""Aligning pairs of documents side by side, so that what one pair teaches serves all."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, offsets_of
from wordkin.core.bitext.alignment.aligner import Aligned, align
from wordkin.core.bitext.alignment.beads import Beads
from wordkin.core.bitext.alignment.document import Document
from wordkin.core.bitext.cognates import read_tokens
from wordkin.core.bitext.quality.judge import EMPTY
from wordkin.core.bitext.reading import FIELDS, Part
from wordkin.core.bitext.tokens import has_tokens
from wordkin.core.recipe import Recipe
from wordkin.core.work import Work, slices

SHORTEST_COGNATE = 3
_BEADS_AT_ONCE = 100_000


class Tokens(NamedTuple):
    """How tokens are cut and matched."""

    tokenized: bool = False
    exact_only: bool = False


class PairAlignment(NamedTuple):
    """Of one pair of documents. The beads hold each of the caller's lines once, in order."""

    beads: Beads
    probabilities: Floats
    problems: Ints
    evidence: Floats
    same_text: float
    translation_probability: float


class Batch(NamedTuple):
    """Pairs of documents that all have words, joined and aligned."""

    source: Document
    target: Document
    aligned: Aligned

    @classmethod
    def of(cls, recipe: Recipe, pairs: Sequence[Part], tokens: Tokens, work: Work) -> "Batch":
        source, target = (
            Document([pair[side] for pair in pairs], tokens.tokenized, field, work)
            for side, field in enumerate(FIELDS)
        )
        words = (
            None
            if tokens.exact_only
            else read_tokens(recipe, source.words, target.words, work, SHORTEST_COGNATE)
        )
        return cls(source, target, align(recipe, source, target, words, work))

    def evidence(self, beads: Beads, work: Work) -> Floats:
        """The evidence of the words of some beads, which are in the caller's line numbers."""

        def weigh(run: slice) -> Floats:
            given = beads.part(run)
            placed = Beads.of(
                self.source.without_blanks(given.source), self.target.without_blanks(given.target)
            )
            return np.where(placed.paired, self.aligned.evidence.of_words(placed, work), 0)

        return np.concatenate(list(work.map(weigh, slices(beads.size, _BEADS_AT_ONCE))))

    def alignments(self, work: Work) -> list[PairAlignment]:
        aligned, (beads, rows) = self.aligned, self._with_blank_lines(work)
        source, target = self.source.firsts, self.target.firsts
        by_source = np.searchsorted(source, beads.source.starts, "right")
        owners = (
            np.where(beads.source.lengths, by_source, np.searchsorted(target, beads.target.starts, "right"))
            - 1
        )
        order = owners.argsort(kind="stable")
        # A line outside the path is certain to be alone.
        chances, problems = (
            np.append(aligned.probabilities, 1)[rows],
            np.append(aligned.problems, EMPTY)[rows],
        )
        columns = beads.source.lengths, beads.target.lengths, chances, problems, self.evidence(beads, work)
        cuts = offsets_of(np.bincount(owners))[1:-1]
        by_pair = zip(*(np.split(column[order], cuts) for column in columns), strict=True)
        verdicts = zip(aligned.same_text.tolist(), aligned.translation_probabilities.tolist(), strict=True)
        return [
            PairAlignment(Beads.in_a_row(heights, widths), chances, problems, evidence, *verdict)
            for (heights, widths, chances, problems, evidence), verdict in work.each(
                zip(by_pair, verdicts, strict=True)
            )
        ]

    def _with_blank_lines(self, work: Work) -> tuple[Beads, Ints]:
        """The path in the caller's line numbers, and each bead's place in it. That of a blank line is -1."""
        source_lines, target_lines = self.source.kept.tolist(), self.target.kept.tolist()
        rows: list[tuple[int, ...]] = []
        i = j = 0  # the lines that have their beads

        def skip_to(next_source: int, next_target: int) -> None:
            rows.extend((at, at + 1, j, j, -1) for at in work.each(range(i, next_source)))
            rows.extend((next_source, next_source, at, at + 1, -1) for at in work.each(range(j, next_target)))

        for place, (start, end, low, high) in enumerate(work.each(self.aligned.path.beads.rows.T.tolist())):
            x = (source_lines[start], source_lines[end - 1] + 1) if start < end else (i, i)
            y = (target_lines[low], target_lines[high - 1] + 1) if low < high else (j, j)
            skip_to(x[0], y[0])
            rows.append((*x, *y, place))
            i, j = x[1], y[1]
        skip_to(int(self.source.firsts[-1]), int(self.target.firsts[-1]))
        table = np.fromiter(chain.from_iterable(work.each(rows)), np.int64).reshape(-1, 5).T
        return Beads(table[:-1].copy()), table[-1]


def has_words(pair: Part, tokens: Tokens, work: Work) -> bool:
    return all(any(has_tokens(line, tokens.tokenized) for line in work.each(lines, 64)) for lines in pair)


def unaligned(pair: Part) -> PairAlignment:
    """For a pair of which one has no words: each line alone."""
    is_source = np.repeat([1, 0], [len(lines) for lines in pair])
    beads = Beads.in_a_row(is_source, 1 - is_source)
    return PairAlignment(beads, np.ones(beads.size), np.full(beads.size, EMPTY), np.zeros(beads.size), 0, 0)
