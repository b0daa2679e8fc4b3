"""Making models: by induction, by training on labels, or from a table that a linguist wrote."""

from collections.abc import Sequence

import msgspec
import numpy as np

from wordkin.core import limits
from wordkin.core.arrays import Bools, Floats, Pairs, distinct, look_up
from wordkin.core.errors import InvalidInput, check_length, check_limit
from wordkin.core.evidence.correspondences import Correspondence
from wordkin.core.evidence.search import Selection
from wordkin.core.methods.base import COGNATE, UNJUDGED, Method, WordList
from wordkin.core.methods.kondrak import Kondrak
from wordkin.core.models.model import Model
from wordkin.core.tasks.call import Call, Info, Text, Vocabularies
from wordkin.core.tasks.explanation import EXAMPLE_PAIRS, examples
from wordkin.core.tasks.ranking import Translations, best_first, read_list, score_list
from wordkin.core.words.notations import Reader

MAX_EXAMPLES = 20
MIN_LABELS = 5  # of each kind
UNRELATED_SAMPLE = 200_000
MAX_RULE_SEGMENTS = 8


def induce(call: Call, data: Translations | Vocabularies, example_count: int = 0) -> tuple[Model, Info]:
    check_limit("examples", example_count, MAX_EXAMPLES, "examples")
    if not call.method.learns:
        raise InvalidInput(
            "method", f"{call.settings.method} learns nothing; use adaptive, kondrak, guy or correspondences"
        )
    if call.model and call.model.model.correspondences is not None:
        raise InvalidInput("model", "already has correspondences; leave it out to learn new ones")
    prior = None
    if isinstance(data, Translations):
        method, words = read_list(call, data)
        pairs, (scores, _, prior) = words.pairs, score_list(call, method, words)
    else:
        method = call.on_vocabularies(data)
        method.check_size()
        method.study_vocabularies()
        if not method.informed and not method.problem.warnings:
            raise InvalidInput(
                "source_glosses",
                f"{method.problem.settings.method} learns from shared glosses; give them, or use adaptive",
            )
        pairs, scores = (
            method.search(Selection(EXAMPLE_PAIRS)).found()
            if example_count
            else (Pairs.matched(0), np.empty(0))
        )
    if (table := (learned := method.learned()).correspondences) is None:
        raise InvalidInput(
            "sources", "; ".join(method.problem.warnings) or "these options learn no correspondences"
        )
    shown = (
        examples(method, table, pairs.take(best_first(np.arange(pairs.size), scores)), example_count)
        if example_count
        else None
    )
    settings = method.problem.settings
    chosen = {
        name: bool(getattr(settings, name)) for name in ("compounds", "vowels") if name in method.options
    }
    model = learned.changed(
        settings=msgspec.structs.replace(settings, **chosen),
        examples=shown,
        prior=prior and min(max(round(prior, 4), 0.01), 0.99),
    )
    return model, call.info(method, prior)


def labelled_list(method: Method, words: WordList) -> tuple[Pairs, Bools, Floats]:
    """The judged pairs, whether each is cognate, and its weight."""
    # Correspondences are learned blind to the labels, as they will be where the parameters are used.
    method.study_list(WordList(words.pairs, np.zeros_like(words.labels)))
    judged = words.labels != UNJUDGED
    return words.pairs.take(judged), words.labels[judged] == COGNATE, np.ones(judged.sum())


def labelled_vocabularies(method: Method, cognates: Pairs) -> tuple[Pairs, Bools, Floats]:
    """The cognates, the pairs with related glosses, and a sample that stands for all the others."""
    sizes = len(method.problem.source), len(method.problem.target)
    check_length("target_indices", len(cognates.targets), cognates.size)
    for name, column, size in zip(("source_indices", "target_indices"), cognates, sizes, strict=True):
        if len(outside := np.flatnonzero(column >= size)):
            raise InvalidInput(name, "is past the last word", outside.tolist())
    method.study_vocabularies()
    cognates, meanings = cognates.union(), method.problem.meanings
    certain = cognates.union(meanings.features.pairs) if meanings else cognates
    random = np.random.default_rng(0)
    drawn = distinct(Pairs(*(random.integers(size, size=UNRELATED_SAMPLE) for size in sizes)).keys)
    drawn = drawn[look_up(certain.keys, np.ones(certain.size), drawn) == 0]
    keys = np.append(certain.keys, drawn)
    weights = np.append(
        np.ones(certain.size), np.full(len(drawn), (sizes[0] * sizes[1] - certain.size) / max(len(drawn), 1))
    )
    return Pairs.from_keys(keys), look_up(cognates.keys, np.ones(cognates.size), keys) > 0, weights


def train(call: Call, data: Translations | tuple[Vocabularies, Pairs]) -> tuple[Model, Info]:
    if call.method is not Kondrak:
        raise InvalidInput(
            "method", "only kondrak has parameters to train; for the others, give labels to induce"
        )
    if isinstance(data, Translations):
        method, words = read_list(call, data)
        pairs, cognate, weights = labelled_list(method, words)
    else:
        pairs, cognate, weights = labelled_vocabularies(method := call.on_vocabularies(data[0]), data[1])
    if min(cognate.sum(), (~cognate).sum()) < MIN_LABELS:
        found = f"there are {cognate.sum()} and {(~cognate).sum()}"
        raise InvalidInput(
            "labels",
            f"training takes at least {MIN_LABELS} cognate and {MIN_LABELS} unrelated pairs; {found}",
        )
    assert isinstance(method, Kondrak)
    return method.train(pairs, cognate, weights), call.info(method)


def from_table(call: Call, rows: Sequence[Correspondence], shown: list[list[tuple[str, str]]]) -> Model:
    """A model of correspondences that have labels only."""
    check_limit("correspondences", len(rows), limits.CORRESPONDENCES, "rows")
    if call.settings.method not in ("correspondences", "kondrak"):
        raise InvalidInput("method", "a table serves the methods correspondences and kondrak")
    settings, source, target = call.readers(Text(()), Text(()))
    table = [
        msgspec.structs.replace(row, source_key=_key(row.source, source), target_key=_key(row.target, target))
        for row in rows
    ]
    bad = [
        index
        for index, row in enumerate(table)
        if not (row.source_key or row.target_key)
        or max(row.source_key.count(" "), row.target_key.count(" ")) >= MAX_RULE_SEGMENTS
        or not np.isfinite([row.links, row.strength]).all()
    ]
    if bad or not table:
        reason = (
            f"needs a sound on one side at least, at most {MAX_RULE_SEGMENTS} on each, and finite numbers"
        )
        raise InvalidInput("correspondences", reason if bad else "the table is empty", bad or [None])
    return Model(settings, table, shown if any(shown) else None)


def _key(label: str, reader: Reader) -> str:
    return reader.key(label.strip()[: limits.WORD_CHARACTERS])
