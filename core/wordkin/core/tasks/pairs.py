"""Scoring pairs, each on its own."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.errors import InvalidInput, check_length
from wordkin.core.methods.base import Method, total
from wordkin.core.methods.probability import TRANSLATION_PRIOR, probabilities
from wordkin.core.tasks.call import Call, Info, Text, require_knowledge
from wordkin.core.tasks.explanation import Explanation, explain


class Scored(NamedTuple):
    scores: Floats
    probabilities: Floats | None
    info: Info


def _start(call: Call, sources: Text, targets: Text) -> tuple[Method, Pairs]:
    method, pairs = call.on_pairs(sources, targets)
    require_knowledge(method, ": induce one from a word list")
    return method, pairs


def _finish(call: Call, method: Method, pairs: Pairs, scores: Floats) -> Scored:
    if (log_ratios := method.log_ratio(scores)) is None:
        return Scored(scores, None, call.info(method, None, pairs))
    prior = call.prior or method.model.prior or TRANSLATION_PRIOR
    return Scored(scores, probabilities(log_ratios, prior), call.info(method, prior, pairs))


def _score(call: Call, sources: Text, targets: Text) -> Scored:
    method, pairs = _start(call, sources, targets)
    return _finish(call, method, pairs, method.scores(pairs))


def score_pair(call: Call, source: Text, target: Text) -> tuple[Scored, Explanation]:
    try:
        method, pairs = _start(call, source, target)
    except InvalidInput as error:
        error.violations = [violation._replace(index=None) for violation in error.violations]
        raise
    evidence = method.evidence(pairs)
    # Several shares need not add up to the very digits of `score_pairs`.
    scores = method.score(pairs) if len(evidence) > 1 else total(evidence)
    return _finish(call, method, pairs, scores), explain(method, pairs, evidence)[0]


def score_pairs(call: Call, sources: Text, targets: Text) -> Scored:
    count = len(sources.forms)
    if all(len(set(text.segmented)) < 2 and len(set(text.spelled)) < 2 for text in (sources, targets)):
        return _score(call, sources, targets)
    # The default notation follows from each word's own form, not from the rest of the batch.
    kinds = np.zeros(count, np.int64)
    for bit, text in enumerate((sources, targets)):
        check_length(text.field, len(text.forms), count)
        check_length(f"{text.field}.segmented", len(text.segmented) or count, count)
        check_length(f"{text.field}.spelled", len(text.spelled) or count, count)
        kinds += np.array(text.segmented or 0, np.int64) << bit
        kinds += np.array(text.spelled or 0, np.int64) << bit + 2
    groups = [np.flatnonzero(kinds == kind) for kind in np.unique(kinds)]
    first, *others = parts = [_score_some(call, sources, targets, rows) for rows in groups]
    for part in others:
        first.info.unknown.update(part.info.unknown)
    order = np.concatenate(groups).argsort()
    chances = [part.probabilities for part in parts if part.probabilities is not None]
    return Scored(
        np.concatenate([part.scores for part in parts])[order],
        np.concatenate(chances)[order] if chances else None,
        first.info,
    )


def _score_some(call: Call, sources: Text, targets: Text, rows: Ints) -> Scored:
    some = [
        Text(
            [text.forms[row] for row in rows],
            text.segmented and [text.segmented[rows[0]]] * len(rows),
            text.field,
            text.spelled and [text.spelled[rows[0]]] * len(rows),
        )
        for text in (sources, targets)
    ]
    try:
        return _score(call, *some)
    except InvalidInput as error:
        error.violations = [
            v if v.index is None else v._replace(index=int(rows[v.index])) for v in error.violations
        ]
        raise
