"""The last pass of an alignment: the judge of sentences weighs the beads that are still in question."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, spans
from wordkin.core.bitext.alignment.beads import Beads
from wordkin.core.bitext.alignment.document import Document
from wordkin.core.bitext.quality import teaching
from wordkin.core.bitext.quality.judge import Context, Judge, Verdicts, in_runs
from wordkin.core.bitext.quality.traits import SentencePairs, Sentences, Traits
from wordkin.core.bitext.reading import FIELDS
from wordkin.core.kernels.word_links import WHOLE
from wordkin.core.recipe import Recipe
from wordkin.core.work import Work

TEACHING_CELLS = 1_700_000  # the classes know the rare words, so the judge needs fewer than for a filter
# The classes know more of a short text than the judge does, but lean toward the beads that made them.
CLASSES_WEIGHT, CLASSES_LEAN = 0.7, 5.8


class _Sides(NamedTuple):
    source: Sentences
    target: Sentences

    def pairs(self, beads: Beads) -> SentencePairs:
        x, y = (
            Sentences(side.lines.grouped(*runs), side.traits)
            for side, runs in zip(self, beads.sides, strict=True)
        )
        return SentencePairs(x, y)

    def runs(self, beads: Beads) -> list[slice]:
        return in_runs(
            *(runs.total(side.lines.offsets) for side, runs in zip(self, beads.sides, strict=True))
        )


class BeadJudge(NamedTuple):
    judge: Judge
    sides: _Sides
    teachers: tuple[Ints, Ints]  # for each line of each side, the teacher that it is a part of, or -1

    @classmethod
    def of(cls, recipe: Recipe, source: Document, target: Document, found: Beads, work: Work) -> "BeadJudge":
        """It knows what the recipe's model does, or else learns from the beads that were `found`."""
        x, y = (
            Traits.of(side.words, reader, field, work)
            for side, reader, field in zip((source, target), recipe.readers, FIELDS, strict=True)
        )
        sides = _Sides(Sentences(source.lines, x), Sentences(target.lines, y))
        teachers = np.full(source.lines.size, -1), np.full(target.lines.size, -1)
        if known := recipe.model.sentences:
            return cls(Judge.of(known, x, y, work), sides, teachers)
        judge, digests = teaching.teach(sides.pairs(found), work, TEACHING_CELLS)
        own = judge.teachers.roll.find(digests)
        for by_line, runs in zip(teachers, found.sides, strict=True):
            by_line[spans(runs.starts, runs.lengths)] = np.repeat(own, runs.lengths)
        return cls(judge, sides, teachers)

    def _related(self, beads: Beads) -> Iterator[Pairs]:
        """Each bead with the teachers that have one of its lines."""
        for by_line, runs in zip(self.teachers, beads.sides, strict=True):
            found = Pairs(
                np.repeat(np.arange(beads.size), runs.lengths), by_line[spans(runs.starts, runs.lengths)]
            )
            yield found.take(found.targets >= 0)

    def words(self, beads: Beads, work: Work) -> Floats:
        """The log-likelihood ratio of each bead's words."""

        def weigh(rows: slice) -> Floats:
            some = beads.part(rows)
            return self.judge.words(self.sides.pairs(some), self._related(some))[:, WHOLE]

        return np.concatenate(list(work.map(weigh, self.sides.runs(beads), "judging")))

    def verdicts(self, beads: Beads, by_classes: Floats, trust: Floats, work: Work) -> Verdicts:
        """For each bead: the aligner's own evidence of its words, and that its documents belong together."""
        more = CLASSES_WEIGHT * (by_classes - CLASSES_LEAN)

        def judge(rows: slice) -> Verdicts:
            some = beads.part(rows)
            context = Context(list(self._related(some)), more[rows], trust[rows])
            return self.judge.verdicts(self.sides.pairs(some), context=context)

        return Verdicts(*map(np.concatenate, zip(*work.map(judge, self.sides.runs(beads)), strict=True)))
