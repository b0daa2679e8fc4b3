"""Family lists for tests."""

import random

import numpy as np

from wordkin.core.family.aligning.alignment import align_sets
from wordkin.core.family.lists import FamilyList, SetList
from wordkin.core.methods.settings import Settings
from wordkin.core.recipe import Recipe
from wordkin.core.words.text import Text
from wordkin.core.work import Work

RECIPE, WORK, NOTHING = Recipe.of(Settings()), Work(threads=1), np.empty(0, np.int64)


def text(words):
    """Words with spaces are segments."""
    return Text(list(words), [" " in word for word in words])


def set_list(rows, **more):
    words, languages, ids = zip(*rows, strict=True)
    return SetList(text(words), list(languages), np.array(ids), **more)


def family_list(rows, **more):
    words, languages, meanings = zip(*rows, strict=True)
    return FamilyList(text(words), list(languages), list(meanings), **more)


def one_set(*words):
    return set_list([(word, f"L{at}", 1) for at, word in enumerate(words)])


def aligned(data, alignments=(), recipe=RECIPE, work=WORK):
    return [" ".join(row) for row in align_sets(recipe, data, alignments, work).alignment.rows(work)]


def roots(count, consonants="p t k m n l s ʔ", syllables=3, seed=0):
    chance = random.Random(seed)
    return [
        [
            sound
            for _ in range(syllables)
            for sound in (chance.choice(consonants.split()), chance.choice("aeiou"))
        ]
        for _ in range(count)
    ]


def daughters(count=60):
    """Old keeps all; Soft has θ for k before e and i; Bare has lost ʔ, and has r for l."""
    rows = []
    for number, root in enumerate(roots(count), 1):
        soft = [
            "θ" if (sound, after) in (("k", "e"), ("k", "i")) else sound
            for sound, after in zip(root, [*root[1:], ""], strict=True)
        ]
        bare = [sound.replace("l", "r") for sound in root if sound != "ʔ"]
        rows += [
            (" ".join(word), name, number) for word, name in ((root, "Old"), (soft, "Soft"), (bare, "Bare"))
        ]
    return rows
