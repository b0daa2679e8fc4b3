"""Estimating how well each meaning keeps its word, over all families and within each."""

from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks import gold
from wordkin.core.meaning.stability import Stabilities, names

FAMILY_SHRINKAGE = 2.0  # a concept's mean over families counts this many more with no effect
POOLED_WEIGHT, OWN_WEIGHT = 0.9, 0.55
MAX_PAIRS = 1500


def family_effects(path: Path, languages: list[str] | None = None) -> dict[str, float]:
    """For each concept, the log odds that two languages share a cognate for it, over their own usual odds."""
    sets: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for language in languages or gold.languages(path):
        for row in gold.languages(path)[language]:
            if gold.cognate_set(row) != "0":
                sets[language][row["CONCEPT"]].add(gold.cognate_set(row))
    concepts = sorted({concept for own in sets.values() for concept in own})
    pairs = list(combinations(sets.values(), 2))
    shared = np.array(
        [
            [bool(x[c] & y[c]) if c in x and c in y else np.nan for c in concepts]
            for x, y in pairs[:: len(pairs) // MAX_PAIRS + 1]
        ]
    )
    seen, shared = ~np.isnan(shared), np.nan_to_num(shared)
    by_pair, by_concept = np.zeros((len(shared), 1)), np.zeros(len(concepts))
    # Pairs of languages are far from independent, so the ridge grows with their number.
    ridge = len(shared) / len(sets) * 0.1 + len(shared) * 0.02
    for _ in range(30):
        for effects, axis, penalty in ((by_pair, 1, 0.5), (by_concept, 0, ridge)):
            chance = 1 / (1 + np.exp(-by_pair - by_concept))
            slope, curvature = (
                ((values * seen).sum(axis)).reshape(effects.shape)
                for values in (shared - chance, chance * (1 - chance))
            )
            effects += np.clip((slope - penalty * effects) / (curvature + penalty), -1, 1)
    by_name = defaultdict(list)
    for concept, effect in zip(concepts, by_concept.tolist(), strict=True):
        for name in filter(None, names(concept)):
            by_name[name].append(effect)
    return {name: float(np.mean(effects)) for name, effects in by_name.items()}


def profiles(families: list[dict[str, float]]) -> Stabilities:
    table = {}
    for name in sorted({name for family in families for name in family}):
        effects = [family[name] for family in families if name in family]
        pooled = POOLED_WEIGHT * sum(effects) / (len(effects) + FAMILY_SHRINKAGE)
        own = [pooled + OWN_WEIGHT * (family.get(name, pooled) - pooled) for family in families]
        table[name] = [round(value, 1) for value in (pooled, *own)]
    return table
