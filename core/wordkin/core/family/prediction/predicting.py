"""Predicting words. Each case's answer depends on the predictor and on that case alone."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats
from wordkin.core.errors import InvalidInput, check_limit
from wordkin.core.family.prediction import writing
from wordkin.core.family.prediction.attested import Attested, attested_words
from wordkin.core.family.prediction.calibration import scores_of
from wordkin.core.family.prediction.candidates import BEAM, FLOOR, Candidates, checked, search
from wordkin.core.family.prediction.cases import Case, Cases, ReadCases, read_cases
from wordkin.core.family.prediction.loaded import Loaded, load, memory_of
from wordkin.core.kernels.decoding import Found
from wordkin.core.kernels.situations import FIRST_TOKEN, GAP
from wordkin.core.methods.family.predictor import Predictor
from wordkin.core.recipe import Recipe
from wordkin.core.store.shelf import Shelved
from wordkin.core.words.notations import unmarked
from wordkin.core.work import Work, slices_by_cost

MOST_CANDIDATES, MOST_RESULTS, MOST_EXPLAINED = 100, 2_000_000, 20_000  # for a case; in all; with reasons
_WIDE_FLOOR = 1e-8  # of a search for many candidates, or for attested ones
_ATTESTED_BEAM = 32
# How much likelier a word is for being in the vocabulary, in nats. Fitted on the training names.
_ATTESTED_BONUS = 4.5
_ALWAYS, _NEVER = 0.9, 0.02  # shares of a language's words that have capitals
_LIGHT_CANDIDATES, _LIGHT_CHARACTERS = (
    10,
    300,
)  # a call with no more takes milliseconds, and waits for no slot
_CELLS_PER_JOB = 4_000  # times the width of the beam
_CANDIDATE_BYTES, _SOUND_BYTES, _REASON_BYTES, _DRAFT_BYTES = 300, 10, 800, 1_300  # of memory


class Reason(NamedTuple):
    """One place of a prediction. A gap is an empty text, and `pattern` has one for each of the `given` words.

    In the training sets, `cases` columns fit the pattern, and `count` of those have this sound.
    """

    sound: str
    pattern: list[str]
    count: int  # type: ignore[assignment]
    cases: int


class Candidate(NamedTuple):
    word: str
    segments: list[str]
    probability: float
    entry: int | None  # its index in the vocabulary
    reasons: list[Reason]


class Prediction(NamedTuple):
    candidates: list[Candidate]  # the likeliest first
    given: list[int]  # the rows of the words that it goes by, the closest first


class Predictions(NamedTuple):
    cases: list[Prediction]
    warnings: list[str]
    unknown: Counter[str]  # the symbols that the predictor never saw


def predictor_of(recipe: Recipe) -> Predictor:
    if not recipe.model.predictor:
        reason = "cannot predict" if recipe.stored else "is needed"
        raise InvalidInput(
            "model", f"{reason}; induce one from cognate sets, or from a word list with `predict`"
        )
    return recipe.model.predictor


def predict_words(
    predictor: Predictor,
    cases: Cases,
    work: Work,
    top: int = 1,
    explain: bool = False,
    vocabulary: Shelved | None = None,
) -> Predictions:
    """Up to `top` candidates for each case. With a vocabulary of the wanted language, only its words."""
    if not 1 <= top <= MOST_CANDIDATES:
        raise InvalidInput("top", f"must be from 1 to {MOST_CANDIDATES}")
    wanted = top * len(cases.wanted)
    check_limit(
        "cases", wanted, MOST_EXPLAINED if explain else MOST_RESULTS, "candidates" + " to explain" * explain
    )
    if not cases.wanted:
        return Predictions([], [], Counter())
    if wanted > _LIGHT_CANDIDATES or sum(map(len, cases.words.forms)) > _LIGHT_CHARACTERS:
        work.claim.queue()
    work.reserve("the predictor", memory_of(predictor))
    loaded = load(predictor)
    read = read_cases(loaded, cases, work)
    if vocabulary and len(set(read.wanted)) > 1:
        raise InvalidInput("vocabulary", "serves one wanted language, and the cases have several")
    attested = attested_words(loaded, read.wanted[0], vocabulary, work) if vocabulary else None
    widths = np.diff(read.sets.starts)[read.sets.offsets[:-1]]
    beam, sound_bytes = (
        max(top, _ATTESTED_BEAM if attested else BEAM),
        _REASON_BYTES if explain else _SOUND_BYTES,
    )
    work.reserve("the searches", work.threads * _DRAFT_BYTES * beam * widths.max())
    work.reserve("the predictions", _CANDIDATE_BYTES * wanted + sound_bytes * top * widths.sum())
    request = _Request(loaded, read, top, explain, attested)

    def predict(run: slice) -> list[Prediction]:
        return [request.predict(number, work) for number in work.each(range(run.start, run.stop), 1)]

    found = work.map(predict, slices_by_cost(beam * widths, _CELLS_PER_JOB), "predicting")
    return Predictions([one for some in found for one in some], read.warnings, read.unknown)


class _Request(NamedTuple):
    loaded: Loaded
    read: ReadCases
    top: int
    explain: bool
    attested: Attested | None

    def predict(self, number: int, work: Work) -> Prediction:
        case, network = self.read.case(number), self.loaded.network
        breadth = (BEAM, FLOOR) if self.top <= BEAM else (self.top, _WIDE_FLOOR)
        found = search(network, case.sets, case.wanted, *breadth)
        scores = self._scores(case, checked(network, case.sets, case.wanted, found))
        whole = np.logaddexp.reduce(scores)
        if self.attested:
            beam = max(self.top, _ATTESTED_BEAM)
            found = search(network, case.sets, case.wanted, beam, _WIDE_FLOOR, self.attested.trie)
            scores = self._scores(case, checked(network, case.sets, case.wanted, found)) + _ATTESTED_BONUS
            whole = np.logaddexp.reduce([whole, *scores[:-1]])
        best = np.argsort(-scores[:-1], kind="stable")[: self.top].tolist()
        candidates = [
            self._candidate(case, found, at, float(np.exp(scores[at] - whole)), work) for at in best
        ]
        return Prediction(candidates, case.rows)

    def _scores(self, case: Case, candidates: Candidates) -> Floats:
        calibration = self.loaded.predictor.languages[case.wanted].calibration
        return scores_of(candidates, case.sets, calibration)

    def _candidate(self, case: Case, found: Found, at: int, probability: float, work: Work) -> Candidate:
        reasons = list(self._reasons(case, found, at, work)) if self.explain else []
        if self.attested:
            entry = int(found.entries[at])
            (form,) = self.attested.words.take([entry]).marked()
            segments = self.loaded.tongue(case.wanted).cut(form)
            word = "".join(segments) if writing.is_segmented(form) else unmarked(form)
            if writing.starts_with_capital(word):
                segments = writing.capitalised(segments)
            return Candidate(word, writing.put_together(segments), probability, entry, reasons)
        segments = writing.put_together(list(map(self.loaded.text, found.word(at))))
        segments = writing.capitalised(segments) if self._takes_capital(case) else segments
        return Candidate("".join(segments), segments, probability, None, reasons)

    def _takes_capital(self, case: Case) -> bool:
        """A language keeps its habit if it has one. Else it follows a given word that breaks its own."""
        languages = self.loaded.predictor.languages
        habit = languages[case.wanted].capitals
        if habit is None or habit >= _ALWAYS:
            return habit is not None
        for row, language in zip(case.rows, case.sets.languages.tolist(), strict=True):
            capital, usual = writing.starts_with_capital(self.read.forms[row]), languages[language].capitals
            if capital is not None and usual is not None:
                return capital and (habit > _NEVER or usual <= _NEVER)
        return habit > 0.5

    def _reasons(self, case: Case, found: Found, at: int, work: Work) -> Iterator[Reason]:
        """Of the tokens at one slot, the commonest for its pattern takes it; the others stand at gaps."""
        tokens, slots = found.word(at), found.slots[found.offsets[at] : found.offsets[at + 1]].tolist()
        written = {
            slot: [token for _, token in own]
            for slot, own in groupby(zip(slots, tokens, strict=True), lambda one: one[0])
        }
        cells, gaps = case.sets.cells.reshape(case.written.shape), np.full(len(case.rows), GAP)
        for slot in work.each(range(len(cells.T)), 1):
            own = written.get(slot, [GAP])
            outcomes = self.loaded.table.outcomes(case.sets.languages, cells[:, slot], case.wanted)
            linked = own.index(max(own, key=outcomes.__getitem__))
            inserted = (
                self.loaded.table.outcomes(case.sets.languages, gaps, case.wanted) if own[1:] else outcomes
            )
            for place, token in enumerate(own):
                pattern, counts = (case.written[:, slot], outcomes) if place == linked else (gaps, inserted)
                texts = ["" if one == GAP else self.read.texts[one - FIRST_TOKEN] for one in pattern.tolist()]
                yield Reason(
                    "" if token == GAP else self.loaded.text(token), texts, counts[token], counts.total()
                )
