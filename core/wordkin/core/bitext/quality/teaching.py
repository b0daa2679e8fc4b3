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

MOST_PAIRS, MOST_CELLS = 60_000, 6_000_000  # of the teachers; more would change few verdicts
OFFERED_TOKENS = 1_000_000  # on a side, among which to find them
LONGEST_TEACHER = 150  # tokens on a side
ROUNDS, BLIND_ROUNDS = 9, 3  # of finding links; the first ones know too little to say which pairs are good
FIRST_WEIGHT = 0.7
SHARE_ROUNDS = 8  # rounds for the shares of the kinds of pairs alone
_PAIR_BYTES, _TOKEN_BYTES = 100, 200  # of memory


def teach(corpus: SentencePairs, work: Work) -> tuple[Judge, Ints]:
    """A judge for the words of a corpus, and the digests of its pairs."""
    work.reserve("the pairs", _PAIR_BYTES * corpus.size)
    runs = judge.in_runs(corpus.source.lines.lengths, corpus.target.lines.lengths)
    digests = np.concatenate(list(work.map(lambda rows: corpus.part(rows).digests, runs, "reading")))
    pairs = _teachers(corpus, digests, work)
    (source, in_source), (target, in_target) = (
        spelling.learn(side, shared, work) for side, shared in zip(pairs.sides, pairs.shared, strict=True)
    )
    strangeness = spelling.stranger(in_source, in_target)

    usual, roll = habits.first_habits(pairs), Roll.of(pairs)
    classroom = links.Classroom(pairs, roll.related(pairs), work)
    weights: Floats = FIRST_WEIGHT * (Strangeness(*strangeness).deviations < 2 * spelling.ODD_DEVIATIONS)
    for done in range(ROUNDS):
        work.on_progress("learning", done / ROUNDS)
        words = classroom.relink(classroom.count(weights, work), work)
        if done >= BLIND_ROUNDS:
            # With the corpus's own shares, pairs that are not understood yet would never get to teach.
            chances = judge.chances_of(judge.signs_of(usual, pairs, words, strangeness), habits.USUAL_SHARES)
            usual, weights = habits.refitted(usual, pairs, chances[:, GOOD]), chances[:, GOOD] ** 2
    usual = habits.with_agreement(usual, pairs, words[:, WHOLE], weights)
    signs = judge.signs_of(usual, pairs, words, strangeness)
    for _ in work.each(range(SHARE_ROUNDS), 1):
        usual = habits.with_shares(usual, judge.chances_of(signs, np.array(usual.shares)))
    scales = classroom.count(weights, work)
    known = ParallelText(source, target, classroom.kept(scales.counts), usual)
    teachers = Teachers(roll, scales.taught, strangeness)
    return Judge.of(known, pairs.source.traits, pairs.target.traits, work, teachers), digests


def _teachers(corpus: SentencePairs, digests: Ints, work: Work) -> SentencePairs:
    """Distinct pairs with no plain fault, as many as the budget allows.

    They come in the order of their digests, which is as good as a random one and does not depend on the
    order of the corpus.
    """
    rows = np.unique(digests, return_index=True)[1]
    longer = np.maximum(corpus.source.lines.lengths, corpus.target.lines.lengths)
    rows = rows[longer[rows] <= LONGEST_TEACHER]
    rows = rows[longer[rows].cumsum() <= OFFERED_TOKENS]
    work.reserve("the teachers", _TOKEN_BYTES * longer[rows].sum())
    offered = corpus.take(rows)
    plain = offered.take(np.flatnonzero(~offered.empty & ~offered.broken & (offered.copied < 1)))
    work.check()
    rows = np.flatnonzero(habits.copy_log_odds(habits.first_habits(plain), plain) < 0)[:MOST_PAIRS]
    return plain.take(rows[links.cells_of(plain)[rows].cumsum() <= MOST_CELLS])
