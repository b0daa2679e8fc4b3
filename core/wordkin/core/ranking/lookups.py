"""Looking words up in a stored vocabulary. Each word's answer depends on that word alone.

A method shortlists some of the stored words. Those make a small vocabulary, which is scored as any other.
"""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wordkin.core import networks
from wordkin.core.arrays import Floats, Ints, Pairs, log_odds_of
from wordkin.core.errors import InvalidInput, check_limit
from wordkin.core.methods.adaptive.vocabularies import EntryScorer
from wordkin.core.methods.method import Targets
from wordkin.core.methods.sides import Sides
from wordkin.core.ranking import few, rivals
from wordkin.core.ranking.explanation import Explanation, explain_ranked
from wordkin.core.ranking.inputs import GlossedWords, check_glosses
from wordkin.core.ranking.probabilities import TRANSLATION_PRIOR, probabilities
from wordkin.core.ranking.selection import Ranking, Selection
from wordkin.core.ranking.vocabularies import check_size
from wordkin.core.recipe import Recipe
from wordkin.core.search.best import Scored
from wordkin.core.search.index import Index
from wordkin.core.store.shelf import Shelved
from wordkin.core.store.vocabulary_file import SavedVocabulary
from wordkin.core.words.encoding import Words, encode
from wordkin.core.words.text import Text, rows_by_flags
from wordkin.core.work import Work, slices
from wordkin.v1 import limits

if TYPE_CHECKING:
    from wordkin.core.meaning.dictionary import Dictionary

DEFAULT_MATCHES = 10
BY_GLOSS = 64  # candidates for a word by its gloss, and at least as many by its form
LIGHT_SEGMENTS, LIGHT_MATCHES = 128, 500  # a lookup with more waits its turn
_INDEXED_AT_ONCE, _MATCHES_AT_ONCE = 64, 1 << 16


class _Matches(NamedTuple):
    """Pairs of a row of the query and one of the vocabulary."""

    pairs: Pairs
    scores: Floats
    log_ratios: Floats
    explanations: list[Explanation]


def prepare(recipe: Recipe, shelved: Shelved, work: Work) -> Targets:
    """The stored words as the recipe reads them."""
    text, key = shelved.entries(work).words, (recipe.settings.target_notation, recipe.settings.target_profile)

    def read() -> tuple[Words, int]:
        words = encode(text.marked(work), recipe.readers[1], text.field, work)
        return words, words.memory(own_forms=words.forms is not text.forms)

    def index() -> tuple[Index, int]:
        return (built := Index.of(words, work)), built.memory

    words = shelved.prepared(("words", key), read, work)
    return Targets(words, shelved.prepared(("index", key), index, work) if recipe.method.indexed else None)


def _dictionary(shelved: Shelved, vocabulary: SavedVocabulary, work: Work) -> "Dictionary":
    from wordkin.core.meaning.dictionary import Dictionary  # loads SciPy and WordNet

    def read() -> tuple[Dictionary, int]:
        return (built := Dictionary(vocabulary.glosses, work)), built.memory

    return shelved.prepared("glosses", read, work)


def look_up(
    recipe: Recipe, query: GlossedWords, shelved: Shelved, selection: Selection, work: Work
) -> Ranking:
    vocabulary = shelved.entries(work)
    size, wanted = len(vocabulary.words.forms), _check(recipe, query, vocabulary, selection, work)
    prior = TRANSLATION_PRIOR / size
    glossed = any(map(str.strip, query.glosses)) and "induction" in recipe.method.skills
    found, recipes, warnings, unknown = [], [], [], Counter[str]()
    for own, rows, words in _read(recipe, query.words, vocabulary, work):
        targets = prepare(own, shelved, work)
        check_size(own, Sides(words, targets.words))
        small = len(words.symbols) <= LIGHT_SEGMENTS and len(query.words.forms) * wanted <= LIGHT_MATCHES
        if glossed or not (small and targets.index):
            work.claim.queue()
        search = _Search(own, targets, wanted, prior, selection.explain)
        if glossed:
            dictionary = _dictionary(shelved, vocabulary, work)
            found += [
                search.of_glossed(words, at, row, query.glosses[row], vocabulary, dictionary, work)
                for at, row in enumerate(rows.tolist())
            ]
        else:
            runs = slices(len(words), _INDEXED_AT_ONCE if targets.index else _MATCHES_AT_ONCE // wanted)
            found += [search.of_words(_some(words, run), rows[run], work) for run in runs]
        warnings += words.oddities()
        unknown += words.unknown()
        recipes.append(own)

    pairs = Pairs(*map(np.concatenate, zip(*(part.pairs for part in found), strict=True)))
    scores = np.concatenate([part.scores for part in found])
    used_prior = (recipe.prior or prior) if recipe.has_probabilities else None
    chances = None
    if used_prior is not None:
        chances = probabilities(np.concatenate([part.log_ratios for part in found]), used_prior)
    order = selection.order(pairs.keys, scores, chances, work)
    reasons = [one for part in found for one in part.explanations]
    info = recipes[0].info(prior=used_prior, warnings=warnings)
    return Ranking(
        pairs.take(order),
        scores[order],
        None if chances is None else chances[order],
        info._replace(signature=f"{info.signature}|vocabulary:{shelved.head.digest}", unknown=unknown),
        [reasons[at] for at in order.tolist()] if reasons else (),
    )


def _check(
    recipe: Recipe, query: GlossedWords, vocabulary: SavedVocabulary, selection: Selection, work: Work
) -> int:
    """Refuse what cannot be answered, and give the number of matches for each word."""
    count, wanted = len(query.words.forms), selection.per_source or DEFAULT_MATCHES
    check_limit(query.words.field, count, limits.LOOKUP_WORDS, "words")
    check_limit("per_source", wanted, limits.MATCHES, "matches")
    if selection.top:
        raise InvalidInput("top", "does not apply to a lookup; use per_source")
    if query.glosses:
        check_glosses("glosses", query.glosses, count)
        if not vocabulary.glosses and any(map(str.strip, query.glosses)):
            raise InvalidInput("glosses", "cannot be used, as the vocabulary was saved without any")
    recipe.require_knowledge(": induce one from a word list")
    selection.check(recipe, count * wanted, work)
    return wanted


def _read(
    recipe: Recipe, text: Text, vocabulary: SavedVocabulary, work: Work
) -> Iterator[tuple[Recipe, Ints, Words]]:
    """The rows that are written in each way, since a word's notation may not follow from the others."""
    text.check()
    groups = rows_by_flags([text], work)
    for rows in groups:
        some = text.take(rows.tolist(), work) if len(groups) > 1 else text
        own = recipe.for_texts(some, vocabulary.flags)
        try:
            words = encode(some.marked(work), own.readers[0], text.field, work)
        except InvalidInput as error:
            raise error.moved(rows.tolist()) from None
        yield own, rows, words


def _some(words: Words, run: slice) -> Words:
    return words if run.stop - run.start == len(words) else words.take(np.arange(run.start, run.stop))


class _Search:
    def __init__(self, recipe: Recipe, targets: Targets, wanted: int, prior: float, explained: bool) -> None:
        self._method, self._model, self._targets = recipe.method, recipe.model, targets
        self._wanted, self._prior, self._explained = wanted, prior, explained

    def of_words(self, words: Words, rows: Ints, work: Work) -> _Matches:
        if not len(words):
            return _Matches(Pairs.matched(0), np.empty(0), np.empty(0), [])
        sources, stored = self._method.shortlist(self._model, words, self._targets, self._wanted, work)
        sides = Sides(words, self._targets.words.take(stored), translations=False)
        return self._best(sides, sources, Pairs(rows[sources], stored), work)

    def of_glossed(
        self,
        words: Words,
        at: int,
        row: int,
        gloss: str,
        vocabulary: SavedVocabulary,
        dictionary: "Dictionary",
        work: Work,
    ) -> _Matches:
        from wordkin.core.meaning.related import Meanings

        word = _some(words, slice(at, at + 1))
        if not gloss.strip():
            return self.of_words(word, np.array([row]), work)
        by_form = self._method.shortlist(self._model, word, self._targets, max(self._wanted, BY_GLOSS), work)
        stored = np.union1d(by_form.targets, dictionary.nearest(gloss, BY_GLOSS))
        meanings = Meanings(
            [gloss], [vocabulary.glosses[entry] for entry in stored.tolist()], work, dictionary.usage
        )
        sides = Sides(word, self._targets.words.take(stored), translations=False, meanings=meanings)
        return self._best(sides, np.zeros_like(stored), Pairs(np.full_like(stored, row), stored), work)

    def _best(self, sides: Sides, sources: Ints, given: Pairs, work: Work) -> _Matches:
        """The best of the candidates. Each has its own target in `sides`, and they are in order."""
        scorer, pairs = self._method.bind(self._model, sides, work), Pairs(sources, np.arange(len(sources)))
        scores = scorer.scores(pairs, work).astype(np.float64)
        if isinstance(scorer, EntryScorer):
            field = rivals.Field((1, len(self._targets.words)), glossed=sides.meanings is not None)
            log_odds = few.weigh_apart(
                field, Scored(pairs, scores), scorer, networks.shipped("vocabularies"), work
            )
            scores = log_odds.astype(np.float64) - log_odds_of(self._prior)
        order = np.lexsort((-scores, sources))
        kept = order[np.arange(len(order)) - np.searchsorted(sources, sources) < self._wanted]
        reasons = []
        if self._explained:
            reasons = explain_ranked(scorer, pairs.take(kept), scores[kept], self._method.in_context, work)
        return _Matches(given.take(kept), scores[kept], scorer.log_ratios(scores[kept]), reasons)
