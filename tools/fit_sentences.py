"""Fits the weights that turn the signs of a pair of sentences into probabilities.

    python -m tools.fit_sentences DATA

The corpora are made from the good pairs of the training sets, in many sizes. Their noise is made here, and
is more varied than the sets' own, so that no weight rests on an accident such as a cut in mid-word.
"""

import json
import random
import re
import sys
from itertools import cycle
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from benchmarks import corpora as gold
from wordkin.core.bitext.quality import filtering, judge, teaching
from wordkin.core.bitext.reading import read_corpus
from wordkin.core.methods.settings import Settings
from wordkin.core.recipe import Recipe
from wordkin.core.work import Work

OUTPUT = Path(__file__).parents[1] / "core/wordkin/core/data/sentences.json"
SIGNS = {
    "unrelated": ["bias", "words", "size", "misfit", "lost stop"],
    "partial": ["bias", "words", "size", "gap", "misfit", "short enough", "lost stop"],
    "language": ["bias", "strangeness", "outsider"],
}
SIZES = {12: 8, 40: 4, 120: 2, 600: 2}  # pairs in a corpus, and such corpora for each language
SHARES = 0.7, 0.14, 0.1, 0.06
ROUNDS = 2  # the weights decide which pairs teach, and so change the signs
Pair = tuple[str, str]


def clean_pairs(data: Path, name: str) -> list[Pair]:
    """The good pairs of a noisy set and the 1-1 beads of its collection, in the order of their documents."""
    pairs = {}
    collection = gold.collection(data / "collections/train" / name)
    for (source, target), beads in collection.beads.items():
        for x, y in beads:
            if len(x) == len(y) == 1:
                pairs[collection.sources[source][x[0]]] = collection.targets[target][y[0]]
    sources, targets, kinds = gold.noisy(data / f"noisy/train/{name}.tsv")
    pairs |= {x: y for x, y, kind in zip(sources, targets, kinds, strict=True) if kind == "good"}
    return list(pairs.items())


def cut(text: str, chance: random.Random) -> str:
    """A beginning or an end, mostly of whole words, and often with the last mark of the whole."""
    words = re.findall(r"\S+\s*", text) if text.count(" ") > len(text) / 15 else list(text)
    kept = max(1, round(len(words) * chance.uniform(0.2, 0.7)))
    if chance.random() < 0.3:
        return "".join(words[-kept:])
    return "".join(words[:kept]).strip() + ("" if text[-1].isalnum() or chance.random() < 0.7 else text[-1])


def corpus(
    pairs: list[Pair], foreign: list[Pair], size: int, chance: random.Random
) -> tuple[list[Pair], list[int]]:
    start = chance.randrange(max(len(pairs) - size, 1))
    kinds, noisy = chance.choices(range(len(SHARES)), SHARES, k=min(size, len(pairs))), []
    outsiders = cycle(chance.sample(foreign, len(foreign)))
    by_length = sorted((target for _, target in pairs), key=len)
    for at, kind in enumerate(kinds, start):
        (source, target), neighbour = pairs[at], pairs[at - 1][1]
        if kind == judge.UNRELATED:
            alike = by_length[by_length.index(target) - chance.randint(1, 5)]
            target = chance.choice([neighbour, alike])
        elif kind == judge.PARTIAL:
            parts = [(source, cut(target, chance)), (cut(source, chance), target)]
            more = [(source, f"{neighbour} {target}")] if len(neighbour) > 0.4 * len(target) else []
            source, target = chance.choice(2 * parts + more)
        elif kind == judge.FOREIGN:
            source, target = next(outsiders)
        noisy.append((source, target))
    return noisy, kinds


def signs_of(pairs: list[Pair], work: Work) -> dict[str, np.ndarray]:
    text = read_corpus([tuple(zip(*pairs, strict=True))], False, work, filtering.TIDY)
    sentences = filtering.sentence_pairs(Recipe.of(Settings()).for_texts(), text, work)
    return teaching.teach(sentences, work)[0].signs(sentences)


def fit(signs: dict[str, np.ndarray], kinds: np.ndarray) -> dict[str, dict[str, float]]:
    tables = [np.column_stack([signs[name] for name in names]) for names in SIGNS.values()]
    cuts, truth = np.cumsum([table.shape[1] for table in tables]), np.eye(len(SHARES))[kinds]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        noise = (table @ own for table, own in zip(tables, np.split(weights, cuts[:-1]), strict=True))
        chances = log_softmax(np.column_stack([0 * kinds, *noise]) + np.log(SHARES), axis=1)
        errors = np.exp(chances) - truth
        slopes = np.concatenate([errors[:, kind] @ table for kind, table in enumerate(tables, 1)])
        return -(chances * truth).sum() + weights @ weights / 2, slopes + weights

    found = minimize(loss, np.zeros(cuts[-1]), jac=True, method="BFGS")
    print(f"loss {found.fun / len(kinds):.4f} on {len(kinds):,} pairs")
    weights = np.split(found.x.round(3), cuts[:-1])
    return {
        kind: dict(zip(names, own.tolist(), strict=True))
        for (kind, names), own in zip(SIGNS.items(), weights, strict=True)
    }


def main(data: Path) -> None:
    chance, work, corpora = random.Random(0), Work(), []
    for path in sorted((data / "noisy/train").glob("*.tsv")):
        pairs, rows = clean_pairs(data, path.stem), gold.noisy(path)
        foreign = [(source, target) for source, target, kind in zip(*rows, strict=True) if kind == "language"]
        corpora += [
            corpus(pairs, foreign, size, chance) for size, times in SIZES.items() for _ in range(times)
        ]
    for _ in range(ROUNDS):
        parts = [signs_of(pairs, work) for pairs, _ in corpora]
        signs = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        weights = fit(signs, np.concatenate([kinds for _, kinds in corpora]))
        OUTPUT.write_text(json.dumps(weights, indent=1) + "\n")
        judge.shipped_weights.cache_clear()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
