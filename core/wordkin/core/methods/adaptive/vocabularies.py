"""Scoring two entries of vocabularies, which need not be translations: by their forms and their glosses."""

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, spans
from wordkin.core.kernels.features import LONG_WORD
from wordkin.core.meaning.relations import FEATURES
from wordkin.core.methods.adaptive.candidates import candidates, proposal
from wordkin.core.methods.adaptive.contexts import ContextOdds, Counted
from wordkin.core.methods.adaptive.edges import EdgeOdds
from wordkin.core.methods.adaptive.translations import TranslationScorer
from wordkin.core.methods.correspondence import Correspondence
from wordkin.core.methods.scorer import Evidence, Scorer
from wordkin.core.methods.sides import Sides
from wordkin.core.networks import Networks, levelled, stacked
from wordkin.core.search.best import Quota, Scored
from wordkin.core.search.links import Link
from wordkin.core.search.tiles import search
from wordkin.core.words.encoding import Words
from wordkin.core.work import Work

SCORE_REACH = 16  # the networks tell scores apart up to about here
LONG_GLOSS = 20  # words; more make no difference
MANY_COGNATES = 3000  # more are no better to learn from
DECOY_CANDIDATES = 4  # by sound, and again by gloss; only the best one counts


class EntryScorer(Scorer):
    def __init__(self, sounds: TranslationScorer, networks: Networks, counted: Counted | None = None) -> None:
        super().__init__(sounds.model, sounds.sides)
        self.sounds, self._networks, self._meanings = sounds, networks, sounds.sides.meanings
        hmm, known = sounds.hmm, sounds.model.adaptive
        self._edges = EdgeOdds(self.sides.source, self.sides.target, known.edges if known else [])
        self._contexts = None
        if known and known.contexts and known.contexts.columns:
            self._contexts = ContextOdds(hmm.source, hmm.target, hmm.table, known.contexts, counted)

    def form_inputs(self, pairs: Pairs, sound: Floats) -> Floats:
        """What corrects the sounds' score, for words that need not be translations."""
        x, y = self.sides.lengths(pairs)
        mean_length = (x + y) / 2
        beginnings, endings = self._edges.of(pairs)
        contexts = self._contexts.of(pairs) if self._contexts else np.zeros(pairs.size)
        return stacked(
            pairs.size,
            sound=levelled(sound, SCORE_REACH),
            sound_per_segment=sound / mean_length,
            length=np.log(np.minimum(mean_length, LONG_WORD)),
            unevenness=abs(x - y) / mean_length,
            beginnings=beginnings,
            endings=endings,
            contexts=levelled(contexts, 2 * SCORE_REACH),
            contexts_per_segment=contexts / mean_length,
            taught_by=np.log1p(min(self._contexts.cognates, MANY_COGNATES)) if self._contexts else 0,
        )

    def gloss_inputs(self, pairs: Pairs, form: Floats) -> Floats:
        assert self._meanings
        similarity, masks = self._meanings.similarity(pairs), self._meanings.masks(pairs)
        closeness, wordiness = (
            self._meanings.closeness(pairs),
            np.minimum(self._meanings.lengths(pairs), LONG_GLOSS),
        )
        has_feature = np.unpackbits(masks.astype(np.uint8)[:, None], 1, bitorder="little").T
        x, y = self.sides.lengths(pairs)
        return stacked(
            pairs.size,
            form=levelled(form, SCORE_REACH),
            length=np.log(np.minimum((x + y) / 2, LONG_WORD)),
            similarity=similarity,
            root_of_similarity=np.sqrt(similarity),
            shares_a_word=similarity > 0,
            **dict(zip(FEATURES, has_feature, strict=True)),
            **closeness._asdict(),
            shorter_gloss=np.log1p(wordiness.min(0)),
            longer_gloss=np.log1p(wordiness.max(0)),
        )

    def form(self, pairs: Pairs, sound: Floats) -> Floats:
        return sound + self._networks["forms"](self.form_inputs(pairs, sound))[:, 0]

    def meaning(self, pairs: Pairs, form: Floats) -> Floats:
        if not self._meanings:
            return np.zeros(pairs.size, np.float32)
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

    def by_form(self, pairs: Pairs, work: Work) -> Floats:
        """The scores without what the glosses add."""
        runs = work.map(lambda run: self.form(run, self.sounds.score(run)), self.sides.runs(pairs))
        return np.concatenate(list(runs))

    def match_decoys(self, decoys: Words, originals: Ints, candidates: Pairs, work: Work) -> Scored:
        """The likeliest targets of made-up words.

        Each has the length and the gloss of its original among the sources, which have these `candidates`.
        """
        hmm = self.sounds.hmm.with_sources(decoys, work)
        pairs = search([proposal(hmm)], Quota(DECOY_CANDIDATES, per_source=True), work, "").pairs()
        if self._meanings:
            pairs = pairs.union(self._by_gloss(originals, candidates))
        sides = Sides(decoys, self.sides.target, translations=False)
        form = EntryScorer(TranslationScorer(self.model, sides, hmm), self._networks).scores(pairs, work)
        return Scored(pairs, form + self.meaning(Pairs(originals[pairs.sources], pairs.targets), form))

    def _by_gloss(self, originals: Ints, candidates: Pairs) -> Pairs:
        """For each place in `originals`, the few of that word's candidates with the nearest glosses."""
        assert self._meanings
        own = candidates.take(candidates.sources <= originals.max())
        own = own.take(np.lexsort((own.targets, -self._meanings.similarity(own), own.sources)))
        starts, ends = (np.searchsorted(own.sources, originals, side) for side in ("left", "right"))
        counts = np.minimum(ends - starts, DECOY_CANDIDATES)
        return Pairs(np.arange(len(originals)).repeat(counts), own.targets[spans(starts, counts)])

    def correspondences(self, work: Work) -> list[Correspondence] | None:
        return self.sounds.correspondences(work)
