"""What `adaptive` makes of words that are not related: python -m benchmarks.chance DATA

Debian's word lists are used where they are installed (wamerican, witalian and wpolish).
"""

import random
import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks import gold
from benchmarks.report import table
from wordkin.client import Client

SOURCES = (1, 3, 9, 10, 30, 100, 1000)
WORDS_FOR_EACH_SIZE, MOST_CALLS = 600, 60
MOST_TARGETS = 20_000
FAMILIES = (
    ("walworthpolynesian", "japanese"),
    ("savelyevturkic", "crossandean"),
    ("utoaztecan", "abvd"),
    ("blumpanotacana", "iecor"),
    ("walworthpolynesian", "american-english"),
    ("utoaztecan", "italian"),
    ("crossandean", "polish"),
)
SHUFFLES = 20
UNRELATED_LISTS = (("English", "Hawaiian"), ("Latin", "Navajo"), ("German", "Turkish"))
GLOSSED_SIZES, INVENTED_WORDS = (5, 20, 50, 200), 200


def _words(data: Path, name: str) -> list[str]:
    family, dictionary = data / f"wordlists/train/{name}.tsv", Path("/usr/share/dict", name)
    if family.exists():
        return sorted({row["FORM"] for row in gold.rows(family) if row["FORM"].isalpha()})
    return [word for word in gold.lines(dictionary) if word.isalpha()] if dictionary.exists() else []


def unrelated(kin: Client, data: Path) -> Iterator[tuple[object, ...]]:
    chance = random.Random(0)
    for names in FAMILIES:
        sources, targets = (_words(data, name) for name in names)
        if not (sources and targets):
            print(f"Skipped: {names[bool(sources)]} is missing.", file=sys.stderr)
            continue
        targets, shares = chance.sample(targets, min(len(targets), MOST_TARGETS)), []
        for size in SOURCES:
            calls = min(max(WORDS_FOR_EACH_SIZE // size, 1), MOST_CALLS)
            samples = (chance.sample(sources, min(size, len(sources))) for _ in range(calls))
            rankings = [kin.rank_vocabulary(sample, targets, per_source=1) for sample in samples]
            shares.append(np.mean([(ranking.probabilities > 0.5).mean() for ranking in rankings]))
        yield f"{names[0]}, {len(targets):,} of {names[1]}", *shares


def with_the_same_glosses(kin: Client, data: Path) -> Iterator[tuple[object, ...]]:
    """Kessler's lists as vocabularies, in which every word has a translation and none a cognate."""
    for pair in UNRELATED_LISTS:
        one = gold.word_list(data / "wordlists/test/kessler.tsv", *pair)
        rows, shares = random.Random(0).sample(range(len(one.sources)), len(one.sources)), []
        for size in GLOSSED_SIZES:
            rankings = []
            for start in range(0, max(len(rows) - size, 0) + 1, size):
                sources, targets, glosses = (
                    [side[at] for at in rows[start : start + size]] for side in one[:3]
                )
                rankings.append(kin.rank_vocabulary(sources, targets, glosses, glosses, per_source=1))
            shares.append(np.mean([(ranking.probabilities > 0.5).mean() for ranking in rankings]))
        yield ", ".join(pair), *shares


def invented(kin: Client) -> list[float]:
    """The share of best matches above .5 between two invented languages of three open syllables a word."""
    words = ["".join(word) for word in product(map("".join, product("ptkmnslrwbd", "aeiou")), repeat=3)]
    samples = (random.Random(seed).sample(words, 2 * INVENTED_WORDS) for seed in range(SHUFFLES))
    rankings = (kin.rank_vocabulary(sample[::2], sample[1::2], per_source=1) for sample in samples)
    return [float((ranking.probabilities > 0.5).mean()) for ranking in rankings]


def shuffled_list(kin: Client, data: Path) -> list[float]:
    """The share of cognates that is found in Kessler's English and German stems, once no pair is a pair."""
    stems = gold.word_list(data / "wordlists/test/kessler_stem.tsv", "English", "German")
    orders = (random.Random(seed).sample(stems.targets, len(stems.targets)) for seed in range(SHUFFLES))
    return [
        kin.rank_word_list(stems.sources, targets, stems.meanings).cognate_share or 0 for targets in orders
    ]


def shuffled_rows(kin: Client, data: Path) -> float:
    """The share of best matches that change, ties aside, when the rows come in another order."""
    pairs = gold.names(data / "names/test/katakana.tsv")[:3000]
    best = []
    for seed in range(2):
        sources, targets = (
            random.Random(seed + 2 * at).sample(side, len(side))
            for at, side in enumerate(zip(*pairs, strict=True))
        )
        best.append({pair.source: pair.score for pair in kin.rank_vocabulary(sources, targets, per_source=1)})
    return float(np.mean([best[0][word] != best[1][word] for word in best[0]]))


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as models, Client.local(models) as kin:
        with gold.skipping_missing():
            shares = shuffled_list(kin, data)
            print(f"Cognates in a shuffled list: {np.mean(shares):.1%} on average, {max(shares):.1%} at most")
        with gold.skipping_missing():
            print(f"Best matches that the order of the rows changes: {shuffled_rows(kin, data):.1%}")
        shares = invented(kin)
        print(f"Invented words above .5: {np.mean(shares):.1%} on average, {max(shares):.1%} at most")
        with gold.skipping_missing():
            header = ["Languages", *map(str, GLOSSED_SIZES)]
            table("Best matches above .5, with the same glosses", header, with_the_same_glosses(kin, data))
        header = ["Sources, targets", *(f"{size:,}" for size in SOURCES)]
        table("Best matches above .5, by the number of source words", header, unrelated(kin, data))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
