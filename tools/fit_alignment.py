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
from wordkin.core.family import kinship, links
from wordkin.core.family.aligned import Alignment, Sets
from wordkin.core.family.links import KINDS, SHAPE, Weights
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
    ("alone_before", "alone_after", "bonds"), (0.4, 1.5, 3.0)
)
TEMPERATURE = 1.3  # other families are harder than these, so the weights are made less sure
BLIND_SHARE, UNKNOWN_SHARE = 0.3, 0.1  # of the pairs: those with no company, and those with no known sounds
DECIMALS = 3


class Examples(NamedTuple):
    """Pairs of words. Each cell is a link of two tokens, or of the edges after the words."""

    link_features: Any  # sparse, with a row for each cell
    bond_features: Any  # for the step from the link just before
    fixed: Floats  # log odds that no weight changes
    linked: Floats  # what the gold alignment has, times the pair's weight
    bonded: Floats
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


def _indicators(rows: Ints, count: int, terms: Sequence[tuple[str, tuple[Ints, ...], Any]]) -> Any:
    """Features from the name of some weights, an index into them for each row, and a value."""
    columns = [STARTS[name] + np.ravel_multi_index(index, SIZES[name]) for name, index, _ in terms]
    values = [np.broadcast_to(value, len(rows)) for *_, value in terms]
    where = np.tile(rows, len(terms)), np.concatenate(columns)
    return sparse.csr_array((np.concatenate(values).astype(float), where), (count, COUNT))


def _examples(
    right: Alignment, tokens: Tokens, company: Floats | None, pairs: Ints, weights: Floats
) -> Examples:
    shapes = tokens.lengths[pairs] + 1
    pair = np.repeat(np.arange(len(pairs)), shapes.prod(1))
    i, j = np.divmod(np.arange(len(pair)) - offsets_of(shapes.prod(1))[pair], shapes[pair, 1])
    past = [at == shapes[pair, side] - 1 for side, at in enumerate((i, j))]
    x, y = (tokens.offsets[pairs[pair, side]] + at - past[side] for side, at in enumerate((i, j)))
    before, own, after = links.neighbours(tokens)
    inner = np.flatnonzero(~past[0] & ~past[1])

    bond_terms: list[tuple[str, tuple[Ints, ...], Any]] = []
    for at, is_past in zip((x, y), past, strict=True):
        left, middle = np.where(is_past, own[at], before[at]), np.where(is_past, after[at], own[at])
        bond_terms.append(("bonds", (left, middle), 1))
    linked = np.where(past[0] | past[1], past[0] & past[1], right.columns[x] == right.columns[y])
    follows = np.where((i > 0) & (j > 0), linked[np.arange(len(pair)) - shapes[pair, 1] - 1], i == j)

    x, y = x[inner], y[inner]
    unknown = (np.maximum(np.maximum(own[x], own[y]) - links.SYLLABIC, 0),)
    ratios = np.ones(len(x)) if company is None else np.einsum("ij,ij->i", company[x], company[y])
    terms: list[tuple[str, tuple[Ints, ...], Any]] = [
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
    terms += [("likeness", (vowels, np.full(len(x), at)), one) for at, one in enumerate(likeness.T)]
    link_features = _indicators(inner, len(pair), terms)
    link_features.eliminate_zeros()
    fixed = np.zeros(len(pair))
    fixed[inner] = links.NEVER * ((own[x] == links.BREAK) != (own[y] == links.BREAK))
    linked &= fixed == 0
    bond_features = _indicators(np.arange(len(pair)), len(pair), bond_terms)
    return Examples(
        link_features,
        bond_features,
        fixed,
        linked * weights[pair],
        (linked & follows) * weights[pair],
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


def _reach(odds: Floats, bonds: Floats) -> Floats:
    """The odds of the ways to each link, for pairs of one shape, which are the last axis."""
    height, width, count = odds.shape
    ends = np.zeros((height + 1, width + 1, count))
    ends[0, 0] = 1
    reach, earlier = np.empty_like(odds), np.zeros((width, count))
    for i in range(height):
        earlier += ends[i, :-1].cumsum(0)
        reach[i] = earlier + (bonds[i] - 1) * ends[i, :-1]
        ends[i + 1, 1:] = reach[i] * odds[i]
    return reach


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
    link_features, bond_features = (sparse.vstack([part[at] for part in parts], "csr") for at in (0, 1))
    fixed, linked, bonded, shapes, weights = (
        np.concatenate([part[at] for part in parts]) for at in range(2, 7)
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
        values = basis @ parameters
        link_scores, bond_scores = link_features @ values + fixed, bond_features @ values
        total = parameters @ parameters / 2 - linked @ link_scores - bonded @ bond_scores
        links_expected, bonds_expected = np.zeros((2, len(fixed)))
        for cells, weight in groups:
            odds, bonds = np.exp(link_scores[cells]), np.exp(bond_scores[cells])
            forward = _reach(odds, bonds)
            onward = np.zeros_like(odds)  # the odds of all that follows a link, and of the link itself
            onward[:-1, :-1] = _reach(np.roll(odds[::-1, ::-1], (-1, -1), (0, 1)), bonds[::-1, ::-1])[
                -2::-1, -2::-1
            ]
            onward[-1, -1] = 1
            onward *= odds * weight / forward[-1, -1]
            just_before = np.zeros_like(odds)
            just_before[0, 0], just_before[1:, 1:] = 1, (forward * odds)[:-1, :-1]
            links_expected[cells], bonds_expected[cells] = forward * onward, just_before * bonds * onward
            total += weight @ np.log(forward[-1, -1])
        slope = (links_expected - linked) @ link_features + (bonds_expected - bonded) @ bond_features
        return float(total), slope @ basis + parameters

    values = (
        basis
        @ minimize(loss, np.zeros(basis.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 100}).x
    )
    values /= TEMPERATURE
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
