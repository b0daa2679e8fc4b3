"""Wordkin's judge of sentence pairs as a filter for OpusFilter. See opusfilter.yaml."""

from itertools import islice

from opusfilter import CLEAN_HIGH, FilterABC

from wordkin.client import Client

PAIRS_AT_ONCE = 100_000


class WordkinFilter(FilterABC):
    """Keeps the likely translations, by a model that `wordkin filter --save-as` has made."""

    score_direction = CLEAN_HIGH
    accept_threshold, reject_threshold = 0, 1 + 1e-6

    def __init__(self, model, threshold=0.5, server=None, **options):
        super().__init__(**options)
        self.model, self.threshold = model, threshold
        self.kin = Client(server) if server else Client.local()

    def score(self, pairs):
        for _, probability in self._scored(pairs):
            yield probability

    def accept(self, score):
        return score >= self.threshold

    # OpusFilter's own versions of these two would make a call for each pair.
    def filter(self, pairs):
        return (pair for pair, probability in self._scored(pairs) if self.accept(probability))

    def filterfalse(self, pairs):
        return (pair for pair, probability in self._scored(pairs) if not self.accept(probability))

    def _scored(self, pairs):
        pairs = iter(pairs)
        while batch := list(islice(pairs, PAIRS_AT_ONCE)):
            scores = self.kin.score_sentences(*zip(*batch, strict=True), model=self.model)
            yield from zip(batch, scores.probabilities.tolist(), strict=True)
