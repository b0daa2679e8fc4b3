"""Compiling every kernel, or loading it from the cache, by running each task once on made-up words."""

from functools import cache
from importlib import import_module
from random import Random
from string import ascii_lowercase

import numpy as np

from wordkin.core.bitext.alignment import sentences
from wordkin.core.bitext.collection import documents
from wordkin.core.bitext.lexicon import extraction
from wordkin.core.bitext.reading import read_corpus
from wordkin.core.family.borrowing import loans
from wordkin.core.family.cognacy import sets
from wordkin.core.family.laws import induction
from wordkin.core.family.lists import FamilyList, SetList, read_family
from wordkin.core.family.prediction.cases import Cases
from wordkin.core.family.prediction.learning import learn_predictor
from wordkin.core.family.prediction.predicting import predict_words
from wordkin.core.family.relations import relatedness
from wordkin.core.kernels.fields import walk
from wordkin.core.kernels.nesting import count_values
from wordkin.core.kernels.relatives import heads
from wordkin.core.methods.catalog import METHODS
from wordkin.core.methods.method import Targets
from wordkin.core.methods.settings import Settings
from wordkin.core.ranking import lists, pairs, vocabularies
from wordkin.core.ranking.inputs import Translations, Vocabularies
from wordkin.core.ranking.selection import Selection
from wordkin.core.recipe import Recipe
from wordkin.core.search.index import Index
from wordkin.core.words.encoding import encode
from wordkin.core.words.fusion import fuse
from wordkin.core.words.text import Text
from wordkin.core.work import Work


@cache
def warm_up() -> None:
    work = Work(threads=1)
    words = ["".join(Random(seed).choices(ascii_lowercase, k=7)) for seed in range(400)]
    many, few = Text(words * 2), Text(words[::9])
    for name, method in METHODS.items():
        recipe = Recipe.of(Settings(name))
        lists.rank_word_list(recipe, Translations(few, few), Selection(explain=True), work)
        if not method.needs_learning:
            pairs.score_pair(recipe, Text(words[:1]), Text(words[1:2]), work)
            # With few words, a method that proposes candidates would score all pairs instead.
            targets = many if method.in_context else few
            vocabularies.rank_vocabulary(recipe, Vocabularies(many, targets), Selection(), work)
    recipe = Recipe.of(Settings())
    stored = encode(words, recipe.readers[1], "words")
    recipe.method.shortlist(recipe.model, stored.first, Targets(stored, Index.of(stored, work)), 1, work)
    # Glosses load large libraries, which a server has to count before it shares out the rest.
    glossed = Vocabularies(few, few, *[["black dog"] * len(few.forms)] * 2)
    vocabularies.rank_vocabulary(Recipe.of(Settings()), glossed, Selection(), work)
    for library in ("wordkin.core.bitext.splitting", "scipy.optimize"):
        import_module(library)
    fuse(encode(["ska"], Recipe.of(Settings()).readers[0], "words"), ["s k"], work)
    heads(stored.symbols, stored.offsets, np.arange(2))
    count_values(np.frombuffer(b"", np.uint8))
    walk(np.frombuffer(b"", np.uint8), 0, np.empty(0, np.int64))
    _use_running_text(words, work)
    _use_families(words, work)


def _use_families(words: list[str], work: Work) -> None:
    recipe = Recipe.of(Settings())
    forms = Text(["stone", "Stein", "steen", "pietra", "tooth", "Zahn", "tand", "dente"])
    languages, unknown = ["en", "de", "nl", "it"] * 2, np.empty(0, np.int64)
    small = FamilyList(forms, languages, ["stone"] * 4 + ["tooth"] * 4)
    found = sets.find_cognate_sets(recipe, small, unknown, work, sets.SetOptions(align=True))
    induction.induce_from_sets(recipe, SetList(forms, languages, found.ids), (), work)
    relatedness.relate_languages(recipe, small, work)
    _use_prediction(words, work)
    # With few words, every source of a loan would be scored, and none proposed.
    size = 150
    large = FamilyList(Text(words[: 2 * size]), ["taker"] * size + ["donor"] * size, words[:size] * 2)
    loans.find_loans(recipe, large, ["donor"], work)


def _use_prediction(words: list[str], work: Work) -> None:
    """From sets of two, which have an aligner of their own, and from sets of three."""
    for names in (["x", "y"], ["x", "y", "z"]):
        forms = [word[at:4] for word in words[:12] for at in range(len(names))]
        given = SetList(Text(forms), names * 12, np.arange(len(forms)) // len(names) + 1)
        predictor = learn_predictor(read_family(Recipe.of(Settings()), given, work), work)
        cases = Cases(
            Text(words[20:26]),
            (names[1:] * 6)[:6],
            np.arange(6) // (len(names) - 1),
            ["x"] * (6 // (len(names) - 1)),
        )
        predict_words(predictor, cases, work, explain=True)


def _use_running_text(words: list[str], work: Work) -> None:
    recipe = Recipe.of(Settings())
    source, target = ([" ".join(words[at : at + size]) for at in range(0, 200, 3)] for size in (5, 4))
    sentences.align_sentences(recipe, sentences.Bitext(source, target), None, work)
    given = documents.Collections([source[:9], source[9:20]], [target[:9], target[9:20]])
    documents.align_documents(recipe, given, False, None, work)
    corpus = read_corpus([(source, target)], tokenized=False, work=work)
    extraction.extract_lexicon(recipe, corpus, Selection(), with_model=False, work=work)
