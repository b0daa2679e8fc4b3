"""The page of two languages: their pairs of words, and their correspondences."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from wordkin.cli.report.page import records, rounded, write_page
from wordkin.cli.report.segments import Segments
from wordkin.client import InvalidInput, Model, Ranking, files

RANKINGS_CORRESPONDENCES = 200  # a ranking comes with no more
STRONG_LINK_QUANTILE = 0.95  # links from there on get the deepest colour


def of_ranking(
    path: Path,
    languages: Sequence[str],
    ranking: Ranking,
    columns: Mapping[str, Any],
    word_list: files.WordList | None = None,
    model: Model | None = None,
) -> None:
    """`columns` are those of the command's table. The page of a `model` opens on its correspondences."""
    names = [languages[0] or "source", languages[1] or "target"]
    rules = model.correspondences if model else ranking.correspondences
    settings = dict(part.partition(":")[::2] for part in ranking.signature.split("|"))
    segments = Segments(in_ipa=settings.get("source_notation") == settings.get("target_notation") == "ipa")
    explanations = ranking.explanations
    kinds = list(explanations[0].evidence) if explanations else []
    weights = [abs(link.score) for one in explanations for link in one.alignment]
    pairs = records(
        source=columns["source"],
        target=columns["target"],
        meaning=columns.get("meaning"),
        sourceGloss=columns.get("source_gloss"),
        targetGloss=columns.get("target_gloss"),
        label=_labels(word_list, ranking),
        score=rounded(ranking.scores),
        probability=None if ranking.probabilities is None else rounded(ranking.probabilities),
        evidence=rounded([list(one.evidence.values()) for one in explanations], 2),
        relation=(one.relation for one in explanations),
        upper=[segments.number([link.source for link in one.alignment]) for one in explanations],
        lower=[segments.number([link.target for link in one.alignment]) for one in explanations],
        weights=([round(link.score, 2) for link in one.alignment] for one in explanations),
    )
    data = {
        "languages": names,
        "pairs": pairs,
        "segments": records(text=segments.texts, key=segments.keys),
        "strongLink": float(np.quantile(weights or [1], STRONG_LINK_QUANTILE)) or 1,
        "rules": records(
            source=(rule.source for rule in rules),
            target=(rule.target for rule in rules),
            key=([segments.key_of_rule(side) for side in rule[:2]] for rule in rules),
            links=(rule.links for rule in rules),
            strength=(rule.strength for rule in rules),
            examples=(rule.examples for rule in rules),
        ),
    }
    write_page(
        path,
        "pairs",
        model or ranking,
        data,
        ranking=ranking,
        kinds=kinds,
        method=settings.get("method"),
        listed=word_list and len(word_list.sources),
        of_model=bool(model),
        rules_are_cut=not model and len(rules) >= RANKINGS_CORRESPONDENCES,
    )


def _labels(word_list: files.WordList | None, ranking: Ranking) -> list[bool | None] | None:
    """The file's own judgements, to show beside ours. Unless they were used, they need not be readable."""
    with suppress(InvalidInput):
        if word_list and (labels := word_list.labels) and any(label is not None for label in labels):
            return [labels[row] for row in ranking.source_indices.tolist()]
    return None
