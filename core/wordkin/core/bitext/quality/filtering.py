"""Scoring each pair of lines of a corpus: by what the corpus itself teaches, or by a model."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.bitext.quality import teaching
from wordkin.core.bitext.quality.judge import LONG, PROBLEMS, Judge, in_runs
from wordkin.core.bitext.quality.traits import SentencePairs, Sentences, Traits
from wordkin.core.bitext.reading import FIELDS, Part, TokenizedCorpus, read_corpus
from wordkin.core.errors import InvalidInput, check_length
from wordkin.core.methods.model import Model
from wordkin.core.methods.parallel_text import ParallelText
from wordkin.core.recipe import Info, Recipe
from wordkin.core.words.numbers import ungrouped
from wordkin.core.work import Work, slices
from wordkin.v1 import limits

TIDY = ungrouped
FEW_PAIRS = 100  # from which a corpus teaches enough to tell unrelated sentences
_PAIRS_IN_A_JOB = 25_000  # with a model


class ScoredSentences(NamedTuple):
    probabilities: Floats
    problems: Ints  # places in `PROBLEMS`
    info: Info
    model: Model

    @property
    def named_problems(self) -> list[str]:
        return np.array(PROBLEMS, object)[self.problems].tolist()  # type: ignore[no-any-return]


def known_by(recipe: Recipe) -> ParallelText | None:
    """What the request's model knows of sentences, if it names one."""
    recipe.require("bitext")
    if recipe.stored and not recipe.model.sentences:
        raise InvalidInput("model", "knows no sentences; save one by filtering a corpus, or leave it out")
    return recipe.model.sentences


def score_by_corpus(recipe: Recipe, text: TokenizedCorpus, work: Work) -> ScoredSentences:
    recipe = recipe.for_texts()
    pairs = sentence_pairs(recipe, text, work)
    judge, _ = teaching.teach(pairs, work)
    warnings = []
    if (teachers := len(judge.teachers.digests)) < FEW_PAIRS:
        warnings.append(f"only {teachers} pairs could teach, so unrelated ones may pass; a model would help")
    return _result(recipe, judge.known, [_judged(judge, pairs, recipe.prior, work)], warnings)


def score_by_model(
    recipe: Recipe, known: ParallelText, parts: Iterable[Part], tokenized: bool, work: Work
) -> ScoredSentences:
    """Each pair on its own, so the text can go to a cluster in pieces."""
    recipe = recipe.for_texts()
    sources: list[str] = []
    targets: list[str] = []
    for more_sources, more_targets in parts:
        sources += more_sources
        targets += more_targets
        check_length("target_lines", len(targets), len(sources))
    jobs = [(sources[rows], targets[rows]) for rows in slices(len(sources), _PAIRS_IN_A_JOB)]
    scored = list(work.spread(partial(_score_part, recipe.portable(), known, tokenized), jobs, "scoring"))
    return _result(recipe, known, scored, [])


def _score_part(
    recipe: Recipe, known: ParallelText, tokenized: bool, part: Part, work: Work
) -> tuple[Floats, Ints]:
    pairs = sentence_pairs(recipe, read_corpus([part], tokenized, work, TIDY), work)
    return _judged(Judge.of(known, pairs.source.traits, pairs.target.traits, work), pairs, recipe.prior, work)


def sentence_pairs(recipe: Recipe, text: TokenizedCorpus, work: Work) -> SentencePairs:
    sides = zip((text.source, text.target), (text.source_words, text.target_words), recipe.readers, FIELDS, strict=True)
    return SentencePairs(*(Sentences(lines, Traits.of(*about, work)) for lines, *about in sides))


def _judged(judge: Judge, pairs: SentencePairs, prior: float | None, work: Work) -> tuple[Floats, Ints]:
    lengths = pairs.source.lines.lengths, pairs.target.lines.lengths
    parts = work.map(lambda rows: judge.verdicts(pairs.part(rows), prior), in_runs(*lengths), "scoring")
    probabilities, problems, _ = map(np.concatenate, zip(*parts, strict=True))
    too_long = np.maximum(*lengths) > limits.LINE_TOKENS
    return np.where(too_long, 0, probabilities), np.where(too_long, LONG, problems)


def _result(
    recipe: Recipe, known: ParallelText, parts: list[tuple[Floats, Ints]], warnings: list[str]
) -> ScoredSentences:
    probabilities, problems = map(np.concatenate, zip(*parts, strict=True))
    info = recipe.info(None, recipe.prior or known.habits.shares[0], warnings)
    return ScoredSentences(probabilities, problems, info, recipe.model.changed(sentences=known))
