"""Kondrak 2004: phonetic similarity, recurrent correspondences and the similarity of glosses, combined."""

import msgspec
import numpy as np

from wordkin.core.arrays import Floats, Pairs
from wordkin.core.methods.kondrak import bayes
from wordkin.core.methods.kondrak.aline import aline
from wordkin.core.methods.kondrak.combination import KondrakScorer, parameters_of, wanted_kinds
from wordkin.core.methods.kondrak.correspondences import CorrespondenceScore
from wordkin.core.methods.kondrak.parameters import shipped
from wordkin.core.methods.kondrak.parts import with_correspondences
from wordkin.core.methods.lesson import Labelled
from wordkin.core.methods.method import PLAIN_SEGMENT_BYTES, Method
from wordkin.core.methods.model import Model
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.settings import AlineSetting, Settings
from wordkin.core.methods.sides import Sides
from wordkin.core.search.measure import Measure
from wordkin.core.work import UNLIMITED, Work


class Kondrak(Method):
    skills = ("induction", "training")
    segment_bytes = PLAIN_SEGMENT_BYTES

    def has_probabilities(self, settings: Settings) -> bool:
        return settings.combination in (None, "bayes")

    def knows(self, model: Model) -> bool:
        return super().knows(model) or "correspondences" not in wanted_kinds(model.settings)

    def induce(self, model: Model, sides: Sides, cognates: Pairs, work: Work) -> Model:
        return with_correspondences(model, sides, cognates, work)

    def bind(self, model: Model, sides: Sides, work: Work) -> Scorer:
        return KondrakScorer(model, sides, work)

    def train(self, model: Model, sides: Sides, labelled: Labelled, work: Work) -> Model:
        settings = model.settings
        fitted = bayes.fit(
            sample(model, sides, labelled, work),
            _aline_setting(model, sides),
            settings.ordering or "LN",
            work,
        )
        if not sides.meanings:
            usual = shipped()["vocabularies"]
            borrowed = {kinds: line for kinds, line in usual.calibration.items() if "meaning" in kinds}
            fitted = msgspec.structs.replace(
                fitted, meaning=usual.meaning, calibration=fitted.calibration | borrowed
            )
        # Nothing in them depends on how this pair's words were written.
        for_any_words = settings.changed(
            source_notation=None, target_notation=None, source_profile=None, target_profile=None
        )
        return Model(for_any_words, kondrak=fitted)


def _aline_setting(model: Model, sides: Sides) -> AlineSetting:
    return model.settings.aline or parameters_of(model, sides).aline


def sample(model: Model, sides: Sides, labelled: Labelled, work: Work = UNLIMITED) -> bayes.Sample:
    """The evidence for labelled pairs, to fit parameters on."""
    pairs, words = labelled.pairs, (sides.source, sides.target)

    def similarity(measure: Measure) -> Floats:
        return np.concatenate(list(work.map(measure.similarity, sides.runs(pairs))))

    return bayes.Sample(
        phonetic=similarity(aline(*words, _aline_setting(model, sides), work)),
        correspondences=similarity(CorrespondenceScore(*words, model.correspondences or (), work).measure),
        masks=sides.meanings.masks(pairs) if sides.meanings else np.zeros(pairs.size, np.int64),
        cognate=labelled.cognate,
        weights=labelled.weights,
    )
