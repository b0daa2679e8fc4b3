"""Which words of a sentence-aligned corpus translate each other, and which of those are cognate."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, offsets_of, sigmoid, spread
from wordkin.core.bitext.cognates import COGNATE_SHARE, TokenScorer, TokenWords
from wordkin.core.bitext.tokens import Lines
from wordkin.core.kernels.cooccurrence import MOST_LINKS, compete, invert, together
from wordkin.core.methods.lesson import Judgement, Lesson
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.sides import Sides
from wordkin.core.recipe import Recipe
from wordkin.core.search.best import Best, Quota
from wordkin.core.work import Jobs, Work, slices, slices_by_cost

LEAST_SHARE = 0.05  # of their lines, that two words must have in common
PARTNERS = Quota(8, per_source=True, floor=-4)  # of each source word, that compete in the sentences
# The odds of a link grow with the square of the other lines that two words share, against those that
# they do not. These give the odds of words with no other line, and how slowly rare words gain trust.
LINK_ODDS, FIRST_MEETING, CAUTION = 200, 0.02, 3
MOST_LOG_ODDS = 12.0
MOST_WITNESSES = 2  # the lines of a pair count as at most this many independent ones
LEARNING_WORDS, LEAST_WEIGHT = 3000, 0.2
RIVALRY = 3  # what competition takes from the log odds of a link, which learning does not wait for
_FEWEST_PAIRS, _MOST_PAIRS, _JOBS = 50_000, 1 << 20, 4  # in one job; and the jobs, where that allows
_LINES_AT_ONCE = 20_000
_LINKS_AT_ONCE = 1 << 21  # that may compete between two checks for a cancellation
# Bytes of memory: for each token and line in the index, for a pair in a job, and for a word's candidates.
_TOKEN_BYTES, _LINE_BYTES, _PAIR_BYTES, _WORD_BYTES = 20, 40, 50, 120 * PARTNERS.most


def memory(source: Lines, target: Lines) -> int:
    """About what a `Corpus` takes."""
    return _TOKEN_BYTES * (len(source.tokens) + len(target.tokens)) + _LINE_BYTES * source.size


class Candidates(NamedTuple):
    pairs: Pairs
    counts: Ints  # of the lines that they share
    log_odds: Floats  # that two of their tokens in one pair of lines are linked


class Partners(NamedTuple):
    pairs: Pairs
    counts: Ints  # of the lines that they share
    translation: Floats  # the probability that they translate each other
    cognate: Floats  # and that they are cognate, if they do


class Corpus:
    """Pairs of lines, with an index from each source word to its lines."""

    def __init__(
        self, source: Lines, target: Lines, sizes: tuple[int, int], least_share: float = LEAST_SHARE
    ) -> None:
        self.source, self.target, self.sizes, self._least_share = source, target, sizes, least_share
        self._index = lines, starts = invert(source.packed, sizes[0])
        self._source_lines, self._target_lines = np.diff(starts), np.diff(invert(target.packed, sizes[1])[1])
        # The most partners that each source word can have, which sizes the jobs.
        lengths = np.diff(target.offsets).astype(np.int32)[lines]
        self._reach = np.diff(np.append(0, lengths.cumsum(dtype=np.int64))[starts])

    def _link_odds(self, pairs: Pairs, counts: Ints) -> Floats:
        """The log odds that two tokens in one pair of lines are linked, from their words' lines alone."""
        x, y = self._source_lines[pairs.sources], self._target_lines[pairs.targets]
        # Only the other lines count, or any two rare words would look like a perfect match.
        by_chance = (x - 1) * (y - 1) / (self.source.size + 1)
        shared = np.maximum(counts - 1 - by_chance, 0)
        apart = (x - shared) * (y - shared) + CAUTION * np.minimum(x, y) + 1
        log_odds: Floats = np.log((shared**2 + FIRST_MEETING) * LINK_ODDS / apart)
        return log_odds

    def _best_partners(
        self, words: Ints, sounds: TokenScorer | None, least_lines: int, work: Work
    ) -> tuple[Ints, Ints, Floats]:
        found = np.empty((np.minimum(self._reach[words], self.sizes[1]).sum(), 3), np.int32)
        size = together(words, self._index, self.target.packed, self._target_lines, self._least_share, found)
        found = found[:size]
        sources, targets, counts = found[found[:, -1] >= least_lines].T.astype(np.int64, order="C")
        pairs = Pairs(sources, targets)
        log_odds = self._link_odds(pairs, counts)
        if sounds:
            log_odds += np.log(1 - sounds.prior) + np.logaddexp(0, sounds.log_odds(pairs, work))
        best = Best(PARTNERS, len(words) + 1, PARTNERS.most)
        best.offer(Pairs(np.searchsorted(words, sources), np.arange(pairs.size)), log_odds)
        kept = np.sort(best.found().pairs.targets)
        return pairs.keys[kept], counts[kept], log_odds[kept]

    def candidates(
        self, words: Ints, sounds: TokenScorer | None, work: Work, least_lines: int = 1
    ) -> Candidates:
        """The best partners of some source words."""
        reach = self._reach[words]
        job_size = max(min(_MOST_PAIRS, reach.sum() // _JOBS), _FEWEST_PAIRS)
        jobs = Jobs(len(runs := slices_by_cost(reach, job_size)), lambda at: words[runs[at]])
        pairs_at_once = min(reach.sum(), work.threads * (job_size + self.sizes[1]))
        work.reserve("the partners of words", _PAIR_BYTES * pairs_at_once + _WORD_BYTES * len(words))
        parts = work.map(lambda some: self._best_partners(some, sounds, least_lines, work), jobs, "counting")
        keys, counts, log_odds = map(np.concatenate, zip(*parts, strict=True))
        return Candidates(Pairs.from_keys(keys), counts, log_odds)

    def partners(self, sounds: TokenScorer | None, work: Work, least_lines: int = 1) -> Partners:
        """The candidates of all source words, once their tokens have competed in each pair of lines."""
        pairs, counts, log_odds = self.candidates(np.arange(self.sizes[0]), sounds, work, least_lines)
        edges = pairs.targets, offsets_of(np.bincount(pairs.sources, minlength=self.sizes[0]))
        odds = np.exp(np.minimum(log_odds, MOST_LOG_ODDS))

        possible_links = np.minimum(np.diff(self.source.offsets) * np.diff(self.target.offsets), MOST_LINKS)

        def link(lines: slice) -> Floats:
            own, source, target = np.zeros(pairs.size), self.source.part(lines), self.target.part(lines)
            for run in work.each(slices_by_cost(possible_links[lines], _LINKS_AT_ONCE), 1):
                compete(source.part(run).packed, target.part(run).packed, edges, odds, self.sizes[1], own)
            return own

        links = sum(work.map(link, slices(self.source.size, _LINES_AT_ONCE), "linking"), np.zeros(pairs.size))
        missed = 1 - np.minimum(links / counts, 1)
        translation = 1 - missed ** np.minimum(np.sqrt(counts), MOST_WITNESSES)
        cognate = sigmoid(sounds.log_odds(pairs, work)) if sounds else np.zeros(pairs.size)
        return Partners(pairs, counts, translation, cognate)


@dataclass
class _CorpusLesson(Lesson):
    """The pairs that co-occurrence and sound both support."""

    sides: Sides
    corpus: Corpus
    words: TokenWords
    prior: float
    rounds: int
    keeps_model: bool

    def judge(self, scorer: Scorer, last: Judgement | None, work: Work) -> Judgement:
        sounds = TokenScorer(self.words, scorer, self.prior)
        pairs, _, log_odds = self.corpus.candidates(
            spread(self.corpus.sizes[0], LEARNING_WORDS), sounds, work
        )
        chances = sigmoid(log_odds - RIVALRY) * sigmoid(sounds.log_odds(pairs, work))
        words, kept = self.words.readable(pairs)
        return Judgement(words, log_odds[kept], np.where(chances > LEAST_WEIGHT, chances, 0)[kept])


def study(
    recipe: Recipe, corpus: Corpus, words: TokenWords, work: Work, rounds: int = 1, keeps_model: bool = False
) -> TokenScorer:
    """Learn the sound correspondences of a corpus, unless the model has them."""
    prior = recipe.prior or COGNATE_SHARE
    learned = recipe.study(_CorpusLesson(words.sides, corpus, words, prior, rounds, keeps_model), work)
    return TokenScorer(words, learned.scorer, prior)
