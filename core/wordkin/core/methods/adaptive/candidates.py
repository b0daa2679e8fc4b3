"""The pairs of two vocabularies that are worth the HMM's time."""

import numpy as np

from wordkin.core.arrays import Ints, Pairs
from wordkin.core.methods.adaptive.hmm import PairHmm
from wordkin.core.methods.adaptive.translations import TranslationScorer
from wordkin.core.search.best import Best, Quota
from wordkin.core.search.index import Index
from wordkin.core.search.measure import BY_MEAN, KNOTS, Measure, scheme, strand
from wordkin.core.search.tiles import search
from wordkin.core.work import Work, slices

EXHAUSTIVE_PAIRS = 20_000  # up to this many, all pairs are candidates
LEARNING_THRIFT = 4  # learning makes do with this many times fewer
# Candidates from each trie of an index. Contexts can raise a word that a plain alignment puts far down.
INDEXED, INDEXED_WITH_CONTEXTS = 32, 256
GLOSS_WEIGHT = 8  # of gloss similarity beside the sounds' score, in choosing candidates
# A pair with barely related glosses needs sounds so good that the search has found it already.
LEAST_SIMILARITY, LEAST_SIMILARITY_TO_LEARN = 0.1, 0.3
COMMON_TERM = 500  # a word of more targets' glosses than this singles out none of them
CLOSE_RELATIONS = "gloss synonymy", "gloss hypernymy"

# The proposal is a plain alignment over the HMM's table of links, in whole steps.
STEPS = 8  # in a unit of log odds
SKIP, START = -5, -12  # in steps
SHIFT, BEST_LINK = 0.3, 6  # in log odds
LENGTH_OFFSET = 2  # keeps short words from matching everything
STRETCH = 3
_WORDS_AT_ONCE = 16


def proposal(hmm: PairHmm) -> Measure:
    words = hmm.source.words, hmm.target.words
    strands = strand(words[0], hmm.source.groups, SKIP), strand(words[1], hmm.target.groups, SKIP)
    link = (STEPS * np.clip(hmm.table + SHIFT, -BEST_LINK, BEST_LINK)).round()
    moves = scheme(words, strands, link, twin_bonus=(STEPS * hmm.twin_bonus).round(), floor=START)
    source_norms, target_norms = (
        (BEST_LINK * STEPS * (side.lengths + LENGTH_OFFSET)).astype(np.float32) for side in words
    )
    return Measure(moves, source_norms, target_norms, BY_MEAN, STRETCH * KNOTS)


def indexed_candidates(hmm: PairHmm, index: Index, per_source: int, work: Work) -> Pairs:
    """The likeliest of the indexed words for each source, by sound."""
    moves, has_contexts = proposal(hmm).scheme, hmm.known and hmm.known.contexts
    count = max(per_source, INDEXED_WITH_CONTEXTS if has_contexts else INDEXED)

    def of_run(run: slice) -> list[Ints]:
        return [
            index.matches(moves, at, count, 2 * LENGTH_OFFSET)
            for at in work.each(range(run.start, run.stop), 1)
        ]

    found = [own for some in work.map(of_run, slices(len(hmm.source.words), _WORDS_AT_ONCE)) for own in some]
    return Pairs(np.arange(len(found)).repeat(list(map(len, found))), np.concatenate(found))


def candidates(sounds: TranslationScorer, per_source: int, work: Work, among: Ints | None = None) -> Pairs:
    """The likeliest targets of each source, by sound and again by sound and gloss.

    `among` is a sample of the sources to learn from.
    """
    sides, learning = sounds.sides, among is not None
    sources = np.arange(len(sides.source)) if among is None else among
    affordable = EXHAUSTIVE_PAIRS // len(sources) // (LEARNING_THRIFT if learning else 1)
    quota = Quota(max(per_source, affordable), per_source=True)
    if quota.most >= len(sides.target):
        return Pairs.product(sources, np.arange(len(sides.target)))
    by_sound = search(
        [proposal(sounds.hmm)], quota, work, "learning" if learning else "scoring", among
    ).pairs()
    if not sides.meanings:
        return by_sound

    least = LEAST_SIMILARITY_TO_LEARN if learning else LEAST_SIMILARITY
    found = [by_sound]
    for related, threshold in (
        (sides.meanings.sharing_words(among, COMMON_TERM), least),
        (sides.meanings.having(CLOSE_RELATIONS, among, COMMON_TERM), -1),
    ):
        best = Best(quota, *sides.sizes)
        for pairs in related.runs(work):
            similarity = sides.meanings.similarity(pairs)
            pairs, similarity = pairs.take(similarity > threshold), similarity[similarity > threshold]
            best.offer(pairs, sounds.scores(pairs, work) + GLOSS_WEIGHT * similarity)
        found.append(best.pairs())
    return Pairs.union(*found)
