"""The cognate pairs of a sentence-aligned corpus."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, numbered, sigmoid
from wordkin.core.bitext.cognates import TokenScorer, read_tokens
from wordkin.core.bitext.lexicon import fragments
from wordkin.core.bitext.lexicon.corpus import Corpus, Partners, memory, study
from wordkin.core.bitext.quality.filtering import share_misaligned
from wordkin.core.bitext.reading import FIELDS, TokenizedCorpus
from wordkin.core.bitext.tokens import is_fragment
from wordkin.core.errors import InvalidInput
from wordkin.core.methods.lesson import TooLittle, require
from wordkin.core.methods.model import Model
from wordkin.core.ranking.selection import Selection
from wordkin.core.recipe import Info, Recipe
from wordkin.core.work import Work

DEFAULT_PROBABILITY = 0.5
LEAST_COGNACY = 1e-6  # below this a pair is left out, whatever the threshold
LEAST_TO_COMPLETE = (
    0.002  # the probability of a pair with a fragment, which sounds like only a part of its partner
)
# Of pairs that are equally likely, the more frequent comes first.
_COUNT_WEIGHT, _MOST_COUNT = 1e-9, 1000
MUCH_MISALIGNED = 0.35  # of the pairs of lines
_NAMED_LINES = 5
_COPY_FACTOR = 2  # the memory of copying a corpus, against that of its index


class Lexicon(NamedTuple):
    sources: list[str]
    targets: list[str]
    probabilities: Floats
    counts: Ints

    def take(self, rows: list[int]) -> "Lexicon":
        sources, targets = ([words[at] for at in rows] for words in (self.sources, self.targets))
        return Lexicon(sources, targets, self.probabilities[rows], self.counts[rows])


class Extraction(NamedTuple):
    lexicon: Lexicon
    info: Info
    model: Model | None


def selection_of(min_probability: float | None) -> Selection:
    return Selection(min_probability=DEFAULT_PROBABILITY if min_probability is None else min_probability)


def _usable(recipe: Recipe, text: TokenizedCorpus, work: Work) -> tuple[TokenizedCorpus, list[str]]:
    """The corpus without its faulty pairs, and warnings about those and the rest."""
    warnings, is_kept = [], np.ones(text.source.size, bool)
    for fault, rows in text.faulty(work).items():
        if len(rows):
            named = ", ".join(str(row + 1) for row in rows[:_NAMED_LINES].tolist())
            more = f" and {len(rows) - _NAMED_LINES:,} more" if len(rows) > _NAMED_LINES else ""
            warnings.append(f"left out for {fault}: line {named}{more}")
            is_kept[rows] = False
    if warnings:
        work.reserve("the usable lines", _COPY_FACTOR * memory(text.source, text.target))
        text = text.excerpt(np.flatnonzero(is_kept))
    for field, words in zip(FIELDS, (text.source_words, text.target_words), strict=True):
        if not words:
            raise InvalidInput(field, "; ".join(["has no words", *warnings]))
    if (share := share_misaligned(recipe, text, work)) > MUCH_MISALIGNED:
        warnings.append(
            f"about {share:.0%} of the lines do not seem to be aligned; align or filter them first"
        )
    return text, warnings


def extract_lexicon(
    recipe: Recipe, text: TokenizedCorpus, selection: Selection, with_model: bool, work: Work
) -> Extraction:
    recipe = recipe.for_texts()
    text, oddities = _usable(recipe, text, work)
    words = read_tokens(recipe, text.source_words, text.target_words, work)
    work.reserve("the index of the corpus", memory(text.source, text.target))
    corpus = Corpus(text.source, text.target, (len(text.source_words), len(text.target_words)))
    warnings = []
    try:
        require(min(corpus.sizes), "words on one side")
    except TooLittle as shortage:
        warnings = [] if recipe.stored else [str(shortage)]
    sounds = study(recipe, corpus, words, work, rounds=0 if warnings else 1, keeps_model=with_model)
    partners = corpus.partners(sounds, work)

    source_words, target_words = text.source_words, text.target_words
    if not text.tokenized and any(map(is_fragment, work.each([*source_words, *target_words]))):
        partners, source_words, target_words = _in_whole_words(recipe, text, partners, sounds, work)
    chances = np.where(partners.cognate > LEAST_COGNACY, partners.translation * partners.cognate, -1)
    merits = chances * (1 + _COUNT_WEIGHT * np.minimum(partners.counts, _MOST_COUNT))
    order = selection.order(partners.pairs.keys, merits, chances, work)
    sources, targets = (column.tolist() for column in partners.pairs.take(order))
    lexicon = Lexicon(
        [source_words[at] for at in sources],
        [target_words[at] for at in targets],
        chances[order],
        partners.counts[order],
    )
    model = None
    if with_model:
        if not (table := sounds.scorer.correspondences(work)):
            reason = warnings[0] if warnings else "the corpus shows no correspondences"
            raise InvalidInput("save_as", f"there is no model to save: {reason}")
        model = sounds.scorer.model.changed(correspondences=table)
    return Extraction(lexicon, recipe.info(words.sides, sounds.prior, [*oddities, *warnings]), model)


def _in_whole_words(
    recipe: Recipe, text: TokenizedCorpus, partners: Partners, sounds: TokenScorer, work: Work
) -> tuple[Partners, list[str], list[str]]:
    """The likely pairs, with each fragment grown into its word; and the words of their numbers."""
    likely = partners.translation * partners.cognate > LEAST_TO_COMPLETE
    tokens = [column[likely].tolist() for column in partners.pairs]
    where = (
        fragments.Occurrences(text.source, text.source_words),
        fragments.Occurrences(text.target, text.target_words),
    )
    words = [[side.words[token] for token in column] for side, column in zip(where, tokens, strict=True)]
    cognate = partners.cognate[likely]

    def log_odds(sources: list[str], targets: list[str]) -> Floats:
        read = read_tokens(recipe, sources, targets, work)
        work.reserve("whole words", recipe.method.memory(read.sides))
        scorer = recipe.method.bind(sounds.scorer.model, read.sides, work)
        return TokenScorer(read, scorer, sounds.prior).log_odds(Pairs.matched(len(sources)), work)

    for own, other, judge in ((0, 1, log_odds), (1, 0, lambda mine, theirs: log_odds(theirs, mine))):
        if rows := [row for row, word in enumerate(words[own]) if is_fragment(word)]:
            pairs = [(tokens[own][row], tokens[other][row]) for row in rows]
            grown = fragments.complete(
                pairs, [words[other][row] for row in rows], where[own], where[other], judge, work
            )
            cognate[rows] = sigmoid(np.array([one.log_odds for one in grown]))
            for row, one in zip(rows, grown, strict=True):
                words[own][row] = one.word

    # The fragments of one word have shared its links among them.
    keys, first, merged = np.unique(Pairs(*map(numbered, words)).keys, return_index=True, return_inverse=True)
    translation = np.minimum(np.bincount(merged, partners.translation[likely], len(keys)), 1)
    whole = Partners(Pairs.from_keys(keys), partners.counts[likely][first], translation, cognate[first])
    return whole, list(dict.fromkeys(words[0])), list(dict.fromkeys(words[1]))
