"""A first path through two documents, from lengths and look-alikes: by ever wider searches."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.bitext.alignment import paths
from wordkin.core.bitext.alignment.bead_lengths import Lengths
from wordkin.core.bitext.alignment.document import Document, corners_of
from wordkin.core.bitext.alignment.evidence import BeadEvidence
from wordkin.core.bitext.alignment.matches import Matches
from wordkin.core.bitext.alignment.paths import BeadPath, Gaps
from wordkin.core.work import Work

FIRST_REACH, FIRST_SLACK, ANCHOR_STRIDE = 6, 12, 4
WIDTHS = 4, 12, 36, 36, 36, 36, 36, 36  # of the later searches, for the root of the lines in doubt
COVERED_WIDTHS = 3  # a stretch of so many widths lies wholly inside its band
CELLS_PER_LINE, SPARE_CELLS = 40, 500_000  # how far the band may be widened
NARROWING = 0.75  # of a band that is over that budget
STALLED = 0.95  # the share of the doubt that is left when a search has gained nothing
MANY_ANCHORS, RATIO_STRETCHES = 40, 12  # the ratio of lengths is the median over stretches between anchors
RATIO_RANGE = 1.5  # how far it may lie from that of the mean lines
# A passage may be missing if this share of the shorter side is in doubt, and the other is longer by
# a tenth of it, or by lines in this range.
MUCH_DOUBT, LONG_SURPLUS, LONG_GAP = 0.25, 0.1, (20, 100)


class FirstPass(NamedTuple):
    evidence: BeadEvidence
    path: BeadPath


def first_pass(source: Document, target: Document, matches: Matches, work: Work) -> FirstPass:
    """If much is in doubt and one side is far longer, a passage may be missing. That would spoil the ratio
    of lengths between sparse anchors, so a second try takes that of the mean lines, and long gaps.
    """
    corners = corners_of(source, target)
    points = np.vstack([(0, 0), paths.chain(matches.anchors()), ends := corners[-1]])
    anchors = points[:-1:ANCHOR_STRIDE]
    by_lines = target.mean_length / source.mean_length
    by_anchors = np.clip(
        _ratio_between(points, source, target), by_lines / RATIO_RANGE, by_lines * RATIO_RANGE
    )
    shorter, surplus = ends.min(), np.ptp(ends)

    tried = []
    for ratio, gaps in ((float(by_anchors), paths.SHORT_GAPS), (by_lines, paths.LONG_GAPS)):
        evidence = BeadEvidence(Lengths(source, target, ratio), matches)
        path, doubt = _search(anchors, corners, evidence, gaps, work)
        tried.append(FirstPass(evidence, path))
        if doubt < MUCH_DOUBT * shorter or surplus < np.clip(LONG_SURPLUS * shorter, *LONG_GAP):
            break
    return max(tried, key=lambda one: one.path.log_ratios.sum())


def _ratio_between(points: Ints, source: Document, target: Document) -> float:
    steps = points[:: len(points) // RATIO_STRETCHES] if len(points) > MANY_ANCHORS else points[[0, -1]]
    x, y = np.diff(source.characters[steps[:, 0]]) + 1, np.diff(target.characters[steps[:, 1]]) + 1
    return float(np.median(y / x))


def _search(
    anchors: Ints, corners: Ints, evidence: BeadEvidence, gaps: Gaps, work: Work
) -> tuple[BeadPath, int]:
    """Start near the anchors. Where the path is in doubt, search ever more widely between firm ground.

    Gives the path, and the lines of the shorter side that are still in doubt.
    """
    budget = CELLS_PER_LINE * corners[-1].max() + SPARE_CELLS
    band, doubt, widest = paths.around(anchors, corners, FIRST_REACH, 1, FIRST_SLACK), 0, False
    for width in (*WIDTHS, None):
        path = paths.find(band, paths.SIMPLE_SHAPES, evidence.of, work, gaps)
        points = paths.through(paths.firm_ground(path, evidence.of, work), corners)
        stretches = np.diff(points, axis=0).min(1)
        before, doubt = doubt, int(stretches[stretches > 2 * paths.FIRM_BEADS].sum())
        # A band that can be no wider moves on with the firm ground, for as long as that grows.
        if (
            width is None
            or stretches.max() <= COVERED_WIDTHS * width
            or (widest and doubt > STALLED * before)
        ):
            break
        most = paths.MAX_REACH
        while (band := paths.around(points, corners, paths.NEAR, width, most)).starts[-1] > budget and most:
            most = int(most * NARROWING)
        widest = most < paths.MAX_REACH or width == WIDTHS[-1]
    return path, doubt
