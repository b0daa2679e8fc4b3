"""Whether two clusters of one meaning are one set, where their likeness leaves that open.

The sets that likeness alone gives are aligned, and teach the family's correspondences. A logistic model then
weighs how regular the two clusters' words are by those, and how the clusters lie among the languages.
`tools/fit_joins.py` fits it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec
import numpy as np

from wordkin.core.arrays import Bools, Floats, Ints, Pairs, log_odds_of, offsets_of
from wordkin.core.family.aligning import alignment, kinship, links
from wordkin.core.family.aligning.aligned import Sets
from wordkin.core.family.cognacy.clustering import THRESHOLD, Tree
from wordkin.core.kernels.columns import (
    CREDIT,
    KINSHIP,
    LINKS,
    MARGIN,
    NUCLEUS,
    SHAPES,
    link_evidence,
)
from wordkin.core.work import Work, slices_by_cost

Features = dict[str, Floats]

HOPELESS, CERTAIN = 0.08, 0.75  # the likeness of the joins that are in doubt lies between these
WITNESSES = 12  # the likest pairs across a join, which are aligned
USUAL_COHESION = 0.8  # of a cluster, with the weight of one pair
USUAL_SHARE, USUAL_PAIRS = 0.3, 20  # of cognates in a family, and as how many pairs that counts
USUAL_CREDIT = 0.6
MORPHEME_EAGERNESS = 0.5  # added to the log odds; chosen on the training lists
MANY_SOUNDS, MANY_LANGUAGES = 4, 60  # past these, more make no difference
_TOKENS_AT_ONCE, _CELLS_AT_ONCE = 4096, 1 << 20
_JOIN_BYTES = 2500  # of memory


class Meaning(NamedTuple):
    rows: Ints
    direct: Floats  # the probability of each two words; NaN within a language
    alike: Floats
    tree: Tree

    @property
    def doubtful(self) -> Bools:
        return (self.tree.likeness >= HOPELESS) & (self.tree.likeness <= CERTAIN)


class Join(NamedTuple):
    """Two clusters, as places among the words of their meaning."""

    sides: tuple[list[int], list[int]]
    likeness: float
    cohesions: list[float]  # the mean likeness within each


@cache
def shipped() -> dict[str, float]:
    content = (files("wordkin.core") / "data/joins.json").read_bytes()
    return msgspec.json.decode(content, type=dict[str, float])


def decide(meanings: Sequence[Meaning], sets: Sets, work: Work, of_morphemes: bool) -> list[Ints]:
    """For each meaning, the set of each of its words, from 0."""
    described = describe(meanings, sets, work)
    weights = for_morphemes(shipped()) if of_morphemes else shipped()
    return cut(meanings, weigh(described, weights) if described else np.empty(0), work)


def for_morphemes(weights: dict[str, float]) -> dict[str, float]:
    """Words with tones are mostly compounds, and often share only a part; morphemes are spared that doubt."""
    return weights | {"tones": 0, "constant": weights["constant"] + MORPHEME_EAGERNESS}


def weigh(features: Features, weights: dict[str, float]) -> Floats:
    return np.asarray(sum(weight * features[name] for name, weight in weights.items()))


def cut(meanings: Sequence[Meaning], log_odds: Floats, work: Work) -> list[Ints]:
    clusters, done = [], 0
    for meaning in work.each(meanings, 16):
        accepted, count = meaning.tree.likeness > CERTAIN, int(meaning.doubtful.sum())
        accepted[meaning.doubtful] = log_odds[done : done + count] > 0
        clusters.append(meaning.tree.cut(accepted))
        done += count
    return clusters


def doubtful_joins(meaning: Meaning) -> Iterator[Join]:
    tree = meaning.tree
    members = {word: [word] for word in range(tree.size)}
    within = [0.0] * tree.size  # the sum of the likeness of each cluster's pairs
    for (a, b), likeness in zip(tree.joins.tolist(), tree.likeness.tolist(), strict=True):
        if likeness < HOPELESS:
            return
        sides = members.pop(a), members.pop(b)
        if likeness <= CERTAIN:
            cohesions = [
                (2 * within[node] + USUAL_COHESION) / (len(side) * (len(side) - 1) + 1)
                for node, side in zip((a, b), sides, strict=True)
            ]
            yield Join(sides, likeness, sorted(cohesions))
        members[len(within)] = sides[0] + sides[1]
        within.append(within[a] + within[b] + min(likeness, 1) * len(sides[0]) * len(sides[1]))


def describe(meanings: Sequence[Meaning], sets: Sets, work: Work) -> Features:
    """The features of all doubtful joins, if there are any. The groups of the `sets` do not matter."""
    count = sum(int(meaning.doubtful.sum()) for meaning in work.each(meanings))
    if not count:
        return {}
    work.reserve("the doubtful sets", _JOIN_BYTES * count)
    rows, witnesses, cognates, compared = [], [], 0.0, 0
    for meaning in work.each(meanings, 1):
        chances = meaning.direct[~np.isnan(meaning.direct)]
        cognates, compared = cognates + chances.sum(dtype=np.float64), compared + len(chances)
        usual, languages = float(chances.mean()) if len(chances) else 0, sets.languages[meaning.rows].tolist()
        for join in work.each(doubtful_joins(meaning), 64):
            a, b = map(np.array, join.sides)
            across = meaning.alike[a[:, None], b]
            likest = np.argpartition(-across, min(WITNESSES, across.size) - 1, None)[:WITNESSES]
            witnesses.append(meaning.rows[np.stack([a[likest // len(b)], b[likest % len(b)]])])
            ours, theirs = ({languages[word] for word in side} for side in join.sides)
            rows.append(
                {
                    "likeness": log_odds_of(join.likeness),
                    "likest pair": float(across.max()),
                    "looser cohesion": join.cohesions[0],
                    "tighter cohesion": join.cohesions[1],
                    "larger size": np.log(min(max(len(a), len(b)), MANY_LANGUAGES)),
                    "shared languages": len(ours & theirs) / min(len(ours), len(theirs)),
                    "cognates in meaning": usual,
                }
            )
    share = (cognates + USUAL_SHARE * USUAL_PAIRS) / (compared + USUAL_PAIRS)
    of_family = {
        "constant": 1,
        "cognates in family": share,
        "languages": np.log(min(len(sets.names), MANY_LANGUAGES)),
    }
    sizes = np.array([pairs.shape[1] for pairs in witnesses])
    by_pair = _of_alignments(meanings, _first_sets(meanings, sets, work), Pairs(*np.hstack(witnesses)), work)
    return (
        {name: np.array([row[name] for row in work.each(rows)]) for name in rows[0]}
        | {name: np.full(count, value, np.float64) for name, value in of_family.items()}
        | {name: np.add.reduceat(values, offsets_of(sizes)[:-1]) / sizes for name, values in by_pair.items()}
    )


def _first_sets(meanings: Sequence[Meaning], sets: Sets, work: Work) -> Sets:
    groups, count = np.empty_like(sets.groups), 0
    for meaning in work.each(meanings, 16):
        clusters = meaning.tree.cut(meaning.tree.likeness >= THRESHOLD)
        groups[meaning.rows], count = count + clusters, count + int(clusters.max()) + 1
    return replace(sets, groups=groups)


def _of_alignments(meanings: Sequence[Meaning], sets: Sets, pairs: Pairs, work: Work) -> Features:
    """What the links of some pairs show, by what the other sets teach. The pairs go by meaning."""
    tokens = sets.tokens
    company, aligned = alignment.learn(sets, work, rounds=0)
    kin, counted = (
        kinship.Kinship.bind(company, sets, work),
        kinship.Columns(aligned.columns, kinship.classes_of(sets)),
    )
    track, tables = links.bind(tokens, links.shipped(), work)
    shapes = links.SHAPE[links.neighbours(tokens)[1]]
    order = np.concatenate([meaning.rows for meaning in meanings])
    places, starts = order.argsort(), offsets_of(np.array([len(meaning.rows) for meaning in meanings]))
    of_pair = np.searchsorted(starts, places[pairs.sources], "right") - 1
    sizes = np.add.reduceat(tokens.lengths[order], starts[:-1])
    work.reserve("the sets at hand", work.threads * kinship.VECTOR_BYTES * (sizes.max() + _TOKENS_AT_ONCE))

    def of_meanings(run: slice) -> Floats:
        first, rows = starts[run.start], order[starts[run.start] : starts[run.stop]]
        own, chosen = tokens.places(rows), pairs.take(slice(*np.searchsorted(of_pair, [run.start, run.stop])))
        words = track.take(own, offsets_of(tokens.lengths[rows]), kin.vectors(rows, counted))
        parts = slices_by_cost(
            tokens.lengths[chosen.sources] * tokens.lengths[chosen.targets], _CELLS_AT_ONCE
        )
        sources, targets = (places[side] - first for side in chosen)
        return np.concatenate(
            [
                link_evidence(words, tables, shapes[own], sources[part], targets[part])
                for part in work.each(parts, 1)
            ]
        )

    evidence = np.concatenate(list(work.map(of_meanings, slices_by_cost(sizes, _TOKENS_AT_ONCE), "weighing")))
    linked = evidence[:, :, LINKS]
    regularity = evidence[:, :, KINSHIP] / (linked + 1)
    resemblance = (evidence[:, :, CREDIT] - USUAL_CREDIT * linked) / (linked + 1)
    counts = np.bincount(tokens.owners * SHAPES + shapes, minlength=len(tokens) * SHAPES).reshape(-1, SHAPES)
    fewer, more = np.sort([counts[pairs.sources], counts[pairs.targets]], 0)
    has_tone = np.bincount(tokens.owners, tokens.with_role("tone")) > 0
    return {
        "regular vowels": regularity[:, NUCLEUS],
        "regular consonants": regularity[:, MARGIN],
        "similar vowels": resemblance[:, NUCLEUS],
        "similar consonants": resemblance[:, MARGIN],
        "unlinked consonants": np.minimum(fewer - linked, MANY_SOUNDS)[:, MARGIN],
        "spare consonants": np.minimum(more - fewer, MANY_SOUNDS)[:, MARGIN],
        "syllables": np.minimum(fewer, MANY_SOUNDS)[:, NUCLEUS].astype(np.float64),
        "tones": (has_tone[pairs.sources] & has_tone[pairs.targets]).astype(np.float64),
    }
