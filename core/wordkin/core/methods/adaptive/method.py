"""How `adaptive` learns: it judges its lesson, counts the links of the likely cognates, and judges again."""

from msgspec.structs import replace

from wordkin.core import networks
from wordkin.core.arrays import Pairs
from wordkin.core.methods.adaptive import contexts, edges
from wordkin.core.methods.adaptive.adaptation import Adaptation
from wordkin.core.methods.adaptive.candidates import indexed_candidates
from wordkin.core.methods.adaptive.contexts import Counted
from wordkin.core.methods.adaptive.counting import Teachers, teach
from wordkin.core.methods.adaptive.hmm import PairHmm
from wordkin.core.methods.adaptive.inventory import describe
from wordkin.core.methods.adaptive.translations import TranslationScorer
from wordkin.core.methods.adaptive.vocabularies import EntryScorer
from wordkin.core.methods.lesson import Lesson
from wordkin.core.methods.method import Method, Study, Targets
from wordkin.core.methods.model import Model
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.settings import Settings
from wordkin.core.methods.sides import Sides
from wordkin.core.words.encoding import Words
from wordkin.core.work import Work


class Adaptive(Method):
    skills = ("induction", "bitext", "family")
    in_context = indexed = True

    def has_probabilities(self, settings: Settings) -> bool:
        return True

    def knows(self, model: Model) -> bool:
        return model.adaptive is not None

    def bind(self, model: Model, sides: Sides, work: Work) -> Scorer:
        return _scorer(model, sides, _hmm(model.adaptive, sides, work))

    def shortlist(self, model: Model, words: Words, targets: Targets, count: int, work: Work) -> Pairs:
        assert targets.index
        # One stored word brings the whole alphabet, and only that is needed for the table of links.
        hmm = _hmm(model.adaptive, Sides(words, targets.words.first), work)
        return indexed_candidates(hmm, targets.index, count, work)

    def learn(self, model: Model, lesson: Lesson, work: Work) -> Model:
        return self.study(model, lesson, work).model

    def study(self, model: Model, lesson: Lesson, work: Work) -> Study:
        sides = lesson.sides
        if self.knows(model):
            return Study(model, self.bind(model, sides, work))
        letters = Adaptation(describe(sides.source), describe(sides.target))
        hmm = _hmm(letters, sides, work)
        scorer, judgement = _scorer(model.changed(adaptive=letters), sides, hmm), None
        for _ in range(lesson.rounds):
            judgement = lesson.judge(scorer, judgement, work)
            hmm, teachers = teach(hmm, sides, judgement.pairs, judgement.chances, work)
            scorer = _taught_scorer(model, sides, hmm, teachers, lesson.keeps_model)
        return Study(scorer.model, scorer)


def _hmm(known: Adaptation | None, sides: Sides, work: Work) -> PairHmm:
    return PairHmm(sides.source, sides.target, known, networks.shipped("hmm"), work)


def _scorer(
    model: Model, sides: Sides, hmm: PairHmm, teachers: Teachers | None = None, counted: Counted | None = None
) -> Scorer:
    sounds = TranslationScorer(model, sides, hmm, teachers)
    return sounds if sides.translations else EntryScorer(sounds, networks.shipped("vocabularies"), counted)


def _taught_scorer(model: Model, sides: Sides, hmm: PairHmm, teachers: Teachers, keeps_model: bool) -> Scorer:
    assert hmm.known
    if sides.translations and not keeps_model:
        return _scorer(model.changed(adaptive=hmm.known), sides, hmm, teachers)
    # Edges and contexts serve vocabularies, now or whenever the model is used.
    ends = edges.learn(sides.source, sides.target, teachers.pairs, teachers.weights)
    learned, counted = contexts.learn(hmm.source, hmm.target, hmm.table, teachers.pairs, teachers.weights)
    known = replace(hmm.known, edges=ends, contexts=learned)
    return _scorer(model.changed(adaptive=known), sides, hmm, teachers, counted)
