"""The cases of a request: checked, read as a predictor's tokens, and aligned."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Bools, Ints
from wordkin.core.errors import InvalidInput, LimitExceeded, check_length, check_limit, quoted
from wordkin.core.family.prediction.candidates import closest_first
from wordkin.core.family.prediction.layout import Unaligned, one_of
from wordkin.core.family.prediction.loaded import Loaded
from wordkin.core.family.prediction.writing import Shape
from wordkin.core.kernels.situations import EDGE, FIRST_TOKEN, GAP, Sets
from wordkin.core.methods.family.predictor import Predictor
from wordkin.core.words.text import Text
from wordkin.core.work import Work
from wordkin.v1 import limits

_NAMES_SHOWN = 8
_WORDS_AT_ONCE = 256
_CHARACTER_BYTES, _WORD_BYTES = 150, 300  # of memory


class Cases(NamedTuple):
    """Columns: for each given word its language and its case, from 0; for each case the wanted language."""

    words: Text
    languages: Sequence[str]
    case_numbers: Ints
    wanted: Sequence[str]


class Case(NamedTuple):
    wanted: int
    rows: list[int]  # of the words that the prediction goes by, the closest first
    sets: Sets  # of those words, in the predictor's tokens
    written: Ints  # the same cells by word and column, as tokens of `ReadCases.texts`
    legible: bool  # whether the predictor knows any of their symbols, or at least its sound


class ReadCases(NamedTuple):
    forms: Sequence[str]
    wanted: list[int]
    rows: list[list[int]]
    sets: Sets  # in the request's own tokens
    texts: list[str]  # of those, from `FIRST_TOKEN` on
    stand_ins: Ints  # for each, the predictor's token
    legible: Bools  # for each, whether the predictor knows it or its sound
    warnings: list[str]
    unknown: Counter[str]

    def case(self, number: int) -> Case:
        own = one_of(self.sets, number)
        sets, written = (
            own._replace(cells=self.stand_ins[own.cells]),
            own.cells.reshape(len(own.languages), -1),
        )
        return Case(
            self.wanted[number], self.rows[number], sets, written, bool(self.legible[own.cells].any())
        )


def cases_of(
    predictor: Predictor,
    words: Text,
    languages: Sequence[str],
    case_indices: Ints,
    wanted: Sequence[str],
    work: Work,
) -> Cases:
    """With what a request may leave out: the cases of single words, and the only possible language."""
    numbers = case_indices if len(case_indices) else np.arange(len(words.forms))
    check_length("case_indices", len(numbers), len(words.forms))
    check_length("languages", len(languages := languages or [""] * len(numbers)), len(numbers))
    count = int(numbers.max(initial=-1)) + 1
    check_limit("case_indices", count, limits.WORDS, "cases")
    work.reserve("the cases", _WORD_BYTES * count)
    wanted = list(wanted) * count if len(wanted) == 1 else wanted
    if len(wanted) < count:
        check_length("wanted_languages", len(wanted), count)
    if not all(languages):
        if len(names := [language.name for language in predictor.languages]) != 2:
            raise InvalidInput(
                "cases", "must name the language of each word, since the model has more than two"
            )
        others = (names[wanted[number] == names[0]] for number in work.each(numbers.tolist()))
        languages = [language or other for language, other in zip(languages, others, strict=True)]
    return Cases(words._replace(field="cases"), languages, numbers, wanted)


def read_cases(loaded: Loaded, cases: Cases, work: Work) -> ReadCases:
    forms = _checked_forms(cases, work)
    wanted = [loaded.numbers.get(name, -1) for name in work.each(cases.wanted)]
    if min(wanted) < 0:
        raise InvalidInput("language", f"{quoted(cases.wanted[wanted.index(-1)])} {_not_known(loaded)}")
    languages = np.array([loaded.numbers.get(name, -1) for name in work.each(cases.languages)], np.int64)
    rows, warnings = _useful_rows(loaded, cases, forms, languages, wanted, work)
    flat = list(chain.from_iterable(rows))
    alphabet = _Alphabet(loaded)
    words = [
        alphabet.tokens(forms[row], int(languages[row]), cases.words.field, int(cases.case_numbers[row]))
        for row in work.each(flat, _WORDS_AT_ONCE)
    ]
    unaligned = Unaligned.of(words, languages[flat], list(map(len, rows)))
    sets = unaligned.aligned_by(loaded.predictor.company, alphabet.shapes, list(loaded.numbers), work)
    texts, stand_ins = [text for text, _ in alphabet.numbers], np.array(alphabet.stand_ins, np.int32)
    legible = np.array(alphabet.legible)
    if not np.logical_or.reduceat(legible[sets.cells], sets.starts[sets.offsets[:-1]]).all():
        warnings.append("a case has no symbol that the model can read, so its candidates have probability 0")
    return ReadCases(forms, wanted, rows, sets, texts, stand_ins, legible, warnings, alphabet.unknown)


def _checked_forms(cases: Cases, work: Work) -> Sequence[str]:
    count, field, numbers = len(cases.words.forms), cases.words.field, cases.case_numbers
    check_limit(field, count, limits.WORDS, "words")
    check_length("languages", len(cases.languages), count)
    check_length("case_numbers", len(numbers), count)
    if len(bad := np.flatnonzero((numbers < 0) | (numbers >= len(cases.wanted)))):
        raise InvalidInput("case_numbers", f"must be from 0 to {len(cases.wanted) - 1}", bad.tolist())
    lengths = list(map(len, work.each(cases.words.forms)))
    if max(lengths, default=0) > limits.WORD_CHARACTERS:
        long = [int(numbers[row]) for row, length in enumerate(lengths) if length > limits.WORD_CHARACTERS]
        raise LimitExceeded(field, f"is over the limit of {limits.WORD_CHARACTERS:,} characters", long)
    work.reserve("the cases", _CHARACTER_BYTES * sum(lengths) + _WORD_BYTES * (count + len(cases.wanted)))
    return cases.words.marked(work)


def _not_known(loaded: Loaded) -> str:
    shown = ", ".join(map(quoted, list(loaded.numbers)[:_NAMES_SHOWN]))
    more = len(loaded.numbers) - _NAMES_SHOWN
    return f"is not a language that the model can predict or go by: {shown}" + (
        f" and {more} more" if more > 0 else ""
    )


def _useful_rows(
    loaded: Loaded, cases: Cases, forms: Sequence[str], languages: Ints, wanted: list[int], work: Work
) -> tuple[list[list[int]], list[str]]:
    """For each case, the rows to go by; and warnings about those that were left out."""
    rows: list[list[int]] = [[] for _ in wanted]
    warnings: dict[str, str] = {}
    for row, (number, language) in enumerate(
        work.each(zip(cases.case_numbers.tolist(), languages.tolist(), strict=True))
    ):
        if language not in (-1, wanted[number]):
            rows[number].append(row)
        elif language >= 0:
            warnings["wanted"] = "words that were given in the wanted language were left out"
        elif "unknown" not in warnings:
            warnings["unknown"] = f"{quoted(cases.languages[row])} {_not_known(loaded)}"
    if empty := [number for number, own in enumerate(rows) if not own]:
        reason = "has no word in another language of the model"
        raise InvalidInput("cases", "; ".join([reason, *warnings.values()]), empty)
    for number, own in enumerate(work.each(rows, _WORDS_AT_ONCE)):
        if len(own) > 1:
            own.sort(key=lambda row: (languages[row], forms[row]))
            own[:] = [
                own[at] for at in closest_first(loaded.network, languages[own], wanted[number]).tolist()
            ]
    return rows, list(warnings.values())


class _Alphabet:
    """Numbers the tokens of a request, each text in each language, and finds the predictor's for them."""

    def __init__(self, loaded: Loaded) -> None:
        self._loaded = loaded
        self.numbers: dict[tuple[str, int], int] = {}
        self.stand_ins = [GAP] * FIRST_TOKEN
        self.legible = [False] * FIRST_TOKEN
        self.shapes: list[Shape] = []
        self.unknown: Counter[str] = Counter()

    def tokens(self, form: str, language: int, field: str, case: int) -> list[int]:
        tongue, tokens = self._loaded.tongue(language), []
        for text in (texts := tongue.cut(form)):
            if (text, language) not in self.numbers:
                check_limit(field, len(self.numbers), limits.SYMBOLS, "distinct symbols")
                self.numbers[text, language] = len(self.stand_ins)
                self.shapes.append(shape := tongue.shape(text))
                self.stand_ins.append(tongue.known.get(text) or max(tongue.stand_in(text, shape), EDGE))
                self.legible.append(text in tongue.known or shape.has_sound)
            if text not in tongue.known and not text.isspace():
                self.unknown[text] += 1
            tokens.append(self.numbers[text, language])
        if not texts:
            raise InvalidInput(field, "has an empty word", [case])
        if len(tokens) > limits.WORD_SEGMENTS:
            raise LimitExceeded(field, f"is over the limit of {limits.WORD_SEGMENTS} segments", [case])
        # What is like nothing that the language has is left out, unless it is all that there is.
        return [token for token in tokens if self.stand_ins[token] != EDGE] or tokens
