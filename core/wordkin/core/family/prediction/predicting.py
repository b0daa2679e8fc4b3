"""Predicting words. Each case's answer depends on the predictor and on that case alone."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.errors import InvalidInput, check_limit
from wordkin.core.family.prediction import capitals, writing
from wordkin.core.family.prediction.attested import Attested, attested_words
from wordkin.core.family.prediction.calibration import scores_of
from wordkin.core.family.prediction.candidates import BEAM, FLOOR, NO_TRIE, checked, search
from wordkin.core.family.prediction.cases import Case, Cases, ReadCases, read_cases
from wordkin.core.family.prediction.loaded import Loaded, load, memory_of
from wordkin.core.kernels.decoding import Found
from wordkin.core.kernels.situations import FIRST_TOKEN, GAP
from wordkin.core.kernels.trie import Trie
from wordkin.core.methods.family.predictor import Predictor
from wordkin.core.recipe import Recipe
from wordkin.core.store.shelf import Shelved
from wordkin.core.words.notations import unmarked
from wordkin.core.work import Work, slices_by_cost
from wordkin.v1 import limits

_WIDE_FLOOR = 1e-8  # of a search for many candidates, or for attested ones
_WIDE_BEAM = 32  # of a search for attested words, or a second one for a word that can be written
# How much likelier a word is for being in the vocabulary, in nats. Fitted on the training names.
_ATTESTED_BONUS = 4.5
# A call with no more, and with no reasons, takes milliseconds and waits for no slot.
_LIGHT_CANDIDATES, _LIGHT_WORDS, _LIGHT_CHARACTERS = 10, 120, 300
# Columns times the width of the beam. A search cannot be interrupted, so a very long case gets a narrow one.
_CELLS_PER_JOB = 4_000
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
    if not 1 <= top <= limits.CANDIDATES:
        raise InvalidInput("top", f"must be from 1 to {limits.CANDIDATES}")
    count, forms = top * len(cases.wanted), cases.words.forms
    check_limit("cases", count, limits.PREDICTIONS, "candidates")
    if explain:
        check_limit("cases", count, limits.EXPLAINED_PREDICTIONS, "candidates to explain")
    if not count:
        return Predictions([], [], Counter())
    is_few = count <= _LIGHT_CANDIDATES and len(forms) <= _LIGHT_WORDS
    if explain or not is_few or sum(map(len, forms)) > _LIGHT_CHARACTERS:
        work.claim.queue()
    work.reserve("the predictor", memory_of(predictor))
    loaded = load(predictor)
    read = read_cases(loaded, cases, work)
    if vocabulary and len(set(read.wanted)) > 1:
        raise InvalidInput("vocabulary", "serves one wanted language, and the cases have several")
    attested = attested_words(loaded, read.wanted[0], vocabulary, work) if vocabulary else None
    widths = np.diff(read.sets.starts)[read.sets.offsets[:-1]]
    beam, sound_bytes = max(top, _WIDE_BEAM if attested else BEAM), _REASON_BYTES if explain else _SOUND_BYTES
    if beam * widths.sum() > _CELLS_PER_JOB:  # as when a profile makes long words of a few characters
        work.claim.queue()
    drafts = min(max(top, _WIDE_BEAM) * widths.max(), max(_CELLS_PER_JOB, widths.max()))
    work.reserve("the searches", work.threads * _DRAFT_BYTES * drafts)
    work.reserve("the predictions", _CANDIDATE_BYTES * count + sound_bytes * top * widths.sum())
    request = _Request(loaded, read, top, explain, attested)

    def predict(run: slice) -> list[Prediction]:
        return [request.predict(number, work) for number in work.each(range(run.start, run.stop), 1)]

    found = work.map(predict, slices_by_cost(beam * widths, _CELLS_PER_JOB), "predicting")
    return Predictions([one for some in found for one in some], read.warnings, read.unknown)


class _Judged(NamedTuple):
    """What one search found. Scores are log-probabilities, up to a constant of the case."""

    found: Found
    scores: Floats
    rest: float  # the score of all other words


_Outcomes = Callable[[tuple[int, ...]], Counter[int]]  # of a pattern of a case's words, in training


class _Request(NamedTuple):
    loaded: Loaded
    read: ReadCases
    top: int
    explain: bool
    attested: Attested | None

    def predict(self, number: int, work: Work) -> Prediction:
        case = self.read.case(number)
        judged = self._search(case, *((BEAM, FLOOR) if self.top <= BEAM else (self.top, _WIDE_FLOOR)))
        work.check()
        if self.attested:
            whole = np.logaddexp.reduce([*judged.scores, judged.rest])
            found, scores, _ = self._search(case, max(self.top, _WIDE_BEAM), _WIDE_FLOOR, self.attested.trie)
            judged = _Judged(found, scores + _ATTESTED_BONUS, whole)
            usable: Ints = np.arange(len(scores))
        else:
            judged, usable = self._well_formed(case, judged)
        chances = np.exp(judged.scores - np.logaddexp.reduce([*judged.scores, judged.rest])) * case.legible

        @cache
        def outcomes(pattern: tuple[int, ...]) -> Counter[int]:
            return self.loaded.table.outcomes(case.sets.languages, np.array(pattern), case.wanted)

        candidates = []
        for at in usable[np.argsort(-judged.scores[usable], kind="stable")[: self.top]].tolist():
            word, segments, entry = self._written(case, judged.found, at)
            reasons = list(self._reasons(case, judged.found, at, outcomes, work)) if self.explain else []
            candidates.append(Candidate(word, segments, float(chances[at]), entry, reasons))
        return Prediction(candidates, case.rows)

    def _search(self, case: Case, beam: int, floor: float, trie: Trie = NO_TRIE) -> _Judged:
        network, calibration = self.loaded.network, self.loaded.predictor.languages[case.wanted].calibration
        beam = min(beam, max(_CELLS_PER_JOB // len(case.written.T), 1))
        found = search(network, case.sets, case.wanted, beam, floor, trie)
        scores = scores_of(checked(network, case.sets, case.wanted, found), case.sets, calibration)
        return _Judged(found, scores[:-1], scores[-1])

    def _well_formed(self, case: Case, judged: _Judged) -> tuple[_Judged, Ints]:
        """A search, and those of its words that the script can write. If a wider one has none either, all."""
        if not self._is_spelled(case):
            return judged, np.arange(len(judged.scores))
        merged, words = self._merged(case, judged)
        if not any(map(writing.is_well_formed, words)):
            merged, words = self._merged(case, self._search(case, max(self.top, _WIDE_BEAM), _WIDE_FLOOR))
        usable = [at for word, at in words.items() if writing.is_well_formed(word)]
        return merged, np.array(usable or list(words.values()), int)

    def _merged(self, case: Case, judged: _Judged) -> tuple[_Judged, dict[str, int]]:
        """Of the words that are spelled alike, the first takes the chances of all. Gives its place."""
        scores, firsts = judged.scores.copy(), dict[str, int]()
        for at in range(len(scores)):
            first = firsts.setdefault("".join(self._segments(case, judged.found, at)), at)
            if first != at:
                scores[first], scores[at] = np.logaddexp(scores[first], scores[at]), -np.inf
        return judged._replace(scores=scores), firsts

    def _is_spelled(self, case: Case) -> bool:
        return self.loaded.predictor.languages[case.wanted].capitals is not None

    def _segments(self, case: Case, found: Found, at: int) -> list[str]:
        tokens = list(map(self.loaded.text, found.word(at)))
        return writing.put_together(
            writing.with_whole_syllables(tokens) if self._is_spelled(case) else tokens
        )

    def _written(self, case: Case, found: Found, at: int) -> tuple[str, list[str], int | None]:
        """A word that was found, its segments, and its index in the vocabulary."""
        if self.attested:
            (form,) = self.attested.words.take([entry := int(found.entries[at])]).marked()
            segments = writing.put_together(self.loaded.tongue(case.wanted).cut(form))
            word = "".join(segments) if writing.is_segmented(form) else unmarked(form)
            return word, capitals.as_in(word, segments), entry
        languages = self.loaded.predictor.languages
        given = (
            (self.read.forms[row], languages[language].capitals)
            for row, language in zip(case.rows, case.sets.languages.tolist(), strict=True)
        )
        segments = capitals.by_rule(self._segments(case, found, at), languages[case.wanted].capitals, given)
        return "".join(segments), segments, None

    def _reasons(
        self, case: Case, found: Found, at: int, outcomes: _Outcomes, work: Work
    ) -> Iterator[Reason]:
        """Of the tokens at one slot, the commonest for its pattern takes it; the others stand at gaps."""
        tokens, slots = found.word(at), found.slots[found.offsets[at] : found.offsets[at + 1]].tolist()
        written = {
            slot: [token for _, token in own]
            for slot, own in groupby(zip(slots, tokens, strict=True), lambda one: one[0])
        }
        cells, gaps = case.sets.cells.reshape(case.written.shape), (GAP,) * len(case.rows)
        for slot in work.each(range(len(cells.T)), 1):
            own, in_column = written.get(slot, [GAP]), outcomes(tuple(cells[:, slot].tolist()))
            linked = own.index(max(own, key=in_column.__getitem__))
            for place, token in enumerate(own):
                pattern = case.written[:, slot].tolist() if place == linked else gaps
                counts = in_column if place == linked else outcomes(gaps)
                texts = ["" if one == GAP else self.read.texts[one - FIRST_TOKEN] for one in pattern]
                sound = "" if token == GAP else self.loaded.text(token)
                yield Reason(sound, texts, counts[token], counts.total())
