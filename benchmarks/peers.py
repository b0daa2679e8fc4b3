"""Other systems, run on the same words as Wordkin. Their libraries are in the `benchmarks` extra."""

import io
import logging
import random
import unicodedata
from collections.abc import Sequence
from contextlib import redirect_stderr
from typing import Any

import numpy as np
import regex
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from benchmarks import gold
from wordkin.client import evaluation

PERMUTATIONS = 10_000  # as in List, Greenhill and Gray 2017
GLOSS_WEIGHT = 0.3
EMPTY_WORDS = {"and", "for", "her", "him", "his", "its", "she", "that", "the", "them", "they", "with"}


def lexstat(
    words: Sequence[Any], languages: Sequence[str], meanings: Sequence[str], permutations: int = PERMUTATIONS
) -> Any:
    """LingPy's LexStat with its scorer learned. It numbers the segmented words from 1."""
    from lingpy import LexStat

    logging.disable(logging.WARNING)
    rows = zip(languages, meanings, map("".join, words), map(list, words), strict=True)
    peer = LexStat({0: ["doculect", "concept", "ipa", "tokens"]} | dict(enumerate(map(list, rows), 1)))
    random.seed(0)  # LingPy draws from the global generator
    with redirect_stderr(io.StringIO()):  # its progress bars
        peer.get_scorer(runs=permutations)
    return peer


def edit_precision(one: gold.WordList) -> float:
    """n-point average precision of edit distance over the length of the longer word."""
    scores = map(Levenshtein.normalized_similarity, one.sources, one.targets)
    return gold.precision(list(scores), one.labels)


def lingpy_precisions(one: gold.WordList, permutations: int = PERMUTATIONS) -> list[float]:
    """n-point average precision of SCA and of LexStat."""
    pairs = [
        ((tuple(source), "source", meaning), (tuple(target), "target", meaning))
        for source, target, meaning in zip(one.sources, one.targets, one.meanings, strict=True)
    ]
    entries = dict.fromkeys(entry for pair in pairs for entry in pair)
    numbers = {entry: number for number, entry in enumerate(entries, 1)}
    peer, figures = lexstat(*zip(*entries, strict=True), permutations), []
    for method in ("sca", "lexstat"):
        distances = [
            peer.align_pairs(
                numbers[source], numbers[target], method=method, pprint=False, return_distance=True
            )
            for source, target in pairs
        ]
        figures.append(gold.precision(-np.array(distances), one.labels))
    return figures


def _bare_letters(word: str) -> str:
    return regex.sub(r"[\P{L}\p{Lm}]", "", unicodedata.normalize("NFD", word.lower()))


def _gloss_words(gloss: str) -> set[str]:
    return set(regex.findall("[a-z]{3,}", gloss.lower())) - EMPTY_WORDS


def edit_and_gloss_precision(pair: gold.Vocabularies) -> float:
    """11-point average precision of edit similarity, with a bonus for a word that the glosses share."""
    sources, targets = (list(map(_bare_letters, side)) for side in (pair.sources, pair.targets))
    similarity = process.cdist(sources, targets, scorer=Levenshtein.normalized_similarity)
    source_words, target_words = (
        list(map(_gloss_words, side)) for side in (pair.source_glosses, pair.target_glosses)
    )
    shared = np.array([[not own.isdisjoint(other) for other in target_words] for own in source_words])
    scores = (1 - GLOSS_WEIGHT) * similarity + GLOSS_WEIGHT * shared
    cognate = np.zeros(scores.shape, bool)
    cognate[tuple(pair.cognates.T)] = True
    return evaluation.eleven_point_precision(
        *evaluation.precision_and_recall(scores.ravel(), cognate.ravel())
    )
