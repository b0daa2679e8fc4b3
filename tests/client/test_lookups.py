"""Stored vocabularies and lookups, in this process and over a socket."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from benchmarks.operations.harness import languages
from tests.conftest import serving
from tests.support import (
    ENGLISH,
    GERMAN,
    ITALIAN,
    ITALIAN_GLOSSES,
    LEARNING,
    METHODS,
    SPANISH,
    SPANISH_GLOSSES,
)
from wordkin.client import (
    Client,
    InvalidInput,
    LimitExceeded,
    Spelled,
    Unavailable,
    VocabularyExists,
    VocabularyNotFound,
    VocabularyUnreadable,
)
from wordkin.client.calls import lookups as calls
from wordkin.core.search.index import Index
from wordkin.core.store import shelf
from wordkin.server.admission import Admission

FORMAT_1 = Path(__file__).parents[1] / "server/vocabularies"


def by_word(matches):
    return sorted((pair.source, pair.target_index, pair.score, pair.probability) for pair in matches)


def test_a_word_finds_its_cognate(kin):
    stored = kin.save_vocabulary("german", GERMAN)
    assert (stored.name, stored.size, stored.glossed) == ("german", 60, False)
    found = kin.look_up(["water", "qqq"], stored, per_source=3)
    assert found[0][:2] == ("water", "Wasser")
    assert found[0].target_index == GERMAN.index("Wasser")
    assert sorted(found.source_indices) == [0, 0, 0, 1, 1, 1]
    assert found.scores.tolist() == sorted(found.scores, reverse=True)
    assert stored.digest in found.signature
    assert found.to_pandas()["target"][0] == "Wasser"
    assert len(kin.look_up([], "german")) == 0
    assert len(kin.look_up(["water"], "german", per_source=100)) == 60


@pytest.mark.parametrize("method", METHODS)
def test_an_answer_is_that_of_ranking_the_word_alone(models, method):
    kin = Client.local(models)
    model = kin.induce_correspondences(ENGLISH, GERMAN, method=method) if method in LEARNING else None
    kin.save_vocabulary("german", GERMAN)
    options = {"method": method, "model": model, "per_source": 4}
    batch = kin.look_up(ENGLISH[:12], "german", **options)
    alone = [pair for word in ENGLISH[:12] for pair in kin.look_up([word], "german", **options)]
    assert by_word(batch) == by_word(alone)
    ranked = [pair for word in ENGLISH[:12] for pair in kin.rank_vocabulary([word], GERMAN, **options)]
    figure = "probability" if method == "adaptive" else "score"
    assert [getattr(pair, figure) for pair in alone] == pytest.approx(
        [getattr(pair, figure) for pair in ranked], abs=1e-4
    )


def test_the_index_finds_the_sure_matches_of_exhaustive_scoring(models):
    kin, (sources, targets) = Client.local(models), languages(20_000)
    kin.save_vocabulary("many", targets)
    words = random.Random(0).sample(sources, 30)
    found = {pair.source: pair.target for pair in kin.look_up(words, "many", per_source=1)}
    exhaustive = [kin.rank_vocabulary([word], targets, top=1)[0] for word in words]
    sure = {pair.source: pair.target for pair in exhaustive if pair.probability > 0.5}
    assert sure
    assert {word: found[word] for word in sure} == sure


def test_a_long_query_is_sent_in_parts(kin, monkeypatch):
    kin.save_vocabulary("german", GERMAN)
    whole = kin.look_up(ENGLISH, "german", per_source=2, explain=True)
    monkeypatch.setattr(calls, "WORDS_AT_ONCE", 7)
    assert list(kin.look_up(ENGLISH, "german", per_source=2, explain=True)) == list(whole)
    assert sum(whole[0].explanation.evidence.values()) == pytest.approx(whole[0].score)
    with pytest.raises(InvalidInput) as raised:
        kin.look_up([*ENGLISH, ""], "german")
    assert (raised.value.field, raised.value.index) == ("words", 60)


@pytest.mark.parametrize("method", ["adaptive", "kondrak"])
def test_glosses_count_for_each_word_on_its_own(kin, method):
    kin.save_vocabulary("italian", [*ITALIAN, "kuda", "kuda"], [*ITALIAN_GLOSSES, "elbow", "firewood"])
    found = kin.look_up(["kuta"], "italian", ["firewood"], method=method)
    assert found.target_glosses[found[0].target_index] == "firewood"
    words, glosses = SPANISH[:6], ["", *SPANISH_GLOSSES[1:6]]
    alone = [kin.look_up([x], "italian", [y], method=method) for x, y in zip(words, glosses, strict=True)]
    batch = kin.look_up(words, "italian", glosses, method=method)
    assert by_word(batch) == by_word(pair for one in alone for pair in one)


def test_words_come_back_as_they_were_saved(kin):
    words = [["tʰ", "a", "n"], Spelled("Zahn"), "tand"]
    kin.save_vocabulary("mixed", words)
    found = kin.look_up(["tan", ["t", "a", "n"]], "mixed")
    assert [(word, type(word)) for _, word in sorted(found.targets.items())] == [(w, type(w)) for w in words]
    alone = kin.look_up(["tan"], "mixed")
    assert [pair.score for pair in found if not pair.source_index] == alone.scores.tolist()


def test_a_vocabulary_keeps_its_profile(kin):
    kin.save_vocabulary("cipher", ["qwq", "tat"], profile={"q": "m", "w": "u"})
    assert kin.look_up(["mum"], "cipher", method="edit")[0][1:3] == ("qwq", 1)


def test_a_name_holds_one_content_however_it_was_sent(kin, monkeypatch):
    glosses = [""] * 50 + ENGLISH[50:]
    first = kin.save_vocabulary("german", GERMAN, glosses)
    monkeypatch.setattr(calls, "PART_WORDS", 7)
    assert kin.save_vocabulary("german", GERMAN, glosses).digest == first.digest
    with pytest.raises(VocabularyExists):
        kin.save_vocabulary("german", ENGLISH)
    assert [(one.name, one.size, one.glossed) for one in kin.list_vocabularies()] == [("german", 60, True)]
    assert kin.list_models() == []
    kin.delete_vocabulary("german")
    for call in (lambda: kin.look_up(["a"], "german"), lambda: kin.delete_vocabulary("german")):
        with pytest.raises(VocabularyNotFound):
            call()


@pytest.mark.parametrize(
    ("arguments", "field", "index"),
    [
        (("../x", GERMAN), "name", None),
        (("x", []), "words", None),
        (("x", [*GERMAN, " "]), "words", 60),
        (("x", GERMAN, ENGLISH[:5]), "glosses", None),
        (("x", GERMAN, [*ENGLISH[1:], "a" * 20_001]), "glosses", 59),
    ],
)
def test_a_bad_vocabulary_is_not_saved(kin, monkeypatch, arguments, field, index):
    monkeypatch.setattr(calls, "PART_WORDS", 7)
    with pytest.raises(InvalidInput) as raised:
        kin.save_vocabulary(*arguments)
    assert (raised.value.field, raised.value.index) == (field, index)
    assert kin.list_vocabularies() == []


def test_glosses_need_a_vocabulary_that_has_some(kin):
    kin.save_vocabulary("german", GERMAN)
    with pytest.raises(InvalidInput, match="saved without"):
        kin.look_up(["water"], "german", ["water"])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [(b"Wasser", b"Wessar", "damaged"), (b'"format":1', b'"format":2', "upgrade"), (b"{", b"", "damaged")],
)
def test_a_damaged_file_is_refused_and_can_be_deleted(kin, models, old, new, message):
    Client.local(models).save_vocabulary("german", GERMAN)
    path = models / "german.vocabulary"
    path.write_bytes(path.read_bytes().replace(old, new))
    with pytest.raises(VocabularyUnreadable, match=message):
        kin.look_up(["water"], "german")
    with pytest.raises(VocabularyUnreadable):
        kin.save_vocabulary("german", GERMAN)
    kin.delete_vocabulary("german")
    assert kin.list_vocabularies() == []


def test_format_1_opens():
    found = Client.local(FORMAT_1).look_up(["mum"], "format-1", ["mother"], method="edit")
    assert found.targets == {0: "qwq", 1: ["tʰ", "a"], 2: "Zahn"}
    assert found.target_glosses == {0: "mother", 1: "", 2: "tooth"}
    assert found[0].score == 1


def test_a_replica_sees_what_another_saves_and_deletes(kin, models, monkeypatch):
    monkeypatch.setattr(shelf, "FRESH_SECONDS", 0)
    other = Client.local(models)
    for words in (["Wasser"], ["vatten"]):
        other.save_vocabulary("words", words)
        assert kin.look_up(["water"], "words")[0].target == words[0]
        other.delete_vocabulary("words")
    with pytest.raises(VocabularyNotFound):
        kin.look_up(["water"], "words")


def test_the_cache_keeps_to_its_budget(models):
    kin = Client.local(models)
    held = kin._transport._service._service.shelf
    kin.save_vocabulary("first", GERMAN)
    held.budget = int(1.5 * held.memory)
    kin.save_vocabulary("second", GERMAN[::-1])
    for name in ("first", "second"):
        for notation in ("spelling", "ipa", "symbols"):
            assert kin.look_up(["Hand"], name, notation=notation)[0].target == "Hand"
            assert 0 < held.memory <= held.budget
    with pytest.raises(LimitExceeded, match="MiB for vocabularies"):
        kin.save_vocabulary("large", GERMAN * 50)
    assert len(kin.list_vocabularies()) == 2


def test_many_first_lookups_prepare_it_once_with_one_slot(models, monkeypatch):
    Client.local(models).save_vocabulary("many", languages(20_000)[1])
    with serving(models, max_calls=1) as address, Client(address, timeout=30) as kin:
        built, build, start = [], Index.of, threading.Barrier(6)
        monkeypatch.setattr(Index, "of", lambda *given: built.append(1) or build(*given))

        def ask(count):
            start.wait()
            return len(kin.look_up(ENGLISH[:count], "many"))

        with ThreadPoolExecutor(6) as pool:
            assert list(pool.map(ask, [1, 60] * 3)) == [10, 600] * 3
    assert built == [1]


def test_only_a_small_lookup_is_light(address, monkeypatch):
    with Client(address) as kin:
        kin.save_vocabulary("german", GERMAN)
        queued, let_in = [], Admission.let_in
        monkeypatch.setattr(Admission, "let_in", lambda *given: queued.append(1) or let_in(*given))
        kin.look_up(ENGLISH[:5], "german")
        assert not queued
        kin.look_up(ENGLISH, "german")
        assert queued


def test_the_inflections_of_a_match_are_no_sign_of_chance(models):
    kin, others = Client.local(models), languages(5000)[1]
    forms = [f"bibliotek{vowel}{ending}" for vowel in "aeiou" for ending in ("", "m", "mi", "ch")]
    kin.save_vocabulary("bare", [*others, forms[0]])
    kin.save_vocabulary("inflected", others + forms)
    bare, inflected = (kin.look_up(["biblioteca"], name)[0] for name in ("bare", "inflected"))
    assert bare.target == inflected.target == forms[0]
    assert inflected.probability == pytest.approx(bare.probability, abs=0.1)
    assert inflected.probability > 0.5


def test_a_tiny_vocabulary_makes_no_cognates(models):
    kin = Client.local(models)
    kin.save_vocabulary("one", ["dog"])
    assert kin.look_up(["noche", "agua", "luna"], "one").probabilities.max() < 0.3


def test_a_vocabulary_that_is_replaced_midway_gives_no_mixed_answer(kin, monkeypatch):
    def replace(*_):
        kin.delete_vocabulary("words")
        kin.save_vocabulary("words", ["dog"])

    monkeypatch.setattr(calls, "WORDS_AT_ONCE", 1)
    kin.save_vocabulary("words", ["casa"])
    with pytest.raises(Unavailable, match="replaced"):
        kin.look_up(["casa", "casa"], "words", progress=replace)
