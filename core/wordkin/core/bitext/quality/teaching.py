"""Learning from a noisy corpus what its good pairs are like."""

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.bitext.quality import habits, judge, links, spelling
from wordkin.core.bitext.quality.judge import GOOD, Judge, Teachers
from wordkin.core.bitext.quality.spelling import Strangeness
from wordkin.core.bitext.quality.teachers import Roll
from wordkin.core.bitext.quality.traits import SentencePairs
from wordkin.core.kernels.word_links import WHOLE
from wordkin.core.methods.parallel_text import ParallelText
from wordkin.core.work import Work
from wordkin.v1 import limits

MOST_PAIRS, MOST_CELLS = 60_000, 4_000_000  # of the teachers; more would change few verdicts
OFFERED_TOKENS = 600_000  # on a side, among which to find them
TEACHING_TOKENS = 100  # on a side; a longer pair teaches by its beginning
ROUNDS, BLIND_ROUNDS = 9, 3  # of finding links; the first ones know too little to say which pairs are good
FEWER_ROUNDS, MUCH_TEXT = 5, 0.45  # are enough for teachers that take this share of the budget
FIRST_WEIGHT = 0.7
SHARE_ROUNDS = 8  # rounds for the shares of the kinds of pairs alone
_PAIR_BYTES, _TOKEN_BYTES = 100, 150  # of memory


def teach(corpus: SentencePairs, work: Work, cells: int = MOST_CELLS) -> tuple[Judge, Ints]:
    """A judge for the words of a corpus, and the digests of its pairs."""
    work.reserve("the pairs", _PAIR_BYTES * corpus.size)

    def digests_of(rows: slice) -> Ints:
        some = corpus.part(rows)
        return np.array([some.digests, some.exact_digests])

    runs = judge.in_runs(corpus.source.lines.lengths, corpus.target.lines.lengths)
    digests, exact = np.hstack(list(work.map(digests_of, runs, "reading")))
    order = np.lexsort((exact, digests))
    pairs = _teachers(corpus, order[np.unique(digests[order], return_index=True)[1]], cells, work)
    (source, in_source), (target, in_target) = (
        spelling.learn(side, shared, work) for side, shared in zip(pairs.sides, pairs.shared, strict=True)
    )
    strangeness = spelling.stranger(in_source, in_target)

    usual, roll = habits.first_habits(pairs), Roll.of(pairs)
    classroom = links.Classroom(pairs.beginnings(TEACHING_TOKENS), roll.related(pairs), work)
    weights: Floats = FIRST_WEIGHT * (Strangeness(*strangeness).deviations < 2 * spelling.ODD_DEVIATIONS)
    rounds = FEWER_ROUNDS if classroom.size > MUCH_TEXT * cells else ROUNDS
    for done in range(rounds):
        work.on_progress("learning", done / rounds)
        words = classroom.relink(classroom.count(weights, work), work)
        if done >= BLIND_ROUNDS:
            # With the corpus's own shares, pairs that are not understood yet would never get to teach.
            chances = judge.chances_of(judge.signs_of(usual, pairs, words, strangeness), habits.USUAL_SHARES)
            usual, weights = habits.refitted(usual, pairs, chances[:, GOOD]), chances[:, GOOD] ** 2
    usual = habits.with_agreement(usual, pairs.beginnings(TEACHING_TOKENS), words[:, WHOLE], weights)
    signs = judge.signs_of(usual, pairs, words, strangeness)
    for _ in work.each(range(SHARE_ROUNDS), 1):
        usual = habits.with_shares(usual, judge.chances_of(signs, np.array(usual.shares)))
    scales = classroom.count(weights, work)
    known = ParallelText(source, target, classroom.kept(scales.counts), usual)
    teachers = Teachers(roll, scales.taught, strangeness)
    return Judge.of(known, pairs.source.traits, pairs.target.traits, work, teachers), digests


def _teachers(corpus: SentencePairs, rows: Ints, cells: int, work: Work) -> SentencePairs:
    """The first of some pairs that have no plain fault, as many as the budget allows.

    The `rows` come in the order of their digests, which is as good as a random one and does not depend on the
    order of the corpus.
    """
    longer = corpus.longer
    rows = rows[longer[rows] <= limits.LINE_TOKENS]
    rows = rows[longer[rows].cumsum() <= OFFERED_TOKENS]
    work.reserve("the teachers", _TOKEN_BYTES * longer[rows].sum())
    offered = corpus.take(rows)
    plain = offered.take(np.flatnonzero(~offered.empty & ~offered.broken & (offered.copied < 1)))
    work.check()
    rows = np.flatnonzero(habits.copy_log_odds(habits.first_habits(plain), plain) < 0)[:MOST_PAIRS]
    costs = links.cells_of(plain.beginnings(TEACHING_TOKENS))
    return plain.take(rows[costs[rows].cumsum() <= cells])
