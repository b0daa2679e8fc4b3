import itertools
import random
import unicodedata
from collections import Counter

import msgspec
import numpy as np
import pytest

from wordkin.core.errors import Cancelled, InvalidInput, LimitExceeded
from wordkin.core.family.lists import SetList, read_family
from wordkin.core.family.prediction import candidates, capitals, network, predicting, writing
from wordkin.core.family.prediction.cases import Cases, read_cases
from wordkin.core.family.prediction.learning import can_teach, learn_predictor
from wordkin.core.family.prediction.loaded import load
from wordkin.core.family.prediction.predicting import predict_words
from wordkin.core.family.prediction.training import Training
from wordkin.core.kernels.descent import follow
from wordkin.core.kernels.pairing import count_links
from wordkin.core.kernels.situations import Sets
from wordkin.core.kernels.transducer import blank_scratch
from wordkin.core.methods.family.predictor import Predictor, numbers, packed
from wordkin.core.methods.settings import Settings
from wordkin.core.recipe import Recipe
from wordkin.core.store.folder import VOCABULARIES, Store
from wordkin.core.store.shelf import Shelf
from wordkin.core.store.vocabulary_file import SavedVocabulary
from wordkin.core.words.text import Text
from wordkin.core.work import Claim, Work
from wordkin.v1 import limits

WORK = Work(threads=1)
CYRILLIC = str.maketrans("ptkmnslaiu", "пткмнслаиу")


def root(rng, syllables=2):
    return [sound for _ in range(syllables) for sound in (rng.choice("ptkmnsl"), rng.choice("aiu"))]


def cognates(proto):
    """East merges t with k, West p with t. South has ts before i, a tone by its last onset and a suffix."""
    south = [
        "ts" if (one, after) == ("t", "i") else one
        for one, after in zip(proto, [*proto[1:], ""], strict=True)
    ]
    return {
        "Proto": proto,
        "East": ["k" if one == "t" else one for one in proto],
        "West": ["t" if one == "p" else one for one in proto],
        "South": [*south, "⁵⁵" if proto[-2] in "ptks" else "²¹", "+", "a"],
    }


def columns(sets):
    words = [word for one in sets for word in one.values()]
    text = Text(
        [word if isinstance(word, str) else " ".join(word) for word in words],
        [not isinstance(word, str) for word in words],
    )
    return text, [name for one in sets for name in one], np.repeat(range(len(sets)), list(map(len, sets)))


def family_of(sets, loans=()):
    text, languages, owners = columns(sets)
    return read_family(Recipe.of(Settings()), SetList(text, languages, owners + 1, loans), WORK)


def predicted(predictor, given, wanted, work=WORK, **options):
    return predict_words(predictor, Cases(*columns(given), [wanted] * len(given)), work, **options)


def best(predictor, given, wanted, **options):
    return [case.candidates[0] for case in predicted(predictor, given, wanted, **options).cases]


def without(words, *languages):
    return {name: word for name, word in words.items() if name not in languages}


SETS = [cognates(root(rng)) for rng in [random.Random(1)] for _ in range(120)]
NEW = [
    one for one in (cognates(root(rng)) for rng in [random.Random(2)] for _ in range(30)) if one not in SETS
]
NAMES = ["".join(root(rng, rng.choice((2, 3)))) for rng in [random.Random(3)] for _ in range(150)]


@pytest.fixture(scope="module")
def predictor():
    return learn_predictor(family_of(SETS), WORK)


@pytest.fixture(scope="module")
def speller():
    pairs = [{"en": name.title(), "ru": name.translate(CYRILLIC).title()} for name in NAMES]
    return learn_predictor(family_of(pairs), WORK)


@pytest.mark.parametrize("wanted", ["Proto", "East", "West", "South"])
def test_regular_sound_changes_are_learned_with_tones_and_boundaries(predictor, wanted):
    found = best(predictor, [without(one, wanted) for one in NEW], wanted)
    assert [one.segments for one in found] == [one[wanted] for one in NEW]
    assert np.mean([one.probability for one in found]) > 0.85


def test_a_merger_leaves_two_candidates_that_another_language_decides(predictor):
    (case,) = predicted(predictor, [{"East": list("maka")}], "Proto", top=5).cases
    assert {one.word for one in case.candidates[:2]} == {"maka", "mata"}
    assert all(0.2 < one.probability < 0.8 for one in case.candidates[:2])
    assert sum(one.probability for one in case.candidates) <= 1
    assert best(predictor, [{"East": list("maka"), "West": list("mata")}], "Proto")[0].word == "mata"


def test_threads_and_the_order_of_rows_change_nothing():
    turned = [dict(reversed(one.items())) for one in reversed(SETS[:25])]
    assert learn_predictor(family_of(turned), Work(threads=3)) == learn_predictor(family_of(SETS[:25]), WORK)


def test_a_case_does_not_depend_on_the_others(predictor):
    given = [
        without(one, "Proto", other)
        for one, other in zip(NEW, itertools.cycle(["East", "South"]), strict=False)
    ]
    together = predicted(predictor, given, "Proto", Work(threads=2), top=3).cases
    alone = [predicted(predictor, [dict(reversed(one.items()))], "Proto", top=3).cases[0] for one in given]
    assert [one.candidates for one in together] == [one.candidates for one in alone]


def test_reasons_count_the_training_columns(predictor):
    (found,) = best(predictor, [{"East": list("maka"), "West": list("mata")}], "Proto", explain=True)
    sounds = Counter(sound for one in SETS for sound in one["Proto"])
    assert [(one.sound, sorted(one.pattern), one.count, one.cases) for one in found.reasons[::2]] == [
        ("m", ["m", "m"], sounds["m"], sounds["m"]),
        ("t", ["k", "t"], sounds["t"], sounds["t"]),
    ]
    reason = best(predictor, [{"East": list("maka")}], "Proto", explain=True)[0].reasons[2]
    assert (reason.count, reason.cases) == (sounds[reason.sound], sounds["k"] + sounds["t"])


def test_the_search_sums_the_paths_that_the_network_scores(predictor):
    """A word of one slot has one path for each candidate."""
    loaded = load(predictor)
    case = read_cases(loaded, Cases(*columns([{"East": ["k"]}]), ["South"]), WORK).case(0)
    found = candidates.search(loaded.network, case.sets, case.wanted, 20, 1e-9)
    assert len(found.log_chances) == 20
    for at, chance in enumerate(found.log_chances):
        word = found.word(at)
        cells = np.array([case.sets.cells[0], *[0] * (len(word) - 1), *word], np.int32)
        sets = Sets(
            cells, np.arange(3) * len(word), np.array([*case.sets.languages, case.wanted]), np.array([0, 2])
        )
        course = network.plain_course(np.array([1]), np.array([0]))
        assert follow(loaded.network, sets, course, blank_scratch(loaded.network, 9))[0] == pytest.approx(
            chance, abs=1e-4
        )


def test_expected_links_are_those_of_all_alignments():
    table, x, y = np.random.default_rng(0).random((4, 4)), [1, 2, 3], [3, 1]

    def alignments(x, y):
        for i, j in ((1, 1), (1, 0), (0, 1)):
            if len(x) >= i and len(y) >= j:
                yield from (
                    [(x[0] if i else 0, y[0] if j else 0), *rest] for rest in alignments(x[i:], y[j:])
                )
        if not x and not y:
            yield []

    expected, counts, whole = np.zeros((4, 4)), np.zeros((4, 4)), 0
    for links in alignments(x, y):
        whole += (chance := np.prod([table[link] for link in links]))
        np.add.at(expected, tuple(np.transpose(links)), chance)
    count_links(table, np.array(x + y, np.int32), np.array([0, 3, 5]), np.ones(1), counts)
    assert counts == pytest.approx(expected / whole, abs=1e-5)


def test_names_are_spelled_both_ways_with_their_capitals(speller):
    assert [one.word for one in best(speller, [{"en": "Salamiku"}, {"en": "MINA"}], "ru")] == [
        "Саламику",
        "Мина",
    ]
    assert best(speller, [{"ru": "Тулипа"}], "en")[0].segments == list("Tulipa")


def test_hangul_is_written_in_syllables_that_were_never_seen_and_capitals_follow_the_given_word():
    def hangul(name):
        onsets, vowels = (
            {"p": 17, "t": 16, "k": 15, "m": 6, "n": 2, "s": 9, "l": 5},
            {"a": 0, "i": 20, "u": 13},
        )
        return "".join(
            chr(0xAC00 + 588 * onsets[one] + 28 * vowels[other])
            for one, other in zip(name[::2], name[1::2], strict=True)
        )

    names = [name for name in NAMES if "mu" not in name][:80]
    model = learn_predictor(
        family_of([{"en": one, "ko": hangul(one), "ru": one.translate(CYRILLIC)} for one in names]), WORK
    )
    assert best(model, [{"en": "Muna"}], "ko")[0].segments == ["무", "나"]
    assert [one.word for one in best(model, [{"en": "Kina"}, {"en": "kina"}], "ru")] == ["Кина", "кина"]
    assert best(model, [{"ko": unicodedata.normalize("NFD", "키나")}], "en")[0].word == "kina"
    loose = predicted(model, [{"en": "kinak"}, {"en": "aki"}], "ko", top=20).cases
    assert [case.candidates[0].word for case in loose] == ["키나크", "아키"]
    for case in loose:
        assert len({one.word for one in case.candidates}) == len(case.candidates)
        assert all("가" <= letter <= "힣" for one in case.candidates for letter in one.word)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("체코", True),
        ("체\u110f", False),
        ("\u1112\u119e\u11ab", True),
        ("लोस", True),
        ("लोस \u0902ग", False),
    ],
)
def test_what_a_script_can_write(word, expected):
    assert writing.is_well_formed(word) == expected


@pytest.mark.parametrize(
    ("given", "expected"),
    [("Tina i Mina", "Tina e Mina"), ("Tina-Mina", "Tina E Mina"), ("tina i mina", "Tina E Mina")],
)
def test_the_small_words_of_a_name_stay_small(given, expected):
    assert "".join(capitals.by_rule(list("tina e mina"), 1, [(given, 1)])) == expected


def test_a_case_that_cannot_be_read_gets_no_probability(speller):
    found = predicted(speller, [{"en": "123"}, {"en": "Mina1"}], "ru")
    assert [case.candidates[0].probability > 0 for case in found.cases] == [False, True]
    assert "no symbol that the model can read" in found.warnings[0]


def test_only_a_short_call_waits_for_no_slot(speller):
    def waits(given, **options):
        claim, calls = Claim(), []
        claim.queue = lambda: calls.append(None)
        predicted(speller, given, "ru", Work(threads=1, claim=claim), **options)
        return bool(calls)

    assert not waits([{"en": "Mina"}])
    assert waits([{"en": "Mina"}], explain=True)
    assert waits([{"en": "Mina"}] * 11)


def test_a_very_long_case_gets_a_narrow_search(speller, monkeypatch):
    beams = []
    monkeypatch.setattr(
        predicting, "search", lambda *given: beams.append(given[3]) or candidates.search(*given)
    )
    assert [one.word for one in best(speller, [{"en": "mi"}, {"en": "mi" * 100}], "ru", top=100)] == [
        "Ми",
        "Ми" + "ми" * 99,
    ]
    assert beams == [100, 20]


def test_too_large_a_model_is_refused_before_training(monkeypatch):
    monkeypatch.setattr(Training, "run", lambda *_: pytest.fail("it started"))
    with pytest.raises(LimitExceeded, match="bytes of a model"):
        learn_predictor(family_of(SETS[:5]), WORK, beside=bytes(limits.MODEL_BYTES * 3 // 4))


@pytest.mark.parametrize("limit", ["PREDICTOR_SYMBOLS", "LANGUAGE_SYMBOLS"])
def test_symbols_are_limited_in_learning_and_in_a_file(speller, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 7)
    for step in (speller.check, lambda: learn_predictor(family_of(SETS), WORK)):
        with pytest.raises(LimitExceeded, match="over the limit of 7"):
            step()


def test_doubtful_pairs_teach_less():
    right = [{"a": name, "b": name.replace("k", "g")} for name in NAMES[:50]]
    wrong = [{"a": name, "b": name.replace("k", "x")} for name in NAMES[50:]]
    model = learn_predictor(family_of(right + wrong), WORK, np.repeat([1, 0.03], [100, 200]))
    assert best(model, [{"a": "kaku"}], "b")[0].word == "gagu"


def test_what_the_model_never_saw(predictor):
    found = predicted(predictor, [{"East": ["m", "aː", "n", "u"], "Mars": ["z"], "West": ["x"]}], "West")
    assert found.cases[0].candidates[0].word == "manu"
    assert (found.cases[0].given, found.unknown) == ([0], {"aː": 1})
    assert "'Mars' is not a language" in found.warnings[0]
    assert best(predictor, [{"South": "tsina⁵⁵+a"}], "Proto")[0].word == "tina"
    assert len(best(predictor, [{"East": "?"}, {"East": "ma" * 128}], "South")) == 2


def test_a_vocabulary_is_searched_and_not_just_used_as_a_filter(speller, tmp_path):
    words = ("Пуни", "СалаМикунт", "Тина", "ТИНА", "Минь", "Ку")
    shelf = Shelf(Store(str(tmp_path), VOCABULARIES))
    shelved = shelf.add("ru", SavedVocabulary(Text(words), (), Settings()), lambda _: None, WORK)
    given = [{"en": "Salamiku"}, {"en": "Tina"}]
    assert words[1] not in [one.word for one in predicted(speller, given, "ru", top=10).cases[0].candidates]
    far, near = predicted(speller, given, "ru", top=3, vocabulary=shelved).cases
    assert [(case.candidates[0].word, case.candidates[0].entry) for case in (far, near)] == [
        (words[1], 1),
        ("Тина", 2),
    ]
    assert all(one.word in words for one in far.candidates + near.candidates)
    assert all("".join(one.segments) == one.word for one in far.candidates + near.candidates)
    assert far.candidates[0].probability < 0.2 < 0.9 < near.candidates[0].probability


@pytest.mark.parametrize(
    ("given", "wanted", "options", "message"),
    [
        ({"East": "ma"}, "Mars", {}, "'Mars' is not a language"),
        ({"East": "ma"}, "East", {}, r"cases\[0\]: has no word in another language"),
        ({"East": " "}, "West", {}, r"words\[0\]: has an empty word"),
        ({"East": "ma" * 200}, "West", {}, "over the limit of 256"),
        ({"East": "ma"}, "West", {"top": 101}, "top: must be from 1 to 100"),
    ],
)
def test_bad_cases_are_refused(predictor, given, wanted, options, message):
    with pytest.raises(InvalidInput, match=message):
        predicted(predictor, [given], wanted, **options)


def test_one_set_is_enough_but_loans_and_lone_words_are_not():
    pair = [{"a": "ta", "b": "ka"}]
    assert best(learn_predictor(family_of(pair), WORK), [{"a": "ta"}], "b")[0].word == "ka"
    borrowed = family_of(pair, [True, False])
    assert not can_teach(borrowed)
    with pytest.raises(InvalidInput, match="no cognates in two languages"):
        learn_predictor(borrowed, WORK)
    with pytest.raises(InvalidInput, match=r"weights\[1\]"):
        learn_predictor(family_of(pair), WORK, np.array([1, np.nan]))


def test_learning_can_be_cancelled():
    work = Work(threads=1, on_progress=lambda stage, share: stage == "learning to predict" and work.cancel())
    with pytest.raises(Cancelled):
        learn_predictor(family_of(SETS), work)


def test_a_predictor_survives_a_file(predictor):
    read = msgspec.json.decode(msgspec.json.encode(predictor), type=Predictor)
    read.check()
    given = [without(NEW[0], "South")]
    assert predicted(read, given, "South", top=3) == predicted(predictor, given, "South", top=3)


def test_a_damaged_predictor_is_refused_or_harmless(speller):
    rng, refused = random.Random(0), 0
    for field in ("buckets", "traits", "closeness", "nodes"):
        with pytest.raises(InvalidInput, match="predictor"):
            msgspec.structs.replace(speller, **{field: getattr(speller, field)[:-1]}).check()
    counts = packed(np.full_like(numbers(speller.columns.counts), 2**31 - 1))
    with pytest.raises(InvalidInput, match="columns"):
        msgspec.structs.replace(
            speller, columns=msgspec.structs.replace(speller.columns, counts=counts)
        ).check()
    for _ in range(150):
        nodes = numbers(speller.nodes)
        nodes[rng.randrange(len(nodes))] = rng.choice([-2, -1, 0, 1, 2, 5, 30, 10**6])
        damaged = msgspec.structs.replace(speller, nodes=packed(nodes))
        try:
            damaged.check()
        except InvalidInput:
            refused += 1
        else:
            assert 0 < best(damaged, [{"en": "Salami"}], "ru", explain=True)[0].probability <= 1
    assert refused > 50


def test_reflexes_of_a_training_family(gold):
    """The best published system has .159 on these."""
    from benchmarks import prediction

    task = prediction.reflex_task(gold / "reflexes/train/hattorijaponic.tsv")
    assert prediction.reflex_distance(task, prediction.run(task).guesses) < 0.159
