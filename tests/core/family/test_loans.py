"""Loans in made-up languages, whose history is known."""

from collections import Counter
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks import gold as gold_data
from benchmarks import loans as benchmark
from wordkin.core import networks
from wordkin.core.arrays import Pairs
from wordkin.core.errors import InvalidInput
from wordkin.core.family.borrowing import phonotactics
from wordkin.core.family.borrowing.descent import Descent
from wordkin.core.family.borrowing.loans import NO_SOURCE, find_loans
from wordkin.core.family.borrowing.transducer import Channel, Transducer
from wordkin.core.family.lists import FamilyList
from wordkin.core.methods.adaptive.hmm import PairHmm
from wordkin.core.methods.settings import Settings
from wordkin.core.recipe import Recipe
from wordkin.core.words.encoding import encode
from wordkin.core.words.notations import reader
from wordkin.core.words.text import Text
from wordkin.core.work import Work

WORK = Work(threads=1)


def lexicon(seed, consonants):
    random = np.random.default_rng(seed)
    return {
        f"m{at}": "".join(random.choice([*consonants]) + random.choice([*"aeiou"]) for _ in range(3 + at % 2))
        for at in range(150)
    }


def adapted(word):
    return word.translate(str.maketrans("sfrbdg", "kplptk")) + "na"


def rows_of(**languages):
    return [(word, name, meaning) for name, own in languages.items() for meaning, word in own.items()]


def find(rows, donors=("Donor",), work=WORK, **settings):
    words, languages, meanings = zip(*rows, strict=True)
    return find_loans(
        Recipe.of(Settings(**settings)), FamilyList(Text(words), languages, meanings), donors, work
    )


def flagged(rows, found):
    return {rows[at][1:]: rows[found.sources[at]][1:] for at in np.flatnonzero(found.probabilities > 0.5)}


DONOR, NATIVE = lexicon(0, "ptksfrbdgmnl"), lexicon(1, "ptkmnlwh")
SOURCES = {f"m{at}": f"m{at}" for at in range(30)} | {"m41": "m101"}
TAKER = NATIVE | {meaning: adapted(DONOR[source]) for meaning, source in SOURCES.items()}
ROWS = rows_of(Donor=DONOR, Taker=TAKER)


def test_adapted_words_with_a_suffix_are_traced_to_their_sources():
    found = find(ROWS)
    loans = {("Taker", meaning): ("Donor", source) for meaning, source in SOURCES.items()}
    assert loans.items() <= flagged(ROWS, found).items()
    assert len(flagged(ROWS, found)) <= len(loans) + 1  # By chance, lepulu is much like lelefu.
    assert np.isnan(found.probabilities[:150]).all()
    assert set(found.sources[:150]) == {NO_SOURCE}
    assert (found.source_probabilities[150:] <= found.probabilities[150:] + 1e-12).all()


def test_strangers_have_next_to_no_loans():
    assert np.nanmean(find(rows_of(Donor=DONOR, Taker=NATIVE)).probabilities) < 0.02


def test_each_loan_goes_to_its_own_donor():
    second = lexicon(2, "ptksfrbdgmnl")
    rows = rows_of(
        Donor=DONOR, Second=second, Taker=TAKER | {f"m{x}": second[f"m{x}"] for x in range(50, 70)}
    )
    donors = Counter(source[0] for source in flagged(rows, find(rows, ["Second", "Donor"])).values())
    assert donors == pytest.approx({"Donor": len(SOURCES), "Second": 20}, abs=1)


def test_strangers_that_borrowed_a_word_speak_for_it_and_dialects_do_not():
    doubtful = TAKER | {"m60": DONOR["m60"][:2] + NATIVE["m60"][2:]}

    def chance(**others):
        return find(rows_of(Taker=doubtful, Donor=DONOR, **others)).probabilities[60]

    loans = {meaning: DONOR[meaning] for meaning in ("m60", *SOURCES)}
    strangers = {f"S{seed}": lexicon(seed, "ptkmnlsr") | loans for seed in (5, 6, 7)}
    assert chance(**strangers) > 3 * chance()
    assert chance(B=doubtful, C=doubtful, D=doubtful) == pytest.approx(chance(), rel=0.1)


def test_words_inherited_with_the_donor_are_no_loans():
    shifted = str.maketrans("ptkbdgao", "fθxptkou")
    inherited = {meaning: word.translate(shifted) for meaning, word in [*DONOR.items()][:110]}
    loans = {f"m{at}": DONOR[f"m{at}"] for at in range(130, 150)}
    rows = rows_of(Donor=DONOR, Taker=NATIVE | inherited | loans)
    found = find(rows)
    chances = found.probabilities[150:]
    assert chances[:130].max() < 0.5
    assert np.median(chances[130:]) > max(chances[:130].max(), 10 * np.median(chances[:110]))
    assert "seems to be a relative" in found.info.warnings[0]


def heritage(*groups):
    """Each group is a number of words, their stability (None if not basic), and their closeness, if any."""
    stabilities, closeness = zip(*(group[1:] for group in groups for _ in range(group[0])), strict=True)
    senses = SimpleNamespace(
        is_basic=np.array([x is not None for x in stabilities]),
        stabilities=np.array([x or 0.0 for x in stabilities]),
    )
    words, chances = np.arange(len(closeness)), np.array([float(x is not None) for x in closeness])
    return Descent(senses).weigh(words, words, chances, np.array([x or 0.0 for x in closeness]), WORK)


def test_likenesses_are_inherited_in_stable_meanings_and_borrowed_in_others():
    unlike = (80, 1.0, None), (80, None, None)
    stable, cultural = (heritage((20, stability, 1.0), *unlike) for stability in (1.0, None))
    assert stable.borrowed[0] < 0.1 < 0.9 < cultural.borrowed[0]
    assert cultural.cognates < 0.01 < 0.05 < stable.cognates


def test_copies_stand_out_among_distant_cognates_but_not_among_dialects():
    assert heritage((10, 0.0, 6.0), (30, 0.0, 0.5), (160, 0.0, None)).borrowed[0] > 0.5
    assert heritage((10, 0.0, 6.0), (90, 0.0, 5.0), (90, 0.0, 3.0), (10, 0.0, None)).borrowed[0] < 0.5


@pytest.mark.parametrize(
    ("donor", "taker"), [("Italian", "Lithuanian"), ("Dutch", "Russian"), ("Russian", "Czech")]
)
def test_real_cognates_are_no_loans(gold, donor, taker):
    rows = benchmark.among(gold_data.languages(gold / "wordlists/train/iecor.tsv"), donor, [taker])
    chances, _ = benchmark.predict([row for row in rows if row["LOAN"] != "1"])
    assert chances.max() < 0.5
    assert chances.mean() < 0.05


def test_neither_threads_nor_the_order_of_rows_matter():
    order = np.random.default_rng(0).permutation(len(ROWS))
    found, shuffled = find(ROWS).probabilities, find([ROWS[at] for at in order]).probabilities
    assert shuffled == pytest.approx(found[order], abs=1e-4, nan_ok=True)
    assert np.array_equal(find(ROWS, work=Work(threads=3)).probabilities, found, equal_nan=True)


@pytest.mark.parametrize(
    "rows",
    [
        [("a", "Donor", "x"), ("b", "Taker", "y")],
        [("1984", "Donor", "x"), ("1984", "Taker", "x"), ("水", "Taker", "x")],
        [
            ("pa" * 128, "Donor", "x"),
            ("pa" * 128, "Taker", "x"),
            ("ŋ" * 256, "Taker", "x"),
            ("i", "Taker", "y"),
        ],
        rows_of(Donor=DONOR, Taker=DONOR),
    ],
)
@pytest.mark.filterwarnings("error")
def test_odd_lists_still_get_probabilities_and_sources(rows):
    found, is_taker = find(rows), np.array([language == "Taker" for _, language, _ in rows])
    assert ((found.probabilities[is_taker] >= 0) & (found.probabilities[is_taker] <= 1)).all()
    assert {rows[source][1] for source in found.sources[is_taker]} == {"Donor"}


@pytest.mark.parametrize(
    ("donors", "cause"),
    [([], "at least one"), (["donor"], "not one of"), (["Donor", "Taker"], "every language")],
)
def test_the_donors_are_checked(donors, cause):
    with pytest.raises(InvalidInput, match=cause):
        find(ROWS, donors)


def encoded(words):
    return encode(words, reader("ipa", ()), "words", WORK)


def test_the_transducer_is_a_distribution_over_words():
    words = encoded(["".join(letters) for size in range(1, 8) for letters in product("pai", repeat=size)])
    channel = Channel(PairHmm(words, encoded(["pa", "bis"]), None, networks.shipped("hmm"), WORK), WORK)
    uniform = np.full(len(words.symbols), np.log(1 / 3))
    transducer = Transducer(channel, channel.by_sound(6), channel.no_counts(), uniform)
    for source in range(2):
        pairs = Pairs.product(np.arange(len(words)), np.array([source]))
        assert 0.7 < np.exp(transducer.log_chances(pairs)).sum() <= 1

    counts = transducer.count(Pairs.single(words.forms.index("pai"), 1), np.array([0.5]), WORK)
    assert [ends.sum(1).tolist() for ends in counts.outermost] == [pytest.approx([0.5, 0.5], abs=1e-5)] * 2


def test_bigrams_against_plain_counting():
    forms, weights = ["pata", "tap", "a", "papa"], np.array([1, 0.5, 0.25, 0.8])
    words = encoded(forms)

    def log_chance(at):
        others = [(a, b, weights[x]) for x, form in enumerate(forms) if x != at for a, b in bigrams(form)]
        total = 0
        for before, letter in bigrams(forms[at]):
            chance = 1 / 4
            for seen in (others, [one for one in others if one[0] == before]):
                count, hits = sum(w for *_, w in seen), sum(w for _, b, w in seen if b == letter)
                backoff = phonotactics.BACKOFF + phonotactics.DOUBT * count
                chance = (hits + backoff * chance) / (count + backoff)
            total += np.log(chance)
        return total

    def bigrams(form):
        return zip("#" + form, form + "#", strict=True)

    found = phonotactics.Phonotactics(words.symbols, words.offsets, words.digests).shapes(weights)
    assert found.words == pytest.approx([*map(log_chance, range(4))])


def test_spanish_loans(gold):
    assert benchmark.figures(*benchmark.predict(gold_data.rows(gold / "loans/test/sabor.tsv"))).f1 >= 0.85
