"""Scoring each pair of lines of a corpus: by what the corpus itself teaches, or by a model."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, spread
from wordkin.core.bitext.quality import teaching
from wordkin.core.bitext.quality.judge import LONG, PARTIAL, UNRELATED, Judge, in_runs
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
SAMPLE_PAIRS = 600
_PAIRS_IN_A_JOB = 25_000  # with a model
_PAIR_BYTES, _CHARACTER_BYTES = 250, 2  # of memory


class ScoredSentences(NamedTuple):
    probabilities: Floats
    problems: Ints  # places in `PROBLEMS`
    info: Info
    model: Model


def received(
    recipe: Recipe, parts: Iterable[Part], tokenized: bool, saving: bool, work: Work
) -> Callable[[Work], ScoredSentences]:
    """Take in a corpus, and give the task that scores it."""
    recipe.require("bitext")
    if not recipe.stored:
        return partial(score_by_corpus, recipe, read_corpus(parts, tokenized, work, TIDY), saving)
    if not (known := recipe.model.sentences):
        raise InvalidInput("model", "knows no sentences; save one by filtering a corpus, or leave it out")
    if saving:
        raise InvalidInput("save_as", "with a model nothing is learned, so there is nothing new to save")
    return partial(score_by_model, recipe, known, _held(parts, work), tokenized)


def _held(parts: Iterable[Part], work: Work) -> Part:
    sources: list[str] = []
    targets: list[str] = []
    characters = 0
    for part in parts:
        sources += part[0]
        targets += part[1]
        check_length("target_lines", len(targets), len(sources))
        characters += sum(sum(map(len, work.each(lines))) for lines in part)
        work.reserve("the corpus", _PAIR_BYTES * len(sources) + _CHARACTER_BYTES * characters)
    return sources, targets


def score_by_corpus(recipe: Recipe, text: TokenizedCorpus, saving: bool, work: Work) -> ScoredSentences:
    recipe = recipe.for_texts()
    pairs = sentence_pairs(recipe, text, work)
    judge, _ = teaching.teach(pairs, work)
    warnings, teachers = [], judge.teachers.roll.size
    if saving and not teachers:
        raise InvalidInput("save_as", "there is no model to save: no pair of the corpus could teach")
    if teachers < FEW_PAIRS and pairs.size:
        warnings.append(f"only {teachers} pairs could teach, so unrelated ones may pass; a model would help")
    return _result(recipe, judge.known, [_judged(judge, pairs, recipe.prior, work)], warnings)


def score_by_model(
    recipe: Recipe, known: ParallelText, text: Part, tokenized: bool, work: Work
) -> ScoredSentences:
    """Each pair on its own, so the text can go to a cluster in pieces."""
    recipe, (sources, targets) = recipe.for_texts(), text
    jobs = [(sources[rows], targets[rows]) for rows in slices(len(sources), _PAIRS_IN_A_JOB)]
    scored = list(work.spread(partial(_score_part, recipe.portable(), known, tokenized), jobs, "scoring"))
    return _result(recipe, known, scored, [])


def _score_part(
    recipe: Recipe, known: ParallelText, tokenized: bool, part: Part, work: Work
) -> tuple[Floats, Ints]:
    pairs = sentence_pairs(recipe, read_corpus([part], tokenized, work, TIDY), work)
    return _judged(Judge.of(known, pairs.source.traits, pairs.target.traits, work), pairs, recipe.prior, work)


def sentence_pairs(recipe: Recipe, text: TokenizedCorpus, work: Work) -> SentencePairs:
    sides = (text.source, text.source_words), (text.target, text.target_words)
    source, target = (
        Sentences(lines, Traits.of(words, reader, field, work))
        for (lines, words), reader, field in zip(sides, recipe.readers, FIELDS, strict=True)
    )
    return SentencePairs(source, target)


def share_misaligned(recipe: Recipe, text: TokenizedCorpus, work: Work) -> float:
    """Of the pairs of a corpus, by a sample of them."""
    rows = np.flatnonzero((text.source.lengths > 0) & (text.target.lengths > 0))
    sample = sentence_pairs(recipe, text.excerpt(rows[spread(len(rows), SAMPLE_PAIRS)]), work)
    shares = teaching.teach(sample, work)[0].known.habits.shares
    return shares[UNRELATED] + shares[PARTIAL]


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
