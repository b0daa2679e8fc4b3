"""Where one language's sound has several reflexes in another, the environment that decides between them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import xlogy

from wordkin.core.arrays import Bools, Floats, Ints, offsets_of, positions_of, spans
from wordkin.core.family.aligning import links
from wordkin.core.family.aligning.kinship import sums
from wordkin.core.family.laws.reflexes import Reflexes
from wordkin.core.family.tokens import Token, Tokens
from wordkin.core.kernels.patterns import LOST, UNKNOWN
from wordkin.core.methods.family.model import MOST_CONDITIONS, Condition
from wordkin.core.work import Work

LEAST_CASES = 3  # of the reflex, and of the sound without it
LEAST_SHARE = 0.7  # of the environment's cases that have the reflex, and of the reflex's that are in it
LEAST_EVIDENCE = 14.0  # the G statistic, at which a single test has p < .0002
LETTER_COST = 3.0  # of evidence, since there are many more letters than classes of sounds to try
NEIGHBOURS = 24  # so many of a language's commonest letters are tried as environments
_FRONT, _HIGH, _LOW = 0.7, 0.7, 0.2
_PAIR_BYTES, _CASE_BYTES = 80, 6000  # of memory


def _is(*kinds: int) -> Callable[[Token], bool]:
    return lambda token: links.kind_of(token) in kinds


_vowel = _is(links.VOWEL)
_consonant = _is(links.GLIDE, links.LIQUID, links.NASAL, links.LARYNGEAL, links.SPIRANT, links.PLOSIVE)
_VOWELS: dict[str, Callable[[Token], bool]] = {
    "a front vowel": lambda token: _vowel(token) and token.sound.back > _FRONT,
    "a back or central vowel": lambda token: _vowel(token) and token.sound.back <= _FRONT,
    "a high vowel": lambda token: _vowel(token) and token.sound.high > _HIGH,
    "a low vowel": lambda token: _vowel(token) and token.sound.high < _LOW,
    "a rounded vowel": lambda token: _vowel(token) and token.sound.round > 0,
}
# Of two that fit equally well, the first is named.
_CLASSES: dict[str, Callable[[Token], bool]] = {
    "a vowel": _vowel,
    "a consonant": _consonant,
    **_VOWELS,
    "a nasal": _is(links.NASAL),
    "a liquid": _is(links.LIQUID),
    "a glide": _is(links.GLIDE),
    "a stop or affricate": _is(links.PLOSIVE),
    "a fricative": _is(links.SPIRANT),
    "a voiceless consonant": lambda token: _consonant(token) and not token.sound.voice,
    "a voiced consonant": lambda token: _consonant(token) and token.sound.voice > 0,
}
_VOWEL_CLASSES = slice(2, 2 + len(_VOWELS))
_ENVIRONMENTS = [
    "at the start",
    "at the end",
    "between vowels",
    *(f"{side} {name}" for side in ("before", "after") for name in _CLASSES),
    *(f"when the next vowel is {name.removeprefix('a ').removesuffix(' vowel')}" for name in _VOWELS),
]


class _Surroundings(NamedTuple):
    """For each token, the nearest sounds in its morpheme, as symbols. One past the last stands for none."""

    before: Ints
    after: Ints
    next_vowel: Ints
    classes: Bools  # by symbol
    letters: Ints

    @classmethod
    def of(cls, tokens: Tokens, work: Work) -> "_Surroundings":
        classes = np.zeros((len(tokens.alphabet) + 1, len(_CLASSES)), bool)
        classes[:-1] = [
            [test(token) for test in _CLASSES.values()] for token in work.each(tokens.alphabet, 256)
        ]
        letters = np.full(len(classes), UNKNOWN)
        letters[tokens.symbols] = tokens.letters
        morphemes = tokens.owners + tokens.with_role("boundary").cumsum()

        def nearest(wanted: Bools, step: int) -> Ints:
            places, everywhere = np.flatnonzero(wanted), np.arange(len(wanted))
            if not len(places):
                return np.full(len(wanted), len(tokens.alphabet))
            at = np.searchsorted(places, everywhere, "right" if step > 0 else "left") - (step < 0)
            other = places[at.clip(0, len(places) - 1)]
            exists = (np.sign(other - everywhere) == step) & (morphemes[other] == morphemes)
            return np.where(exists, tokens.symbols[other], len(tokens.alphabet))

        sounds, vowels = tokens.with_role("sound"), classes[tokens.symbols, 0]
        return cls(nearest(sounds, -1), nearest(sounds, 1), nearest(vowels, 1), classes, letters)

    def environments(self, places: Ints, neighbours: Ints) -> Bools:
        """For some tokens: the `_ENVIRONMENTS`, and whether each neighbour follows, or precedes."""
        before, after, none = self.before[places], self.after[places], len(self.classes) - 1
        return np.column_stack(
            [
                before == none,
                after == none,
                self.classes[before, 0] & self.classes[after, 0],
                self.classes[after],
                self.classes[before],
                self.classes[self.next_vowel[places], _VOWEL_CLASSES],
                self.letters[after, None] == neighbours,
                self.letters[before, None] == neighbours,
            ]
        )


def find_conditions(found: Reflexes, work: Work) -> list[Condition]:
    """The surest come first. Each language has the same room for its own."""
    sets, own = found.alignment.sets, np.flatnonzero(~found.repeated)
    around, offsets = _Surroundings.of(sets.tokens, work), offsets_of(np.bincount(found.sites[own]))
    heard = own[found.letters[own] != LOST]
    conditions: list[tuple[float, Condition]] = []
    for entries in work.each(positions_of(found.languages[heard]), 1):
        sources = heard[entries]
        starts, sizes = offsets[found.sites[sources]], np.diff(offsets)[found.sites[sources]]
        work.reserve("the reflexes of one language", _PAIR_BYTES * sizes.sum())
        if len(sources):
            ranked = _of_language(
                found,
                around,
                sources,
                np.repeat(np.arange(len(sources)), sizes),
                own[spans(starts, sizes)],
                work,
            )
            conditions += sorted(ranked, key=_surest_first)[: MOST_CONDITIONS // len(sets.names)]
    return [condition for _, condition in sorted(conditions, key=_surest_first)]


def _surest_first(item: tuple[float, Condition]) -> tuple[float, str, str, str, str]:
    evidence, one = item
    return -round(evidence, 6), one.language, one.sound, one.other_language, one.reflex


def _of_language(
    found: Reflexes, around: _Surroundings, sources: Ints, owners: Ints, others: Ints, work: Work
) -> list[tuple[float, Condition]]:
    """The conditions on one language's entries. The `others` share a site with the `owners` among them."""
    names, language = found.alignment.sets.names, int(found.languages[sources[0]])
    foreign = found.languages[others] != language
    owners, others = owners[foreign], others[foreign]
    # A question is a sound and another language, and an answer is a reflex to it.
    questions = found.letters[sources[owners]] << 16 | found.languages[others]
    answers, of_pair, counts = np.unique(
        questions << 20 | (found.letters[others] - LOST), return_inverse=True, return_counts=True
    )
    asked, question = np.unique(answers >> 20, return_inverse=True)
    totals = np.bincount(question, counts).astype(np.int64)[question]
    tried = np.flatnonzero((counts >= LEAST_CASES) & (totals - counts >= LEAST_CASES))
    uses = np.bincount(found.letters[sources])
    neighbours = np.argsort(-uses, kind="stable")[: min(NEIGHBOURS, np.count_nonzero(uses))]
    environments = [
        *_ENVIRONMENTS,
        *(
            f"{side} {found.label(language, letter)}"
            for side in ("before", "after")
            for letter in neighbours.tolist()
        ),
    ]
    work.reserve(
        "the environments",
        _CASE_BYTES * len(tried) + 5 * len(environments) * (len(sources) + 2 * len(answers)),
    )
    holds = around.environments(found.tokens[sources], neighbours).astype(np.float32)
    inside = sums(of_pair, len(answers), holds, owners)
    hits, cases = inside[tried].astype(np.float64), sums(question, len(asked), inside)[question[tried]]
    work.check()
    evidence = _evidence(hits, cases, counts[tried, None], totals[tried, None])
    evidence[:, len(_ENVIRONMENTS) :] -= LETTER_COST
    evidence[hits < np.maximum(LEAST_SHARE * np.maximum(cases, counts[tried, None]), LEAST_CASES)] = 0
    evidence[hits * totals[tried, None] <= cases * counts[tried, None]] = 0

    conditions, starts = [], offsets_of(np.bincount(question))
    for at in work.each(np.flatnonzero(evidence.max(1) >= LEAST_EVIDENCE).tolist(), 256):
        answer, best = tried[at], evidence[at].round(6).argmax()
        sound, other = divmod(int(asked[question[answer]]), 1 << 16)
        rivals = np.arange(starts[question[answer]], starts[question[answer] + 1])
        rivals = rivals[rivals != answer]
        usual = rivals[(counts[rivals] - inside[rivals, best]).argmax()]
        reflex, otherwise = (
            found.label(other, int(answers[one]) % (1 << 20) + LOST) for one in (answer, usual)
        )
        count, within = int(hits[at, best]), int(cases[at, best])
        elsewhere = int(counts[answer]) - count, int(totals[answer]) - within
        condition = Condition(
            names[language],
            found.label(language, sound),
            names[other],
            reflex,
            environments[best],
            count,
            within,
            *elsewhere,
            otherwise,
        )
        conditions.append((float(evidence[at, best]), condition))
    return conditions


def _evidence(both: Floats, rows: Floats, columns: Ints, total: Ints) -> Floats:
    """The G statistic of two-by-two tables, from one cell and the margins."""
    cells = both, rows - both, columns - both, total - rows - columns + both, total
    margins = rows, total - rows, columns, total - columns
    return np.asarray(2 * (sum(xlogy(n, n) for n in cells) - sum(xlogy(n, n) for n in margins)))
