"""Whether two documents translate each other at all."""

import numpy as np

from wordkin.core.arrays import Floats, sigmoid, sums
from wordkin.core.bitext.alignment.document import Document
from wordkin.core.bitext.alignment.paths import BeadPath

SAME_SUBJECT = 0.2  # the evidence for each line that texts on one subject have without being translations
SUBJECT_SHARE, MOST_BY_SUBJECT = 0.3, 0.18  # and for each token: as a share of that of translations; at most
EVIDENCE_WEIGHT = 0.5  # beads are not independent witnesses
LEAST_COVERED, COVERAGE_SLOPE = 0.3, 20  # translations pair at least this share of one document's lines
LEAST_TRANSLATED, TRANSLATED_SLOPE = 0.1, 60  # and at least this share of that text is no copy


def same_text(path: BeadPath, source: Document, target: Document, agreement: float = 0) -> Floats:
    """For each pair of documents, the probability that they say the same, be it in one language.

    `agreement` is the evidence that a token of a good pair has, if the path rests on words that were learned.
    """
    beads, chances = path.paired()
    owners, lines = source.owners[beads.source.starts], np.diff([source.bounds, target.bounds])
    covered = np.divide([sums(owners, runs.lengths * chances, lines.shape[1]) for runs in beads.sides], lines)
    # Lone lines have a cost too, which should not count where one document is simply longer.
    cost_of_surplus = np.ptp(lines, 0) * -np.log(path.gaps.goes_on)
    tokens = np.minimum(*(np.diff(side.lines.offsets[side.bounds]) for side in (source, target)))
    by_subject = SAME_SUBJECT * lines.min(0) + min(SUBJECT_SHARE * agreement, MOST_BY_SUBJECT) * tokens
    by_evidence = EVIDENCE_WEIGHT * (path.log_ratios + cost_of_surplus - by_subject)
    return sigmoid(np.minimum(by_evidence, COVERAGE_SLOPE * (covered.max(0) - LEAST_COVERED)))


def translated(path: BeadPath, source: Document, copies: Floats) -> Floats:
    """For each pair of documents, the probability that one is not a mere copy. `copies` has that of beads."""
    beads, _ = path.paired()
    owners, sizes = source.owners[beads.source.starts], beads.source.total(source.characters)
    copied, paired = (sums(owners, own, len(source.bounds) - 1) for own in (sizes * copies, sizes))
    return sigmoid(TRANSLATED_SLOPE * (1 - copied / np.maximum(paired, 1) - LEAST_TRANSLATED))
