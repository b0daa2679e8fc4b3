"""Weighing the matches of one word or a few, which cannot show what kind of vocabulary they meet.

It may list inflected forms, so the forms of one match are no sign of chance and no rivals. It may hold a
translation of every word, so a gloss makes a pair no likelier than any two translations are.
"""

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, log_odds_of, positions_of
from wordkin.core.kernels.relatives import heads
from wordkin.core.methods.adaptive.vocabularies import EntryScorer
from wordkin.core.networks import Networks
from wordkin.core.ranking import rivals
from wordkin.core.ranking.probabilities import TRANSLATION_PRIOR
from wordkin.core.ranking.rivals import RUNNERS_UP, Field, Verdict
from wordkin.core.search.best import Scored
from wordkin.core.words.encoding import Words
from wordkin.core.work import Work

# On the smaller side. With more, counting forms once overrates the words that have no partner.
MOST_WORDS = 9
MOST_FORMS = 512  # so many of a word's best matches are searched for forms of each other


def weigh(field: Field, candidates: Scored, scorer: EntryScorer, networks: Networks, work: Work) -> Verdict:
    """As `rivals.weigh`, if one side has few words."""
    pairs, scores = candidates
    side = int(field.sizes[1] < field.sizes[0])
    others, head = (scorer.sides.target, scorer.sides.source)[side], np.arange(len(scores))
    for own in work.each(list(positions_of(pairs[side])), 1):
        best = own[np.argsort(-scores[own], kind="stable")]
        head[best] = best[_heads(others, pairs[1 - side][best])]
    verdict = _weigh_heads(field, candidates, head, networks, work)
    if not field.glossed:
        return verdict
    most = _as_translations(scorer, pairs, work) - log_odds_of(verdict.prior)
    return rivals.settled(field, np.minimum(verdict.scores, most), verdict.prior)


def weigh_apart(
    field: Field, candidates: Scored, scorer: EntryScorer, networks: Networks, work: Work
) -> Floats:
    """The log odds of each candidate, as if its source were the only one. They come in order of sources."""
    pairs, scores = candidates
    log_odds = np.empty(len(scores), np.float32)
    for own in np.split(np.arange(len(scores)), np.flatnonzero(np.diff(pairs.sources)) + 1):
        best = own[np.argsort(-scores[own], kind="stable")]
        alone = Scored(Pairs(np.zeros_like(best), np.arange(len(best))), scores[best])
        head = _heads(scorer.sides.target, pairs.targets[best])
        weighed, prior = _weigh_heads(field, alone, head, networks, work)
        log_odds[best] = weighed + log_odds_of(prior)
    return np.minimum(log_odds, _as_translations(scorer, pairs, work)) if field.glossed else log_odds


def _heads(words: Words, matches: Ints) -> Ints:
    """For each of a word's matches, best first, the place of the best one that is a form of the same word."""
    head = np.arange(len(matches))
    # The weakest stand for themselves, or a word whose matches are all akin would have no runners-up.
    searched = matches[:-RUNNERS_UP][:MOST_FORMS]
    head[: len(searched)] = heads(words.symbols, words.offsets, searched)
    return head


def _weigh_heads(field: Field, candidates: Scored, head: Ints, networks: Networks, work: Work) -> Verdict:
    """Only the heads compete. The other forms follow them, as far behind as they were."""
    pairs, scores = candidates
    is_head = head == np.arange(len(head))
    weighed, prior = rivals.weigh(field, Scored(pairs.take(is_head), scores[is_head]), networks, work)
    behind = scores[head] - scores
    return Verdict(weighed[is_head.cumsum()[head] - 1] - behind, prior)


def _as_translations(scorer: EntryScorer, pairs: Pairs, work: Work) -> Floats:
    """The log odds that some pairs would have if they were known to be translations."""
    return scorer.by_form(pairs, work) + log_odds_of(TRANSLATION_PRIOR)
