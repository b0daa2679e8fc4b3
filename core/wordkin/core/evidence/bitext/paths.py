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
GAP_START, GAP_GOES_ON, GAP_CHANGES_SIDE = 0.005, 0.5, 0.1
PRICE = 0.3  # of one more bead, against its probability
MAX_REACH = 400
FIRM_BEADS, FIRM_EVIDENCE = 12, 15.0
_CELLS_AT_ONCE = 8192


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


def firm_ground(path: Path, evidence: Callable[[Ints], Floats]) -> Ints:
    """The start, the end, and the points of a path that have good beads both before and after them."""
    worth = np.full(len(path.probabilities), -1.0)
    worth[path.paired] = np.minimum(evidence(path.beads[:, path.paired].copy()), 5)
    running = np.append(0, worth.cumsum())
    places = np.arange(len(running))
    before, after = (
        running[np.clip(places + step, 0, len(worth))] - running for step in (-FIRM_BEADS, FIRM_BEADS)
    )
    firm = np.minimum(-before, after) > FIRM_EVIDENCE
    firm[[0, -1]] = True
    return path.ends.compress(firm, 0)


def find(
    band: Band, shares: dict[tuple[int, int], float], evidence: Callable[[Ints], Floats], work: Work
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
    gaps = np.array(
        [
            [np.log(GAP_START), np.log(GAP_GOES_ON), -np.inf],
            np.log([GAP_START, GAP_CHANGES_SIDE, GAP_GOES_ON]),
        ]
    )
    alone = np.zeros(rows[-1]), np.zeros(columns[-1])
    log_ratio = weigh_paths(band, shapes, scores, gaps, alone)
    work.check()
    return Path(*best_path(band, shapes, scores, alone, PRICE), log_ratio)
