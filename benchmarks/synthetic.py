"""Seeded parallel text in two made-up languages. Its vocabulary keeps growing, as that of real text does."""

import random
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

Shape = tuple[int, int]  # source lines and target lines

SHAPES = {(1, 1): 86, (1, 2): 4, (2, 1): 4, (2, 2): 1, (1, 3): 1, (3, 1): 1, (1, 0): 1.5, (0, 1): 1.5}
FUNCTION_WORDS, FUNCTION_SHARE = 40, 0.35
COGNATES, NUMBERS = 0.35, 0.02  # of the other words
UNTRANSLATED = 0.15  # of the tokens
_SYLLABLES = [c + v + end for c in "bdfgklmnprstv" for v in "aeiou" for end in ("", "", "", "n", "r", "s")]
_SOUND_CHANGES = str.maketrans("ptdou", "fdtuo")


class Text(NamedTuple):
    source: list[str]
    target: list[str]
    beads: list[tuple[list[int], list[int]]]
    cognates: set[tuple[str, str]]


def documents(lines: int, seed: int = 0) -> Text:
    """About so many lines a side, with merges and omissions."""
    shapes = random.Random(seed).choices(list(SHAPES), list(SHAPES.values()), k=round(lines / 1.055))
    return text(shapes, seed)


def corpus(lines: int, seed: int = 0) -> Text:
    """Line by line."""
    return text([(1, 1)] * lines, seed)


def collections(size: int, seed: int = 0) -> tuple[list[list[str]], list[list[str]], set[tuple[int, int]]]:
    """So many documents a side, of 5 to 25 lines, and their pairs. A tenth of each side has no partner."""
    chance, alone = random.Random(seed), size // 10
    ends = np.cumsum([0, *(chance.randint(5, 25) for _ in range(size + alone))]).tolist()
    sources, targets = ([side[a:b] for a, b in pairwise(ends)] for side in corpus(ends[-1], seed)[:2])
    order = chance.sample(range(alone, size + alone), size)
    return (
        sources[:size],
        [targets[at] for at in order],
        {(at, place) for place, at in enumerate(order) if at < size},
    )


def text(
    shapes: Sequence[Shape], seed: int = 0, cognates: float = COGNATES, numbers: float = NUMBERS
) -> Text:
    """A bead of each shape."""
    rng, chance = np.random.default_rng(seed), random.Random(seed)
    longer = np.array([max(shape) for shape in shapes])
    offsets = np.append(0, (4 * longer + rng.gamma(2.5 * longer, 5).astype(int)).cumsum())
    count = offsets[-1]
    # Ranks follow the Zipf-Mandelbrot law, with no last rank: n tokens have about n^(2/3) distinct words.
    ranks = FUNCTION_WORDS + (40 * rng.pareto(0.5, count)).clip(max=1e15).astype(np.int64)
    short = rng.random(count) < FUNCTION_SHARE
    ranks[short] = FUNCTION_WORDS ** rng.random(short.sum())
    used, tokens = np.unique(ranks, return_inverse=True)
    entries = [_entry(rank, chance, cognates, numbers) for rank in used.tolist()]
    # A translation has words of its own, and another order.
    free = np.where(rng.random(count) < UNTRANSLATED, rng.choice(tokens, count), tokens)
    places = np.repeat(offsets[:-1], np.diff(offsets)) * 16.0 + np.arange(count) + rng.normal(0, 1, count)
    sides = tokens, free[places.argsort(kind="stable")]
    lines: tuple[list[str], list[str]] = [], []
    numbered = []
    for side, own in enumerate(lines):
        words = np.array([entry[side] for entry in entries], object)[sides[side]]
        runs = []
        for shape, (start, end) in zip(shapes, pairwise(offsets.tolist()), strict=True):
            runs.append(list(range(len(own), len(own) + shape[side])))
            own += _sentences(words[start:end].tolist(), shape[side], chance)
        numbered.append(runs)
    return Text(*lines, list(zip(*numbered, strict=True)), {(x, y) for x, y, related in entries if related})


def _entry(rank: int, chance: random.Random, cognates: float, numbers: float) -> tuple[str, str, bool]:
    """A word, its translation, and whether they are cognate."""
    syllables = 1 if rank < FUNCTION_WORDS else 2 if rank < 300 else chance.choice((2, 3, 3, 4))
    word, other = ("".join(chance.choices(_SYLLABLES, k=syllables)) for _ in range(2))
    kind = 1 if rank < FUNCTION_WORDS else chance.random()
    if kind < numbers:
        return str(rank), str(rank), False
    if kind < numbers + cognates:
        return word, word.translate(_SOUND_CHANGES) + chance.choice(("", "", "e", "s")), True
    return word, other, False


def _sentences(words: list[str], count: int, chance: random.Random) -> list[str]:
    if not count:
        return []
    cuts = [len(words) * part // count + chance.randint(-1, 1) for part in range(1, count)]
    return [" ".join(words[a:b]).capitalize() + "." for a, b in pairwise([0, *cuts, len(words)])]
