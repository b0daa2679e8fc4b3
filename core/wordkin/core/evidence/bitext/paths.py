"""Paths of beads through two documents: where to look, and which is best."""

from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, offsets_of, spans
from wordkin.core.kernels.beads import Band, best_path, weigh_paths
from wordkin.core.work import Work, slices

# Source lines, target lines, and how common such a bead is. The mirror image is as common.
_SHAPES = {
    (1, 1): 0.7,
    (1, 2): 0.09,
    (2, 2): 0.025,
    (1, 3): 0.015,
    (2, 3): 0.005,
    (1, 4): 0.004,
    (3, 3): 0.0015,
    (1, 5): 0.001,
    (2, 4): 0.0007,
}
SHAPES = {shape: share for (a, b), share in _SHAPES.items() for shape in ((a, b), (b, a))}
SIMPLE_SHAPES = dict(list(SHAPES.items())[:6])
PRICE = 0.3  # of one more bead, against its probability
MAX_REACH = 400
FIRM_BEADS, FIRM_EVIDENCE, FIRM_PROBABILITY = 12, 15.0, 0.8
_CELLS_AT_ONCE = 8192


class Gaps(NamedTuple):
    """The chance of a lone line: after a pair, after one of its own side, and after one of the other."""

    start: float
    goes_on: float
    changes_side: float


SHORT_GAPS, LONG_GAPS = Gaps(0.005, 0.5, 0.1), Gaps(1e-6, 0.99, 1e-6)


class Path(NamedTuple):
    ends: Ints  # a row for the start, and for the end of each bead
    probabilities: Floats
    log_ratio: float  # of all paths, against unrelated documents

    @property
    def beads(self) -> Ints:
        """Four rows: source start and end, target start and end."""
        return np.array([self.ends[:-1, 0], self.ends[1:, 0], self.ends[:-1, 1], self.ends[1:, 1]])

    @property
    def paired(self) -> Ints:
        return np.flatnonzero(np.diff(self.ends, axis=0).all(1))


def chain(anchors: Ints) -> Ints:
    """The most anchors that go forward in both documents, a row for each."""
    points = np.unique(anchors[0] << 32 | anchors[1])
    tails: list[int] = []
    last, before = [-1], []
    for at, j in enumerate((points & 0xFFFFFFFF).tolist()):
        length = bisect_right(tails, j)
        before.append(last[length])
        tails[length : length + 1], last[length + 1 : length + 2] = [j], [at]
    kept = [last[-1]]
    while kept[-1] >= 0:
        kept.append(before[kept[-1]])
    return np.column_stack(np.divmod(points[kept[-2::-1]], 1 << 32))


def around(points: Ints, reach: int, width: float = 0, most: int = MAX_REACH) -> Band:
    """The band near a line of points from start to end. Its `width` counts where they are far apart."""
    (rows, columns), steps = points[-1], np.diff(points, axis=0)
    segment = np.repeat(np.arange(len(steps)), steps[:, 0] + 1)
    i = spans(points[:-1, 0], steps[:, 0] + 1)
    (first, low), (down, across) = points[segment].T, steps[segment].T
    # Lines that one side has more of may be missing from the other in one piece, anywhere in between.
    slack = np.minimum(
        abs(down - across) + width * np.sqrt(np.minimum(down, across)), most + across / (down + 1)
    )
    middle = low + across * (i - first + 0.5) / (down + 1)
    lows, highs = np.full(rows + 1, columns), np.zeros(rows + 1, np.int64)
    np.minimum.at(lows, i, np.maximum(middle - slack - 1, low).astype(np.int64))
    np.maximum.at(highs, i, np.minimum(middle + slack + 2, low + across).astype(np.int64))
    lows, highs = np.minimum.accumulate(lows[::-1])[::-1], np.maximum.accumulate(highs)
    index, half = np.arange(rows + 1), (reach + 1) // 2
    lows, highs = (
        np.maximum(lows[np.maximum(index - half, 0)] - half, 0),
        np.minimum(highs[np.minimum(index + half, rows)] + half, columns),
    )
    return Band(lows, offsets_of(highs - lows + 1))


def _either_side(values: Floats) -> Floats:
    """For each point of a path, the lesser sum: over the beads just before it, or those just after it."""
    running, places = np.append(0, values.cumsum()), np.arange(len(values) + 1)
    before, after = (running.take(places + step, mode="clip") - running for step in (-FIRM_BEADS, FIRM_BEADS))
    lesser: Floats = np.minimum(-before, after)
    return lesser


def firm_ground(path: Path, evidence: Callable[[Ints], Floats]) -> Ints:
    """The start, the end, and the points of a path that have good beads both before and after them."""
    worth, chances = np.full(len(path.probabilities), -1.0), np.zeros(len(path.probabilities))
    worth[path.paired] = np.minimum(evidence(path.beads[:, path.paired].copy()), 5)
    chances[path.paired] = path.probabilities[path.paired]
    # Where lengths are all the evidence there is, it stays low even on a path that has no rival.
    # A path that has lost its way makes its lengths fit by merging lines.
    worth -= 2 * np.maximum(np.diff(path.ends, axis=0).sum(1) - 2, 0)
    firm = (_either_side(worth) > FIRM_EVIDENCE) | (_either_side(chances) > FIRM_PROBABILITY * FIRM_BEADS)
    firm[[0, -1]] = True
    return path.ends.compress(firm, 0)


def find(
    band: Band,
    shares: dict[tuple[int, int], float],
    evidence: Callable[[Ints], Floats],
    work: Work,
    gaps: Gaps = SHORT_GAPS,
) -> Path:
    shapes, widths = np.array(list(shares)), np.diff(band.starts)
    rows, columns = np.repeat(np.arange(len(widths)), widths), spans(band.lows, widths)
    scores = np.empty((len(shapes), len(rows)), np.float32)

    def score(cells: slice) -> None:
        i, j = rows[cells], columns[cells]
        for shape, ((up, left), share) in enumerate(shares.items()):
            scores[shape, cells] = evidence(
                np.array([np.maximum(i - up, 0), i, np.maximum(j - left, 0), j])
            ) + np.log(share)

    list(work.map(score, slices(len(rows), _CELLS_AT_ONCE), "aligning"))
    # Lone lines of both sides come in one order, the source's first, so that each alignment counts once.
    start, goes_on, changes_side = np.log(gaps)
    lone = np.array([[start, goes_on, -np.inf], [start, changes_side, goes_on]])
    alone = np.zeros(rows[-1]), np.zeros(columns[-1])
    log_ratio = weigh_paths(band, shapes, scores, lone, alone)
    work.check()
    return Path(*best_path(band, shapes, scores, alone, PRICE), log_ratio)
