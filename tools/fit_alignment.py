"""Fit the weights of multiple alignment on the training alignments: python -m tools.fit_alignment DATA

The model is a conditional random field over the alignments of two words. Some pairs lose their company
or their sounds, so that the same weights serve small calls and unknown scripts.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from benchmarks import gold
from wordkin.core.arrays import Floats, Ints, numbered, offsets_of
from wordkin.core.family.aligning import kinship, links
from wordkin.core.family.aligning.aligned import Alignment, Sets
from wordkin.core.family.aligning.links import KINDS, SHAPE, Weights
from wordkin.core.family.lists import SetList, read_family
from wordkin.core.family.tokens import GAP, Tokens
from wordkin.core.kernels.columns import LEAST_KINSHIP, NUCLEUS, SHAPES
from wordkin.core.methods.settings import Settings
from wordkin.core.recipe import Recipe
from wordkin.core.words.sounds import OPAQUE
from wordkin.core.words.text import Text
from wordkin.core.work import UNLIMITED

TARGET = Path(__file__).parents[1] / "core/wordkin/core/data/alignment.json"
SIZES = {
    "likeness": (3, 3),
    "kinds": (KINDS, KINDS),
    "before": (SHAPES,) * 4,
    "after": (SHAPES,) * 4,
    "alone_before": (KINDS, SHAPES),
    "alone_after": (KINDS, SHAPES),
    "bonds": (KINDS, KINDS),
    "lead": (KINDS,),
    "trail": (KINDS,),
    "same_letter": (3,),
    "kinship": (3,),
}
STARTS = dict(
    zip(SIZES, offsets_of(np.array([np.prod(size) for size in SIZES.values()])).tolist(), strict=False)
)
COUNT = sum(int(np.prod(size)) for size in SIZES.values())
PAIRS_OF_A_SET = 24  # each set weighs the same
# The prior's deviations: of each weight, of what tokens of one shape share, and of what a whole table shares.
FREEDOM = dict.fromkeys(SIZES, (1.0, 2.0, 3.0)) | dict.fromkeys(
    ("alone_before", "alone_after", "bonds", "lead", "trail"), (0.4, 1.5, 3.0)
)
TEMPERATURE = 1.15  # other families are harder than these, so the weights are made less sure
BLIND_SHARE, UNKNOWN_SHARE = 0.3, 0.1  # of the pairs: those with no company, and those with no known sounds
DECIMALS = 3


Terms = list[tuple[str, tuple[Ints, ...], Any]]  # the name of some weights, each cell's index, and a value


class Examples(NamedTuple):
    """Pairs of words, with a cell for each link. It may be taken, bonded to the one before, first or last."""

    features: list[Any]  # for each of those four, a sparse row for each cell
    observed: Floats  # what the gold alignment has of each, times the pair's weight
    fixed: Floats  # log odds of links that no weight changes
    shapes: Ints  # the height and width of each pair's cells
    weights: Floats


def read(path: Path) -> Alignment:
    """The gold alignments of one family."""
    rows = gold.rows(path)
    aligned = [row["ALIGNMENT"].split() for row in rows]
    forms = [" ".join(token for token in word if token != GAP) for word in aligned]
    data = SetList(
        Text(forms, [True] * len(forms)),
        [row["DOCULECT"] for row in rows],
        numbered(row["COGID"] for row in rows) + 1,
    )
    sets = Sets.of(read_family(Recipe.of(Settings()), data, UNLIMITED), UNLIMITED)
    return Alignment(sets, np.array([at for word in aligned for at, one in enumerate(word) if one != GAP]))


def _without_sounds(tokens: Tokens) -> Tokens:
    alphabet = [one._replace(sound=OPAQUE) if one.role == "sound" else one for one in tokens.alphabet]
    return replace(tokens, alphabet=alphabet)


def _company(found: Alignment) -> Floats:
    """The vector of each token, from the other sets."""
    sets = found.sets
    columns = kinship.Columns(found.columns, kinship.classes_of(sets))
    kin = kinship.Kinship.bind(kinship.count(sets, columns, UNLIMITED), sets, UNLIMITED)
    return kin.vectors(np.arange(len(sets.groups)), columns)


def _pairs(right: Alignment, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Some pairs of different words from each set, and their weights."""
    pairs, weights = [], []
    for rows in right.sets.members:
        distinct = {tuple(right.sets.tokens.word(row)): row for row in random.permutation(rows).tolist()}
        own = random.permutation(list(combinations(list(distinct.values())[:PAIRS_OF_A_SET], 2)))
        pairs += own[:PAIRS_OF_A_SET].tolist()
        weights += [1 / min(max(len(own), 1), PAIRS_OF_A_SET)] * min(len(own), PAIRS_OF_A_SET)
    return np.array(pairs), np.array(weights)


def _sparse(terms: Terms) -> Any:
    count = len(terms[0][1][0])
    columns = [STARTS[name] + np.ravel_multi_index(index, SIZES[name]) for name, index, _ in terms]
    values = np.concatenate([np.broadcast_to(value, count) for *_, value in terms]).astype(float)
    features = sparse.csr_array(
        (values, (np.tile(np.arange(count), len(terms)), np.concatenate(columns))), (count, COUNT)
    )
    features.eliminate_zeros()
    return features


def _link_terms(tokens: Tokens, company: Floats | None, x: Ints, y: Ints) -> Terms:
    before, own, after = links.neighbours(tokens)
    unknown = (np.maximum(np.maximum(own[x], own[y]) - links.SYLLABIC, 0),)
    ratios = np.ones(len(x)) if company is None else np.einsum("ij,ij->i", company[x], company[y])
    terms: Terms = [
        ("same_letter", unknown, tokens.letters[x] == tokens.letters[y]),
        ("kinship", unknown, np.log(ratios + LEAST_KINSHIP)),
    ]
    for a, b in ((x, y), (y, x)):
        terms += [
            ("kinds", (own[a], own[b]), 0.5),
            ("before", (SHAPE[own[a]], SHAPE[before[a]], SHAPE[own[b]], SHAPE[before[b]]), 0.5),
            ("after", (SHAPE[own[a]], SHAPE[after[a]], SHAPE[own[b]], SHAPE[after[b]]), 0.5),
            ("alone_before", (own[a], SHAPE[before[a]]), 1),
            ("alone_after", (own[a], SHAPE[after[a]]), 1),
        ]
    likeness = links.likeness(tokens.alphabet, tokens.alphabet)[tokens.symbols[x], tokens.symbols[y]]
    vowels = (SHAPE[own[np.stack([x, y])]] == NUCLEUS).sum(0)
    return terms + [("likeness", (vowels, np.full(len(x), at)), one) for at, one in enumerate(likeness.T)]


def _edge_terms(tokens: Tokens, x: Ints, y: Ints, name: str, step: int) -> Terms:
    """Of being the first link, or the last."""
    before, own, after = links.neighbours(tokens)
    outer, bond = (after, (own, after)) if step > 0 else (before, (before, own))
    at_edge = (outer[x] == links.EDGE) & (outer[y] == links.EDGE)
    terms: Terms = [("bonds", (bond[0][at], bond[1][at]), at_edge) for at in (x, y)]
    for kind in range(links.BREAK):  # a tone follows its syllable, so it has no weight here
        counts = links.margin(tokens, (own == kind).astype(float), step)
        terms.append((name, (np.full(len(x), kind),), counts[x] + counts[y]))
    return terms


def _examples(
    right: Alignment, tokens: Tokens, company: Floats | None, pairs: Ints, weights: Floats
) -> Examples:
    shapes = tokens.lengths[pairs]
    pair = np.repeat(np.arange(len(pairs)), shapes.prod(1))
    i, j = np.divmod(np.arange(len(pair)) - offsets_of(shapes.prod(1))[pair], shapes[pair, 1])
    x, y = tokens.offsets[pairs[pair, 0]] + i, tokens.offsets[pairs[pair, 1]] + j
    before, own, _ = links.neighbours(tokens)
    terms: list[Terms] = [
        _link_terms(tokens, company, x, y),
        [("bonds", (before[at], own[at]), 1) for at in (x, y)],
        _edge_terms(tokens, x, y, "lead", -1),
        _edge_terms(tokens, x, y, "trail", 1),
    ]
    fixed = links.NEVER * ((own[x] == links.BREAK) != (own[y] == links.BREAK))
    linked = (right.columns[x] == right.columns[y]) & (fixed == 0)
    bonded = linked & (i > 0) & (j > 0) & (right.columns[x - 1] == right.columns[y - 1])
    first, last = np.zeros((2, len(pair)), bool)
    first[linked], last[linked] = np.diff(pair[linked], prepend=-1), np.diff(pair[linked], append=-1)
    return Examples(
        list(map(_sparse, terms)),
        np.stack([linked, bonded, first, last]) * weights[pair],
        fixed,
        shapes,
        weights,
    )


def examples(right: Alignment) -> list[Examples]:
    """Some pairs of one family."""
    random, tokens = np.random.default_rng(0), right.sets.tokens
    pairs, weights = _pairs(right, random)
    company, lots = _company(right), random.random(len(pairs))
    taught, unknown = random.random(len(pairs)) > BLIND_SHARE, lots < UNKNOWN_SHARE
    return [
        _examples(right, own, vectors, pairs[chosen], weights[chosen])
        for own, of_sounds in ((tokens, ~unknown), (_without_sounds(tokens), unknown))
        for vectors, of_company in ((company, taught), (None, ~taught))
        if (chosen := of_sounds & of_company).any()
    ]


def _reach(odds: Floats, bonds: Floats, opening: Floats) -> Floats:
    """The odds of the ways to each link, for pairs of one shape, which are the last axis."""
    reach, earlier = opening.copy(), np.zeros_like(odds[0, 1:])
    for i in range(1, len(odds)):
        ends = (reach[i - 1] * odds[i - 1])[:-1]
        earlier += ends.cumsum(0)
        reach[i, 1:] += earlier + (bonds[i, 1:] - 1) * ends
    return reach


def _expected(odds: Floats, bonds: Floats, opening: Floats, closing: Floats) -> tuple[Floats, Floats]:
    """The odds of all alignments of each pair, and the chances of the four things that a link may be."""
    ending = _reach(odds, bonds, opening) * odds
    turned = odds[::-1, ::-1], np.roll(bonds[::-1, ::-1], (1, 1), (0, 1)), closing[::-1, ::-1]
    whole = 1 + (ending * closing).sum((0, 1))
    onward = _reach(*turned)[::-1, ::-1] / whole
    just_before = np.zeros_like(odds)
    just_before[1:, 1:] = ending[:-1, :-1]
    return whole, np.stack(
        [
            ending * onward,
            just_before * bonds * odds * onward,
            opening * odds * onward,
            ending * closing / whole,
        ]
    )


def _basis() -> Floats:
    """A column for each parameter, which moves some weights together, by as much as it may be trusted.

    Five families are too few to set each weight freely, so most of it is shared by tokens of one shape.
    """
    parts = []
    rough = np.where(np.arange(KINDS) == links.BREAK, SHAPES, SHAPE)
    for name, size in SIZES.items():
        index = np.indices(size).reshape(len(size), -1)
        by_shape = [
            rough[axis] if length == KINDS else axis for axis, length in zip(index, size, strict=True)
        ]
        for groups, freedom in zip((index, by_shape, []), FREEDOM[name], strict=True):
            numbers = numbered(zip(*groups, np.zeros(index.shape[1]), strict=True))
            part = np.zeros((COUNT, numbers.max() + 1))
            part[STARTS[name] + np.arange(len(numbers)), numbers] = freedom
            parts.append(part)
    return np.hstack(parts)


def fit(parts: Sequence[Examples]) -> Weights:
    features = sparse.vstack([part.features[kind] for kind in range(4) for part in parts], "csr")
    observed, fixed = (
        np.hstack([part.observed for part in parts]),
        np.concatenate([part.fixed for part in parts]),
    )
    shapes, weights = (
        np.vstack([part.shapes for part in parts]),
        np.concatenate([part.weights for part in parts]),
    )
    starts, by_shape = offsets_of(shapes.prod(1)), defaultdict(list)
    for pair, shape in enumerate(shapes.tolist()):
        by_shape[tuple(shape)].append(pair)
    groups = [
        (np.arange(np.prod(shape)).reshape(*shape, 1) + starts[pairs], weights[pairs])
        for shape, pairs in by_shape.items()
    ]

    basis = _basis()

    def loss(parameters: Floats) -> tuple[float, Floats]:
        scores = (features @ (basis @ parameters)).reshape(observed.shape)
        total, expected = parameters @ parameters / 2 - (observed * scores).sum(), np.empty_like(scores)
        scores[0] += fixed
        for cells, weight in groups:
            whole, chances = _expected(*np.exp(scores[:, cells]))
            expected[:, cells] = chances * weight
            total += weight @ np.log(whole)
        return float(total), (expected - observed).ravel() @ features @ basis + parameters

    start = np.zeros(basis.shape[1])
    values = basis @ minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    values /= TEMPERATURE
    for name in ("lead", "trail"):
        values[STARTS[name] + links.BREAK : STARTS[name] + KINDS] = 0
    return Weights(
        **{
            name: values[STARTS[name] : STARTS[name] + int(np.prod(size))].reshape(size).round(DECIMALS)
            for name, size in SIZES.items()
        }
    )


def main(data: Path) -> None:
    families = [read(path) for path in sorted((data / "alignments/train").glob("*.tsv"))]
    weights = fit([part for right in families for part in examples(right)])
    TARGET.write_bytes(
        msgspec.json.encode({name: one.tolist() for name, one in weights._asdict().items()}) + b"\n"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
