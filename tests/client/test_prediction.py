import random

import numpy as np
import pandas as pd
import pytest

from wordkin.cli import main
from wordkin.client import Client, InvalidInput, VocabularyNotFound
from wordkin.client.calls import prediction

# A family by hand: West keeps the old sounds, North merges k into t, and South turns p into f and t into s.
LAWS = {"West": {}, "North": {"k": "t"}, "South": {"p": "f", "t": "s"}}
SYLLABLES = [consonant + vowel for consonant in "ptkmnl" for vowel in "aiu"]
ROOTS = list(dict.fromkeys("".join(random.Random(seed).choices(SYLLABLES, k=3)) for seed in range(90)))
KNOWN, NEW = ROOTS[:70], ROOTS[70:]


def reflex(root, language):
    return root.translate(str.maketrans(LAWS[language]))


def case(root, *languages):
    return {language: reflex(root, language) for language in languages}


@pytest.fixture(scope="module")
def content(engine):
    rows = [(reflex(root, language), language, root) for root in KNOWN for language in LAWS]
    return engine.export_model(engine.induce_from_sets(*zip(*rows, strict=True)))


@pytest.fixture
def model(kin, content):
    return kin.import_model(content, save_as="family")


def test_a_word_follows_from_its_cognates(kin, model):
    assert sorted(model.predicted_languages) == sorted(LAWS)
    found = kin.predict_words([case(root, "North", "South") for root in NEW], "West", model=model, top=3)
    assert found.words == NEW
    assert found.segments == list(map(list, NEW))
    assert found.probabilities.mean() > 0.8
    assert all(sum(one.probability for one in own) <= 1 for own in found)
    assert list(found.to_pandas()) == ["case", "word", "segments", "probability"]


def test_a_merger_leaves_two_candidates_and_a_vocabulary_decides(kin, model):
    (both,) = kin.predict_words([{"North": "tamu"}], "West", model=model, top=2)
    assert {one.word for one in both} == {"tamu", "kamu"}
    for word in ("tamu", "kamu"):
        kin.save_vocabulary(word, ["lini", word])
        best = kin.predict_words([{"North": "tamu"}], "West", model=model, vocabulary=word)[0][0]
        assert (best.word, best.vocabulary_index) == (word, 1)


def test_each_sound_has_its_pattern(kin, model):
    first = kin.predict_words([{"North": "tami", "South": "kami"}], "West", model=model, explain=True)[0][
        0
    ].reasons[0]
    count = sum(root.count("k") for root in KNOWN)
    assert first == ("k", {"North": "t", "South": "k"}, count, count)


def test_a_case_does_not_depend_on_the_others(kin, model, monkeypatch):
    cases = [case(root, "North") if at % 2 else case(root, "North", "West") for at, root in enumerate(NEW)]
    together = kin.predict_words(pd.DataFrame(cases), "South", model=model)
    monkeypatch.setattr(prediction, "CANDIDATES_AT_ONCE", 1)
    assert list(kin.predict_words(cases, ["South"] * len(cases), model="family")) == list(together)
    assert kin.predict_words([], "South", model=model).words == []


def test_a_list_of_two_languages_predicts_when_asked(kin):
    south = [reflex(root, "South") for root in KNOWN]
    with pytest.raises(InvalidInput, match="cannot predict"):
        kin.predict_words(["pata"], "target", model=kin.induce_correspondences(KNOWN, south))
    model = kin.induce_correspondences(KNOWN, south, predict=True)
    assert kin.predict_words(["pataki"], "target", model=model).words == ["fasaki"]
    assert kin.predict_words(["fasaki"], "source", model=model).words == ["pataki"]
    assert kin.score_pair("pataki", "fasaki", model=model).probability > 0.9


@pytest.mark.parametrize(
    ("cases", "language", "message"),
    [
        ([{"North": "ta"}, {"North": None}], "West", r"cases\[1\]: has no word"),
        ([{"North": "ta"}, {"North": "ta", "South": 7}], "West", r"cases\[1\]: must be text"),
        ([{"North": "ta"}, {"East": "ta"}], "West", r"cases\[1\]: has no word in another language"),
        ([{"North": "ta"}], "East", "'East' is not a language"),
        (["ta"], "West", "must name the language"),
        ({"North": "ta"}, "West", "a list of cases"),
    ],
)
def test_a_bad_case_is_named(kin, model, cases, language, message):
    with pytest.raises(InvalidInput, match=message):
        kin.predict_words(cases, language, model=model)


def test_segments_may_be_any_sequence_and_an_empty_one_is_no_word(kin, model):
    cases = [{"West": np.array(list("pata")), "North": ()}]
    assert kin.predict_words(cases, "South", model=model).words == ["fasa"]


def test_a_missing_vocabulary(kin, model):
    with pytest.raises(VocabularyNotFound):
        kin.predict_words([{"North": "ta"}], "West", model=model, vocabulary="none")


def run(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    header, *rows = (line.split("\t") for line in capsys.readouterr().out.splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_the_command_fills_the_gaps_of_a_list_once(capsys, tmp_path):
    rows = [
        (language, root, reflex(root, language), at) for at, root in enumerate(ROOTS, 1) for language in LAWS
    ]
    rows = [row for row in rows if row[0] != "South" or row[1] in KNOWN]
    (path := tmp_path / "list.tsv").write_text(
        "DOCULECT\tCONCEPT\tFORM\tCOGID\n" + "".join("\t".join(map(str, row)) + "\n" for row in rows)
    )
    filled = run(capsys, "predict", path)
    added = [(row["DOCULECT"], row["CONCEPT"], row["FORM"]) for row in filled if row["PREDICTED"]]
    assert added == [("South", root, reflex(root, "South")) for root in NEW]
    assert (
        main(["predict", str(path), "--language", "south", "--output", str(once := tmp_path / "once.tsv")])
        == 0
    )
    assert run(capsys, "predict", once) == filled


def test_the_command_takes_words(capsys, content, tmp_path):
    Client.local().import_model(content, save_as="family")
    asked = "--model", "family", "--language", "South"
    (path := tmp_path / "words").write_text("pataki\n\nmilu\n")
    for given in (["pataki", "milu"], ["--words", path]):
        assert [row["word"] for row in run(capsys, "predict", *given, "--from", "West", *asked)] == [
            "fasaki",
            "milu",
        ]
    (row,) = run(capsys, "predict", "West=kapa", "North=tapa", "--explain", *asked)
    assert row["word"] == "kafa"
    assert row["reasons"].startswith("k < North t, West k (")
    assert main(["predict", "typo.tsv", *asked]) == 2


def test_the_command_takes_languages_in_any_case(capsys, content, tmp_path):
    Client.local().import_model(content, save_as="family")
    asked = "--model", "family", "--language", "south", "SOUTH"
    for given in (["pataki", "--from", "west"], ["WEST=pataki"]):
        (row,) = run(capsys, "predict", *given, *asked)
        assert (row["language"], row["word"]) == ("South", "fasaki")
    (path := tmp_path / "list.tsv").write_text(
        "DOCULECT\tCONCEPT\tFORM\tCOGID\nwest\tone\tpataki\t1\nwest\ttwo\tmilu\t2\nsouth\ttwo\tmilu\t2\n"
    )
    added = [
        (row["DOCULECT"], row["FORM"]) for row in run(capsys, "predict", path, *asked) if row["PREDICTED"]
    ]
    assert added == [("south", "fasaki")]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (["West=pata", "west=kata"], "one word for each language"),
        (["West=pata", "kata"], "LANGUAGE=WORD"),
        (["pata", "--from", "West", "--lacking-meanings"], "for a word list"),
        (["list.tsv", "--explain", "--format", "cldf", "--output", "out"], "plain table"),
        (["я" * 200], "must name the language"),
    ],
)
def test_the_command_refuses_what_it_would_misread(capsys, content, given, message):
    Client.local().import_model(content, save_as="family")
    assert main(["predict", *given, "--model", "family", "--language", "South"]) == 2
    assert message in capsys.readouterr().err
