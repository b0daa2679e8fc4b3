"""Why pairs have their scores, and which pairs show each correspondence."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wordkin.core.arrays import Pairs
from wordkin.core.evidence.correspondences import Correspondence
from wordkin.core.evidence.features import strongest
from wordkin.core.methods.base import Evidence, Method
from wordkin.core.words.notations import plain

EXAMPLE_PAIRS = 3000  # examples come from this many of the best pairs
EXAMPLE_LINKS = 4  # a rule of several segments may span this many links


class Explanation(NamedTuple):
    evidence: dict[str, float]
    alignment: list[tuple[str, str, float]]
    relation: str


def explain(method: Method, pairs: Pairs, evidence: Evidence) -> list[Explanation]:
    problem = method.problem
    masks = problem.meanings.masks(pairs).tolist() if problem.meanings else [0] * pairs.size
    shares = zip(*(values.tolist() for values in evidence.values()), strict=True)
    explanations = []
    for source, target, own, mask in zip(
        pairs.sources.tolist(), pairs.targets.tolist(), shares, masks, strict=True
    ):
        problem.work.check()
        x, y = problem.source.shown(source), problem.target.shown(target)
        alignment = [
            ("".join(x[i.start : i.stop]), "".join(y[j.start : j.stop]), score)
            for i, j, score in method.align(source, target)
        ]
        explanations.append(
            Explanation(dict(zip(evidence, own, strict=True)), alignment, strongest(mask) if mask else "")
        )
    return explanations


def examples(
    method: Method, table: Sequence[Correspondence], ranked: Pairs, count: int
) -> list[list[tuple[str, str]]]:
    """For each correspondence, the best pairs whose alignment has it."""
    sides = method.problem.source, method.problem.target
    found: defaultdict[tuple[str, ...], dict[tuple[str, str], None]] = defaultdict(dict)
    for pair in zip(*(column[:EXAMPLE_PAIRS].tolist() for column in ranked), strict=True):
        method.problem.work.check()
        keys = [
            [words.alphabet[symbol].key for symbol in words.word(at)]
            for words, at in zip(sides, pair, strict=True)
        ]
        links = method.align(*pair)
        for start in range(len(links)):
            runs: tuple[list[str], list[str]] = [], []
            for link in links[start : start + EXAMPLE_LINKS]:
                runs[0].extend(keys[0][link.source.start : link.source.stop])
                runs[1].extend(keys[1][link.target.start : link.target.stop])
                found[tuple(map(" ".join, runs))][
                    plain(sides[0].forms[pair[0]]), plain(sides[1].forms[pair[1]])
                ] = None
    return [list(found[rule.source_key, rule.target_key])[:count] for rule in table]
