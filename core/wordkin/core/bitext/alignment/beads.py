"""Beads: runs of lines that translate each other."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordkin.core.arrays import Bools, Ints, Pairs, offsets_of

_LENGTH_BITS = 3


class Runs(NamedTuple):
    """Runs of lines, each from its start up to its end."""

    starts: Ints
    ends: Ints

    @property
    def lengths(self) -> Ints:
        return self.ends - self.starts

    def total(self, before: NDArray[Any]) -> NDArray[Any]:
        """The sum of something over each run, given how much of it comes before each line."""
        totals: NDArray[Any] = before[self.ends] - before[self.starts]
        return totals


class Beads(NamedTuple):
    """Four rows: source start and end, target start and end. The kernels take them so."""

    rows: Ints

    @classmethod
    def of(cls, source: Runs, target: Runs) -> "Beads":
        return cls(np.array([*source, *target]))

    @classmethod
    def in_a_row(cls, heights: Ints, widths: Ints) -> "Beads":
        """Beads with so many source and target lines, each after the last."""
        source, target = (Runs(ends[:-1], ends[1:]) for ends in map(offsets_of, (heights, widths)))
        return cls.of(source, target)

    @property
    def keys(self) -> Ints:
        """One number for each bead of up to seven lines a side."""
        return Pairs(*(runs.ends << _LENGTH_BITS | runs.lengths for runs in self.sides)).keys

    @property
    def size(self) -> int:
        return int(self.rows.shape[1])

    @property
    def source(self) -> Runs:
        return Runs(self.rows[0], self.rows[1])

    @property
    def target(self) -> Runs:
        return Runs(self.rows[2], self.rows[3])

    @property
    def sides(self) -> tuple[Runs, Runs]:
        return self.source, self.target

    @property
    def paired(self) -> Bools:
        """Whether each has lines on both sides."""
        return (self.source.lengths > 0) & (self.target.lengths > 0)

    def only(self, kept: Bools) -> "Beads":
        return Beads(self.rows.compress(kept, 1))

    def part(self, run: slice) -> "Beads":
        return Beads(self.rows[:, run].copy())
