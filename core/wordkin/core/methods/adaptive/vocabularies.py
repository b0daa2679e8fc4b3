"""Scoring two entries of vocabularies, which need not be translations: by their forms and their glosses."""

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.kernels.features import LONG_WORD
from wordkin.core.meaning.relations import FEATURES
from wordkin.core.methods.adaptive.candidates import candidates
from wordkin.core.methods.adaptive.edges import EdgeOdds
from wordkin.core.methods.adaptive.translations import TranslationScorer
from wordkin.core.methods.correspondence import Correspondence
from wordkin.core.methods.scorer import Evidence, Scorer
from wordkin.core.networks import Networks, squashed, stacked
from wordkin.core.search.best import Quota, Scored
from wordkin.core.search.links import Link
from wordkin.core.work import Work

# The scales of the networks' inputs only bring each to about -3 to 3.
SCORE_REACH, INPUT_HEIGHT = 12, 3
USUAL_LOG_LENGTH = 1.75


class EntryScorer(Scorer):
    def __init__(self, sounds: TranslationScorer, networks: Networks) -> None:
        super().__init__(sounds.model, sounds.sides)
        self.sounds, self._networks, self._meanings = sounds, networks, sounds.sides.meanings
        known = sounds.hmm.known
        self._edges = EdgeOdds(self.sides.source, self.sides.target, known.edges if known else [])
        self._related = (self._meanings.similarity, self._meanings.features) if self._meanings else None

    def form_inputs(self, pairs: Pairs, sound: Floats) -> Floats:
        """What corrects the sounds' score, for words that need not be translations."""
        x, y = self.sides.lengths(pairs)
        mean_length = (x + y) / 2
        beginnings, endings = self._edges.of(pairs)
        return stacked(
            pairs.size,
            sound=squashed(sound, SCORE_REACH, INPUT_HEIGHT),
            sound_per_segment=sound / mean_length,
            length=_length_input(mean_length),
            unevenness=1.5 * abs(x - y) / mean_length,
            beginnings=beginnings / 2,
            endings=endings / 2,
        )

    def gloss_inputs(self, pairs: Pairs, form: Floats) -> Floats:
        assert self._related
        similarity, masks = (related.of(pairs) for related in self._related)
        has_feature = np.unpackbits(masks.astype(np.uint8)[:, None], 1, bitorder="little").T
        x, y = self.sides.lengths(pairs)
        return stacked(
            pairs.size,
            form=squashed(form, SCORE_REACH, INPUT_HEIGHT),
            length=_length_input((x + y) / 2),
            similarity=2 * similarity,
            root_of_similarity=2 * np.sqrt(similarity),
            shares_a_word=similarity > 0,
            **dict(zip(FEATURES, has_feature, strict=True)),
        )

    def form(self, pairs: Pairs, sound: Floats) -> Floats:
        return sound + self._networks["forms"](self.form_inputs(pairs, sound))[:, 0]

    def meaning(self, pairs: Pairs, form: Floats) -> Floats:
        if not self._meanings:
            return np.zeros(pairs.size)
        added = self._networks["glosses"](self.gloss_inputs(pairs, form))[:, 0]
        return np.where(self._meanings.blank(pairs), 0, added)

    def score(self, pairs: Pairs) -> Floats:
        form = self.form(pairs, self.sounds.score(pairs))
        return form + self.meaning(pairs, form)

    def explain(self, pairs: Pairs, work: Work) -> Evidence:
        evidence = self.sounds.explain(pairs, work)
        form = self.form(pairs, self.sounds.scores(pairs, work))
        evidence["phonetic"] = form - evidence.get("correspondences", 0)
        if self._meanings:
            evidence["meaning"] = self.meaning(pairs, form)
        return evidence

    def align(self, source: int, target: int) -> list[Link]:
        return self.sounds.align(source, target)

    def propose(self, quota: Quota, work: Work, among: Ints | None = None) -> Scored:
        pairs = candidates(self.sounds, quota.most, work, among)
        return Scored(pairs, self.scores(pairs, work, "rescoring"))

    def correspondences(self, work: Work) -> list[Correspondence] | None:
        return self.sounds.correspondences(work)


def _length_input(mean_length: Floats) -> Floats:
    return 2 * (np.log(np.minimum(mean_length, LONG_WORD)) - USUAL_LOG_LENGTH)
