"""From cognate sets to a predictor of each of their languages."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b
from itertools import chain

import msgspec
import numpy as np
from msgspec.structs import replace

from wordkin.core.arrays import Floats, Ints, Pairs, distinct, offsets_of, spans
from wordkin.core.errors import InvalidInput, check_length, check_limit
from wordkin.core.family.aligning import alignment
from wordkin.core.family.lists import Family
from wordkin.core.family.prediction import calibration, capitals, columns, pairs, writing
from wordkin.core.family.prediction.layout import Unaligned
from wordkin.core.family.prediction.training import Lessons, Plan, Training
from wordkin.core.family.prediction.writing import Shape
from wordkin.core.kernels.situations import FIRST_TOKEN, Sets
from wordkin.core.methods.adaptive.counting import LEAST_WEIGHT
from wordkin.core.methods.family.company import Company
from wordkin.core.methods.family.predictor import (
    Language,
    Predictor,
    Weights,
    check_symbols,
    packed,
)
from wordkin.core.work import Work
from wordkin.v1 import limits

_TOKEN_BYTES = 150  # of memory
_WORDS_AT_ONCE = 512


def learn_predictor(
    family: Family, work: Work, weights: Floats | None = None, beside: object = None
) -> Predictor:
    """Learn from a family whose groups are cognate sets.

    `weights` has for each word the chance that it belongs to its set; a set counts by its least sure word.
    `beside` is what else the model will hold, and takes from the room in its file.
    """
    rows, weights = _teaching_rows(family, weights)
    family = family.take(rows)
    work.reserve("the words to learn from", _TOKEN_BYTES * len(family.words.symbols))
    order = sorted(range(len(family.names)), key=family.names.__getitem__)
    names, languages = [family.names[at] for at in order], np.argsort(order)[family.languages]
    texts, shapes, words, set_weights = _in_own_order(family, languages, weights, work)
    company, sets = _aligned(words, set_weights, shapes, names, work)
    stored = columns.tabulate(sets, FIRST_TOKEN + len(texts), work)
    closeness = columns.Table.of(stored, len(names)).closeness(FIRST_TOKEN + len(texts), work)

    plan = Plan.of(sets)
    lessons = Lessons(sets, set_weights, calibration.folds_of(sets, plan.members))
    training = Training(lessons, plan, shapes, columns.word_weights(closeness, len(names)), work)
    network = training.network
    untrained = Predictor(
        version=1,
        languages=[_language(family, at, work) for at in order],
        tokens=texts,
        traits=packed(network.senses.traits),
        nodes=packed(training.nodes),
        buckets=packed(training.buckets),
        members=plan.members,
        reach=plan.reach,
        phrases=plan.phrases,
        rows=Weights.of(network.rows),
        direct=Weights.of(network.direct),
        closeness=closeness,
        company=company,
        columns=stored,
    )
    _check_size(untrained, beside, work)

    training.run(range(plan.trial_epoch), work)
    calibrations = calibration.calibrate(
        network, lessons, words, lambda cases: cases.aligned_by(company, shapes, names, work), work
    )
    training.run(range(plan.trial_epoch, plan.epochs), work)
    return replace(
        untrained,
        languages=[
            replace(language, calibration=own)
            for language, own in zip(untrained.languages, calibrations, strict=True)
        ],
        rows=Weights.of(network.rows),
        direct=Weights.of(network.direct),
    )


def _check_size(untrained: Predictor, beside: object, work: Work) -> None:
    """Training takes long and hardly changes the size, so a model that no file can hold is refused first."""
    work.check()
    size = len(msgspec.json.encode((untrained, beside)))
    check_limit("predict", size, limits.MODEL_BYTES, "bytes of a model with its predictor")


def can_teach(family: Family) -> bool:
    """Whether `learn_predictor` finds anything to learn from."""
    return bool(len(_in_mixed_sets(family, np.flatnonzero(~family.loans))))


def _in_mixed_sets(family: Family, rows: Ints) -> Ints:
    """Those of some rows whose sets have such rows in several languages."""
    spoken = Pairs.from_keys(distinct(Pairs(family.groups[rows], family.languages[rows]).keys))
    return rows[np.bincount(spoken.sources, minlength=len(family))[family.groups[rows]] > 1]


def _teaching_rows(family: Family, weights: Floats | None) -> tuple[Ints, Floats]:
    weights = np.ones(len(family)) if weights is None else np.asarray(weights, float)
    check_length("weights", len(weights), len(family))
    if len(bad := np.flatnonzero(~((weights >= 0) & (weights <= 1)))):
        raise InvalidInput("weights", "must be from 0 to 1", bad.tolist())
    rows = _in_mixed_sets(family, np.flatnonzero(~family.loans & (weights >= LEAST_WEIGHT)))
    if not len(rows):
        raise InvalidInput("words", "has no cognates in two languages to learn from")
    return rows, weights[rows]


def _in_own_order(
    family: Family, languages: Ints, weights: Floats, work: Work
) -> tuple[list[str], list[Shape], Unaligned, Floats]:
    """The distinct tokens and their shapes; and the sets and their weights, in order of their digests."""
    readers = [family.readers[language] for language in family.languages.tolist()]
    cut = [
        writing.cut(*word)
        for word in work.each(zip(family.words.forms, readers, strict=True), _WORDS_AT_ONCE)
    ]
    check_limit("words", max(map(len, cut)), limits.WORD_SEGMENTS, "segments, tones and boundaries in a word")
    texts = sorted(set(chain.from_iterable(work.each(cut))))
    check_symbols("words", len(texts), len(family.names))
    numbers = {text: number for number, text in enumerate(texts, FIRST_TOKEN)}
    tokens = np.fromiter(map(numbers.__getitem__, chain.from_iterable(work.each(cut))), np.int32)
    offsets = offsets_of(np.array(list(map(len, cut))))

    named = (
        f"{language} {' '.join(word)}".encode()
        for language, word in zip(languages.tolist(), cut, strict=True)
    )
    digests = np.frombuffer(
        b"".join(blake2b(word, digest_size=8).digest() for word in work.each(named)), "<u8"
    )
    set_digests, set_weights = np.zeros(family.groups.max() + 1, np.uint64), np.ones(family.groups.max() + 1)
    np.add.at(set_digests, family.groups, digests)
    np.minimum.at(set_weights, family.groups, weights)
    set_order = np.lexsort((set_weights, set_digests))
    owners = set_order.argsort()[family.groups]
    rows = np.lexsort((digests, languages, owners))
    words = Unaligned(tokens, offsets, languages, owners).take(rows)
    # Where languages are read differently, a token sounds as in the first word that has it.
    first_words = np.searchsorted(words.offsets, np.unique(words.tokens, return_index=True)[1], "right") - 1
    shapes = [
        writing.shape_of(text, readers[row])
        for text, row in work.each(zip(texts, rows[first_words].tolist(), strict=True), 256)
    ]
    return texts, shapes, words, set_weights[set_order]


def _aligned(
    words: Unaligned, weights: Floats, shapes: Sequence[Shape], names: Sequence[str], work: Work
) -> tuple[Company, Sets]:
    """Where most sets are pairs, those are aligned by their own links, which need no likeness of sound."""
    are_pairs = np.bincount(words.owners) == 2
    are_pairs &= are_pairs.mean() > 0.5
    paired, lengths = are_pairs[words.owners], np.diff(words.offsets)
    company, found = Company(), np.empty(len(words.tokens), np.int64)
    if len(rows := np.flatnonzero(paired)):
        own = words.take(rows)
        found[spans(words.offsets[rows], lengths[rows])] = pairs.columns_of(
            own.tokens, own.offsets, weights[are_pairs], shapes, work
        )
    if len(rows := np.flatnonzero(~paired)):
        company, aligned = alignment.learn(words.take(rows).for_aligner(shapes, names), work)
        found[spans(words.offsets[rows], lengths[rows])] = aligned.columns
    return company, words.laid_out(found, work)


def _language(family: Family, language: int, work: Work) -> Language:
    forms = [family.words.forms[row] for row in work.each(family.members[language].tolist())]
    spelled = [form for form in work.each(forms) if writing.is_spelled(form, family.readers[language])]
    starts = Counter(map(capitals.starts_with_capital, work.each(spelled)))
    return Language(
        family.names[language],
        family.readings[language],
        2 * sum(map(writing.is_segmented, work.each(forms))) > len(forms),
        starts[True] / max(starts[True] + starts[False], 1) if 2 * len(spelled) > len(forms) else None,
        calibration.USUAL,
    )
