"""Paths of beads through two documents: where to look, and which is best."""

from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, offsets_of, spans
from wordkin.core.bitext.alignment.beads import Beads, Runs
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
SIMPLE_SHAPES = {shape: share for shape, share in SHAPES.items() if sum(shape) <= 4}
PRICE = 0.3  # of one more bead, against its probability
NEAR, MAX_REACH = 4, 400  # lines from a known path that a band reaches, at least and at most
FIRM_BEADS, FIRM_EVIDENCE, FIRM_PROBABILITY = 12, 15.0, 0.8
# Toward firm ground: the most that a bead counts, a lone line, and each further line of a merge.
BEST_BEAD, LONE_LINE, MERGED_LINE = 5, -1.0, -2
LEAST_CONTENDER, CONTENDERS, SPARE_CONTENDERS = 1e-5, 8, 2000  # its probability; and how many for each line
_CELLS_AT_ONCE = 8192
_CELL_BYTES = 100  # of memory, beside its scores

Evidence = Callable[[Beads, Work], Floats]


class Gaps(NamedTuple):
    """The chance of a lone line: after a pair, after one of its own side, and after one of the other."""

    start: float
    goes_on: float
    changes_side: float


SHORT_GAPS, LONG_GAPS = Gaps(0.005, 0.5, 0.1), Gaps(1e-6, 0.99, 1e-6)


class BeadPath(NamedTuple):
    ends: Ints  # a row for the start, and for the end of each bead
    probabilities: Floats
    log_ratios: Floats  # for each pair of documents: of all paths, against their being unrelated
    gaps: Gaps  # the kind that it assumes
    contenders: Beads  # the likeliest beads with two sides, whether on the path or not

    @property
    def beads(self) -> Beads:
        source, target = (Runs(lines[:-1], lines[1:]) for lines in self.ends.T)
        return Beads.of(source, target)

    def paired(self) -> tuple[Beads, Floats]:
        """The beads with lines on both sides, and their probabilities."""
        beads = self.beads
        return beads.only(beads.paired), self.probabilities[beads.paired]


def chain(anchors: Ints) -> Ints:
    """The most anchors that go forward in both documents, a row for each."""
    points = Pairs.from_keys(np.unique(Pairs(*anchors).keys))
    # For each length of a chain, the lowest target line that one ends in, and the anchor there.
    tails: list[int] = []
    last, before = [-1], []
    for at, line in enumerate(points.targets.tolist()):
        length = bisect_right(tails, line)
        before.append(last[length])
        tails[length : length + 1], last[length + 1 : length + 2] = [line], [at]
    backwards, at = [], last[-1]
    while at >= 0:
        backwards.append(at)
        at = before[at]
    return np.column_stack(points.take(np.array(backwards[::-1], np.int64)))


def through(points: Ints, corners: Ints) -> Ints:
    return np.column_stack(Pairs(*points.T).union(Pairs(*corners.T)))


def around(points: Ints, corners: Ints, reach: int, width: float = 0, most: int = MAX_REACH) -> Band:
    """The band near a line of points from start to end. Its `width` counts where they are far apart.

    It passes through the `corners`, where pairs of documents start and end.
    """
    points = through(points, corners)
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
    # The band never steps back, and is widened by `reach` in both directions.
    lows, highs = np.minimum.accumulate(lows[::-1])[::-1], np.maximum.accumulate(highs)
    index, half = np.arange(rows + 1), (reach + 1) // 2
    lows, highs = (
        np.maximum(lows[np.maximum(index - half, 0)] - half, 0),
        np.minimum(highs[np.minimum(index + half, rows)] + half, columns),
    )
    lows = np.maximum(lows, corners[np.maximum(np.searchsorted(corners[:, 0], index) - 1, 0), 1])
    highs = np.minimum(highs, corners[:, 1].take(np.searchsorted(corners[:, 0], index, "right"), mode="clip"))
    at_corners = np.full(rows + 1, -1)
    at_corners[corners[:, 0]] = corners[:, 1]
    return Band(lows, offsets_of(highs - lows + 1), at_corners)


def _either_side(values: Floats) -> Floats:
    """For each point of a path, the lesser sum: over the beads just before it, or those just after it."""
    running, places = np.append(0, values.cumsum()), np.arange(len(values) + 1)
    before, after = (running.take(places + step, mode="clip") - running for step in (-FIRM_BEADS, FIRM_BEADS))
    lesser: Floats = np.minimum(-before, after)
    return lesser


def firm_ground(path: BeadPath, evidence: Evidence, work: Work) -> Ints:
    """The start, the end, and the points of a path that have good beads both before and after them."""
    beads = path.beads
    worth = np.full(beads.size, LONE_LINE)
    worth[beads.paired] = np.minimum(evidence(beads.only(beads.paired), work), BEST_BEAD)
    # A path that has lost its way makes its lengths fit by merging lines.
    worth += MERGED_LINE * np.maximum(beads.source.lengths + beads.target.lengths - 2, 0)
    # Where lengths are all the evidence there is, it stays low even on a path that has no rival.
    chances = np.where(beads.paired, path.probabilities, 0)
    firm = (_either_side(worth) > FIRM_EVIDENCE) | (_either_side(chances) > FIRM_PROBABILITY * FIRM_BEADS)
    firm[[0, -1]] = True
    return path.ends.compress(firm, 0)


def find(
    band: Band,
    shares: dict[tuple[int, int], float],
    evidence: Evidence,
    work: Work,
    gaps: Gaps = SHORT_GAPS,
) -> BeadPath:
    """The best path through a band, with beads of these shapes, which are as common as their `shares`."""
    shapes, widths = np.array(list(shares)), np.diff(band.starts)
    work.reserve("the search for a path", (_CELL_BYTES + np.float32().nbytes * len(shapes)) * band.starts[-1])
    rows, columns = np.repeat(np.arange(len(widths)), widths), spans(band.lows, widths)
    scores = np.empty((len(shapes), len(rows)), np.float32)

    def score(cells: slice) -> None:
        i, j = rows[cells], columns[cells]
        for shape, ((up, left), share) in enumerate(shares.items()):
            beads = Beads.of(Runs(np.maximum(i - up, 0), i), Runs(np.maximum(j - left, 0), j))
            scores[shape, cells] = evidence(beads, work) + np.log(share)

    list(work.map(score, slices(len(rows), _CELLS_AT_ONCE), "aligning"))
    # Lone lines of both sides come in one order, the source's first, so that each alignment counts once.
    start, goes_on, changes_side = np.log(gaps)
    lone = np.array([[start, goes_on, -np.inf], [start, changes_side, goes_on]])
    alone = np.zeros(rows[-1]), np.zeros(columns[-1])
    log_ratios = weigh_paths(band, shapes, scores, lone, alone, work)
    ends, probabilities = best_path(band, shapes, scores, alone, PRICE, work)

    shape, cell = np.nonzero(scores > LEAST_CONTENDER)
    most = CONTENDERS * len(widths) + SPARE_CONTENDERS
    if len(cell) > most:
        likeliest = np.argpartition(-scores[shape, cell], most)[:most]
        shape, cell = shape[likeliest], cell[likeliest]
    i, j = rows[cell], columns[cell]
    contenders = Beads.of(Runs(i - shapes[shape, 0], i), Runs(j - shapes[shape, 1], j))
    return BeadPath(ends, probabilities, log_ratios, gaps, contenders)
