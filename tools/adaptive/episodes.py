"""Pairs of vocabularies to fit on: of every size, and with anything from none to all of the words paired."""

import math
import random
import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks import gold

STEMS = 1500
INVENTIONS = 90
NAMES, DICTIONARIES, STRANGERS = (
    40,
    50,
    150,
)  # episodes for each script, for each dictionary, and of two families
MOST_SOURCES, MOST_TARGETS = 2500, 30_000


class Episode(NamedTuple):
    family: str
    kind: str
    notation: Any
    words: gold.Vocabularies
    teacher: gold.Vocabularies | None = None  # other words of these languages, to learn a model from


def _size(chance: random.Random, most: int, least: int = 1) -> int:
    return round(math.exp(chance.uniform(math.log(min(least, most)), math.log(most))))


def part(whole: gold.Vocabularies, sources: Sequence[int], targets: Sequence[int]) -> gold.Vocabularies:
    rows, columns = ({old: new for new, old in enumerate(side)} for side in (sources, targets))
    cognates = [(rows[x], columns[y]) for x, y in whole.cognates.tolist() if x in rows and y in columns]
    picked = [
        [column[at] for at in kept] if column else []
        for column, kept in zip(whole[:4], (sources, targets, sources, targets), strict=True)
    ]
    return gold.Vocabularies(*picked, np.array(cognates, np.int64).reshape(-1, 2))


def drawn(
    whole: gold.Vocabularies, chance: random.Random, fewest: int = 1, most: int = MOST_SOURCES
) -> gold.Vocabularies:
    """Some of the sources, the partners of a share of them, and other targets."""
    sources = chance.sample(range(len(whole.sources)), _size(chance, min(len(whole.sources), most), fewest))
    share = chance.choice((0, 1, 1, chance.random(), chance.random(), chance.random() / 4))
    paired, lone = set(), set()
    for source in sources:
        (paired if chance.random() < share else lone).add(source)
    wanted = {y for x, y in whole.cognates.tolist() if x in paired}
    unwanted = {y for x, y in whole.cognates.tolist() if x in lone}
    others = [y for y in range(len(whole.targets)) if y not in wanted and y not in unwanted]
    size = len(sources) if chance.random() < 0.4 else _size(chance, MOST_TARGETS, len(sources))
    targets = [*wanted, *chance.sample(others, min(len(others), max(size - len(wanted), 0)))]
    some = part(whole, sources, targets or [0])
    return swapped(some) if chance.random() < 0.3 and len(targets) <= MOST_SOURCES else some


def swapped(pair: gold.Vocabularies) -> gold.Vocabularies:
    return gold.Vocabularies(
        pair.targets, pair.sources, pair.target_glosses, pair.source_glosses, pair.cognates[:, ::-1]
    )


def bare(pair: gold.Vocabularies) -> gold.Vocabularies:
    return pair._replace(source_glosses=[], target_glosses=[])


def wordy(pair: gold.Vocabularies, chance: random.Random) -> gold.Vocabularies:
    """The entries as a dictionary would gloss them that was not made for comparison.

    Those at hand list the very sense that cognates share. Here an entry keeps one of its own phrases, and may
    gain senses that have nothing to do with it.
    """

    def reworded(glosses: list[str]) -> list[str]:
        senses = [
            [chance.choice(re.split("[,;]", gloss)), *chance.choices(glosses, k=chance.choice((0, 0, 1, 2)))]
            for gloss in glosses
        ]
        return ["; ".join(chance.sample(own, len(own))) for own in senses]

    return pair._replace(
        source_glosses=reworded(pair.source_glosses), target_glosses=reworded(pair.target_glosses)
    )


def from_list(one: gold.WordList) -> gold.Vocabularies:
    """A word list with its pairing forgotten."""
    sides = [
        list(dict.fromkeys(word if isinstance(word, str) else tuple(word) for word in side))
        for side in one[:2]
    ]
    places = [{"".join(word): at for at, word in enumerate(side)} for side in sides]
    cognates = [
        (places[0]["".join(x)], places[1]["".join(y)])
        for x, y, label in zip(*one[:2], one.labels, strict=True)
        if label
    ]
    return gold.Vocabularies(*sides, [], [], np.array(cognates, np.int64).reshape(-1, 2))


def compounds(one: gold.WordList, chance: random.Random, glossed: bool) -> gold.Vocabularies:
    """Long words built from a list's words, some with endings. Only those that share all parts are cognate.

    The real vocabularies at hand have short words, and would never show that a shared part is not enough.
    """
    rows = list({meaning: at for at, meaning in enumerate(one.meanings)}.values())
    chance.shuffle(rows)
    weights = [(4 if one.labels[at] else 1) / (rank + 5) for rank, at in enumerate(rows)]
    endings = (
        [[words[at][-chance.randint(1, 3) :] for at in rows[-6:]] for words in one[:2]]
        if chance.random() < 0.7
        else [[[]]] * 2
    )
    stems = dict.fromkeys(
        tuple(chance.choices(rows, weights, k=chance.choice((1, 2, 2, 3)))) for _ in range(STEMS)
    )
    pool = dict.fromkeys(
        (stem, chance.randrange(len(endings[0])))
        for stem in stems
        for _ in range(chance.choice((1, 1, 2, 3)))
    )
    share = chance.uniform(0.25, 0.8)
    sides = [[word for word in pool if chance.random() < share] for _ in range(2)]
    words = [
        [[segment for at in stem for segment in forms[at]] + own[ending] for stem, ending in side]
        for side, forms, own in zip(sides, one[:2], endings, strict=True)
    ]

    def gloss(stem: tuple[int, ...]) -> str:
        return " ".join(one.meanings[at if chance.random() < 0.7 else chance.choice(rows)] for at in stem)

    glosses = [[gloss(stem) for stem, _ in side] if glossed else [] for side in sides]
    places = {word: at for at, word in enumerate(sides[1])}
    cognates = [
        (at, places[word])
        for at, word in enumerate(sides[0])
        if word in places and all(one.labels[row] for row in word[0])
    ]
    return gold.Vocabularies(*words, *glosses, np.array(cognates).reshape(-1, 2))


def of_names(data: Path, chance: random.Random) -> Iterator[Episode]:
    for path in sorted((data / "names/train").glob("*.tsv")):
        pairs = gold.names(path)
        whole = gold.Vocabularies(
            *zip(*pairs, strict=True), [], [], np.arange(len(pairs)).repeat(2).reshape(-1, 2)
        )
        for number in range(NAMES):
            rows = chance.sample(range(len(pairs)), _size(chance, MOST_SOURCES, 100))
            teacher = part(whole, rows, rows) if number % 4 == 0 else None
            yield Episode(path.stem, "names", None, drawn(whole, chance), teacher)


def of_dictionaries(data: Path, chance: random.Random) -> Iterator[Episode]:
    for path in sorted((data / "vocabularies/train").glob("*.tsv")):
        pairs = [pair for _, pair in gold.vocabularies(path)]
        for at, pair in enumerate(pairs):
            yield Episode(path.stem, "dictionary", None, bare(pair) if at % 4 == 3 else pair)
        for pair in pairs[::2]:
            yield Episode(path.stem, "wordy", None, wordy(pair, chance))
        for at, pair in enumerate(chance.choices(pairs, k=DICTIONARIES)):
            yield Episode(path.stem, "part", None, drawn(bare(pair) if at % 3 == 2 else pair, chance))


def of_lists(data: Path, chance: random.Random) -> Iterator[Episode]:
    for path in sorted((data / "wordlists/train").glob("*.tsv")):
        lists = gold.train_lists(path, 20)
        close = [one for one in lists if sum(one.labels) >= 25]
        for at, one in enumerate(close[1:4]):
            words = compounds(one, chance, glossed=at > 0)
            yield Episode(path.stem, "compounds", one.notation, drawn(words, chance) if at == 2 else words)
        if path.stem not in gold.ASJP_SETS:
            lists[3:] = gold.train_lists(path, 20, "ORTHOGRAPHY" if path.stem == "iecor" else "FORM")[3:]
        for at, one in enumerate(lists[:6]):
            yield Episode(
                path.stem, "list", one.notation, drawn(from_list(one), chance) if at % 2 else from_list(one)
            )


def of_strangers(data: Path, chance: random.Random) -> Iterator[Episode]:
    """Words of one language against those of a whole other family, or against names."""
    paths = [*(data / "wordlists/train").glob("*.tsv"), *(data / "vocabularies/train").glob("*.tsv")]
    # One of each family, since some sets are related.
    related = {"abvd", "walworthpolynesian", "oceanic", "bai", *gold.ASJP_SETS}
    families = sorted(path for path in paths if path.stem not in related)
    names = [{"FORM": name} for name, _ in gold.names(data / "names/train/russian.tsv")]
    for source, target in chance.choices(list(combinations(families, 2)), k=STRANGERS):
        source, target = chance.sample((source, target), 2)
        sides = [
            gold.rows(path) if chance.random() < share else chance.choice(list(gold.languages(path).values()))
            for path, share in ((source, 0.3), (target, 0.6))
        ]
        sides[1] = names if chance.random() < 0.15 else sides[1]
        column = "TOKENS" if chance.random() < 0.4 and all("TOKENS" in side[0] for side in sides) else "FORM"
        glossed = chance.random() < 0.35 and sides[1] is not names
        entries = [
            list(
                {
                    row[column]: row.get("GLOSS") or row.get("CONCEPT", "")
                    for row in side
                    if any(map(str.isalpha, row[column]))
                }.items()
            )
            for side in sides
        ]
        if all(entries):
            sizes = (
                _size(chance, min(len(entries[0]), MOST_SOURCES)),
                _size(chance, min(len(entries[1]), MOST_TARGETS), 30),
            )
            samples = [chance.sample(side, size) for side, size in zip(entries, sizes, strict=True)]
            words = [[form.split() if column == "TOKENS" else form for form, _ in side] for side in samples]
            glosses = [[gloss for _, gloss in side] if glossed else [] for side in samples]
            yield Episode(
                source.stem,
                "strangers",
                None,
                gold.Vocabularies(*words, *glosses, np.zeros((0, 2), np.int64)),
            )


def of_inventions(data: Path, chance: random.Random) -> Iterator[Episode]:
    """Two invented languages with one shape of word and few sounds, where chance is at its strongest."""
    for _ in range(INVENTIONS):
        consonants = chance.sample("ptkbdgmnŋsʃhlrwjfv", chance.randint(7, 16))
        vowels = chance.sample("aeiouəy", chance.randint(3, 6))
        skew, fewest = chance.choice((0, 0, 1)), chance.choice((2, 2, 3))
        syllables = [onset + vowel for onset in consonants for vowel in vowels]
        weights = [1 / (rank + 5) ** skew for rank in chance.sample(range(len(syllables)), len(syllables))]
        lengths = range(fewest, fewest + chance.choice((1, 2, 3)))
        count = _size(chance, 4000, 300)
        words = list(
            dict.fromkeys(
                "".join(chance.choices(syllables, weights, k=chance.choice(lengths))) for _ in range(count)
            )
        )
        laws = {
            old: chance.choice(sounds)
            for sounds in (consonants, vowels)
            for old in sounds
            if chance.random() < 0.15
        }
        irregular = chance.uniform(0, 0.15)
        descended = [
            "".join(
                chance.choice(vowels if sound in vowels else consonants)
                if chance.random() < irregular
                else laws.get(sound, sound)
                for sound in word
            )
            for word in words
        ]
        whole = gold.Vocabularies(words, descended, [], [], np.arange(len(words)).repeat(2).reshape(-1, 2))
        yield Episode("invented", "invented", None, drawn(whole, chance, fewest=8, most=len(words) // 2))


def episodes(data: Path, seed: int = 0) -> list[Episode]:
    chance = random.Random(seed)
    return [
        one
        for kind in (of_names, of_dictionaries, of_lists, of_strangers, of_inventions)
        for one in kind(data, chance)
    ]
