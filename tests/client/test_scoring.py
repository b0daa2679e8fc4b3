"""The SDK's scoring calls, in this process and over a socket."""

import math
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from tests.support import (
    ENGLISH,
    GERMAN,
    ITALIAN,
    LABELS,
    LEARNING,
    MEANINGS,
    METHODS,
    MODEL_FREE,
    NEED_A_MODEL,
    SPANISH,
    VOCABULARIES,
    WITH_PROBABILITIES,
    in_input_order,
    links,
)
from wordkin.client import Client, DeadlineExceeded, InvalidInput, ModelNotFound
from wordkin.client.calls import scoring


def test_a_pair_is_explained(kin):
    result = kin.score_pair("kat", "hat", method="aline")
    assert (result.source, result.target, result.probability) == ("kat", "hat", None)
    assert result.evidence == {"phonetic": result.score} == {"phonetic": pytest.approx(55 / 85)}
    assert links(result) == "k:h a:a t:t"
    assert [85 * link.score for link in result.alignment] == pytest.approx([5, 15, 35])
    assert "method:aline" in result.signature


def test_the_default_method_tells_a_cognate(kin):
    assert kin.score_pair("hand", "Hand").probability > 0.5 > kin.score_pair("tree", "Baum").probability


@pytest.mark.parametrize("method", MODEL_FREE)
def test_a_pair_does_not_depend_on_its_batch(kin, method):
    sources, targets = [*ENGLISH[:5], ["ts", "a"], "tsa"], [*GERMAN[:5], "tsa", ["ts", "a"]]
    alone = [kin.score_pair(x, y, method=method) for x, y in zip(sources, targets, strict=True)]
    assert [pair[:4] for pair in kin.score_pairs(sources, targets, method=method)] == [
        (one.source, one.target, one.score, one.probability) for one in alone
    ]
    assert all(sum(one.evidence.values()) == pytest.approx(one.score) for one in alone)


@pytest.mark.parametrize("method", MODEL_FREE)
def test_an_empty_batch(kin, method):
    assert list(kin.score_pairs([], [], method=method)) == []


@pytest.mark.parametrize("method", WITH_PROBABILITIES)
def test_the_prior_shifts_the_odds_and_not_the_score(kin, method):
    even, rare = (kin.score_pair("night", "Nacht", method=method, prior=prior) for prior in (0.5, 0.1))
    assert (rare.score, rare.prior) == (even.score, 0.1)
    odds = [one.probability / (1 - one.probability) for one in (even, rare)]
    assert odds[0] == pytest.approx(9 * odds[1])


def test_large_batches_are_split_and_keep_the_callers_indices(kin, monkeypatch):
    whole, shares = kin.score_pairs([*ENGLISH, "a☃"], [*GERMAN, "a☃"], method="aline"), []
    monkeypatch.setattr(scoring, "BATCH", 25)
    split = kin.score_pairs(
        whole.sources, whole.targets, method="aline", progress=lambda _, share: shares.append(share)
    )
    assert (list(split), split.unknown_symbols) == (list(whole), {"☃": 2})
    assert shares == [25 / 61, 50 / 61, 1]
    for bad in ("", None):
        with pytest.raises(InvalidInput, match=r"targets\[60\]"):
            kin.score_pairs(whole.sources, [*GERMAN, bad], method="aline")


@pytest.mark.parametrize("method", METHODS)
def test_a_word_list_is_ranked_best_first(kin, method):
    ranking = kin.rank_word_list(ENGLISH, GERMAN, MEANINGS, method=method, explain=True)
    order, scores = ranking.source_indices.tolist(), in_input_order(ranking)
    assert order == ranking.target_indices.tolist() == sorted(range(60), key=lambda at: -scores[at])
    assert sum(LABELS[at] for at in order[:20]) >= 19
    assert [sum(one.evidence.values()) for one in ranking.explanations] == pytest.approx(ranking.scores)
    assert (ranking.probabilities is not None) == (method in WITH_PROBABILITIES)
    assert bool(ranking.correspondences) == (method in LEARNING)
    assert (
        list(kin.rank_word_list(ENGLISH, GERMAN, MEANINGS, method=method, explain=True, top=5)) == ranking[:5]
    )


@pytest.mark.parametrize("method", METHODS)
def test_vocabularies_are_ranked_best_first(kin, method):
    data = (ENGLISH, GERMAN, MEANINGS, MEANINGS)
    ranking = kin.rank_vocabulary(*data, method=method)
    assert len(ranking) == 1000
    assert (np.diff(ranking.scores) <= 0).all()
    best = kin.rank_vocabulary(*data, method=method, per_source=1, explain=True)
    assert sorted(best.source_indices) == list(range(60))
    assert sum(LABELS[pair.source_index] for pair in best if pair.source_index == pair.target_index) >= 15
    assert [sum(one.evidence.values()) for one in best.explanations] == pytest.approx(best.scores)


@pytest.mark.parametrize("method", WITH_PROBABILITIES)
@pytest.mark.parametrize(
    ("call", "data"), [("rank_word_list", (ENGLISH, GERMAN)), ("rank_vocabulary", VOCABULARIES)]
)
def test_thresholds(kin, method, call, data):
    whole = getattr(kin, call)(*data, method=method)
    least = whole[len(whole) // 2].probability
    likely = [pair for pair in whole if pair.probability >= least]
    assert 0 < len(likely) < len(whole)
    assert list(getattr(kin, call)(*data, method=method, min_probability=least)) == likely
    assert list(getattr(kin, call)(*data, method=method, min_score=likely[-1].score)) == likely
    assert list(getattr(kin, call)(*data, method=method, min_score=math.inf)) == []


def test_a_threshold_alone_says_when_it_is_cut_short(kin):
    assert "set top" in kin.rank_vocabulary(ENGLISH, GERMAN, method="edit", min_score=0).warnings[0]


def test_labels_are_taken_as_given(kin):
    ranking = kin.rank_word_list(ENGLISH, GERMAN, labels=LABELS, method="kondrak")
    assert ranking.probabilities.tolist() == [LABELS[at] for at in ranking.source_indices]
    assert ranking.cognate_share == pytest.approx(sum(LABELS) / 60)


def test_a_long_ranking_arrives_whole_with_progress(kin):
    shares = []
    ranking = kin.rank_vocabulary(
        ENGLISH * 80, GERMAN, top=10**6, method="edit", progress=lambda _, share: shares.append(share)
    )
    assert len(np.unique(ranking.source_indices * 60 + ranking.target_indices)) == len(ranking) == 4800 * 60
    assert shares[-1] == 1


@pytest.mark.parametrize("method", METHODS)
def test_a_socket_and_any_number_of_threads_give_the_same_answer(address, method):
    def answer(kin):
        ranking = kin.rank_vocabulary(*VOCABULARIES, method=method, explain=True, top=30)
        return list(ranking), ranking.signature, ranking.correspondences, ranking.prior

    with Client(address) as remote:
        assert answer(remote) == answer(Client.local(threads=1)) == answer(Client.local(threads=2))


@pytest.mark.parametrize(
    "kind",
    [
        tuple,
        iter,
        np.array,
        lambda x: np.array(x, object),
        pd.Index,
        pd.Categorical,
        lambda x: pd.Series(x, range(len(x), 0, -1)),
        lambda x: pd.Series(x, dtype="string"),
    ],
)
def test_any_sequence_of_strings(kin, kind):
    expected = kin.rank_word_list(ENGLISH, GERMAN, MEANINGS, method="kondrak")
    assert list(kin.rank_word_list(*map(kind, (ENGLISH, GERMAN, MEANINGS)), method="kondrak")) == list(
        expected
    )


def test_numpy_and_pandas_values(kin):
    glosses, labels = pd.Series(["dog", None]), pd.Series([True, None], dtype="boolean")
    ranking = kin.rank_vocabulary(
        ["a", "a"], ["a", "a"], glosses, glosses, method="kondrak", top=np.int64(4), explain=True
    )
    assert [one.relation for one in ranking.explanations] == ["gloss identity", "", "", ""]
    assert kin.rank_word_list(["a", "a"], ["a", "t"], labels=labels, method="kondrak").probabilities[0] == 1
    assert kin.score_pair(np.array(["t", "a"]), np.str_("ta"), method="edit").score == 1
    assert kin.score_pair(iter("ta"), "ta", method="edit").score == 1


def test_a_result_becomes_a_data_frame(kin):
    frame = kin.rank_vocabulary(SPANISH, ITALIAN, method="kondrak", top=3).to_pandas()
    assert list(frame) == ["source", "target", "score", "probability", "source_index", "target_index"]
    assert frame.source.tolist() == [SPANISH[at] for at in frame.source_index]
    assert kin.score_pair("a", "a", method="edit").to_pandas().score.tolist() == [1]


PAIR, LIST = ("a", "a"), (["a", "b"], ["a", "b"])


@pytest.mark.parametrize(
    ("call", "arguments", "options", "field", "index"),
    [
        ("score_pair", ("a", ""), {}, "target", None),
        ("score_pair", (None, "a"), {}, "source", None),
        ("score_pair", (b"a", "a"), {}, "source", None),
        ("score_pair", ("a\ud800", "a"), {}, "source", None),
        ("score_pair", PAIR, {"method": "best"}, "method", None),
        ("score_pair", PAIR, {"prior": 1}, "prior", None),
        ("score_pair", PAIR, {"prior": math.nan}, "prior", None),
        ("score_pair", PAIR, {"prior": "half"}, "prior", None),
        ("score_pair", PAIR, {"method": "edit", "aline": "tuned"}, "aline", None),
        ("score_pair", PAIR, {"evidence": ["luck"]}, "evidence", None),
        ("score_pair", PAIR, {"evidence": ["meaning"]}, "evidence", None),
        ("score_pair", PAIR, {"weights": {"phonetic": -1}}, "weights", None),
        ("score_pair", PAIR, {"model": "../x"}, "model", None),
        *[("score_pair", PAIR, {"method": method}, "model", None) for method in NEED_A_MODEL],
        *[("rank_vocabulary", LIST, {"method": method}, "model", None) for method in NEED_A_MODEL],
        ("score_pairs", ("ab", "ab"), {}, "sources", None),
        ("score_pairs", (["a"], ["a", "b"]), {}, "targets", None),
        ("score_pairs", (["a", math.nan], ["a", "b"]), {}, "sources", 1),
        ("score_pairs", (["a", "b\ud800"], ["a", "b"]), {}, "sources", 1),
        ("score_pairs", ([["a"], "b", []], ["a", "b", "c"]), {}, "sources", 2),
        ("score_pairs", (pd.DataFrame({"word": ["a"]}), ["a"]), {}, "sources", None),
        ("score_pairs", (np.array("ab"), ["a", "b"]), {}, "sources", None),
        ("rank_word_list", ([], []), {}, "sources", None),
        ("rank_word_list", (["a"], ["a", "b"]), {}, "targets", None),
        ("rank_word_list", (*LIST, ["one"]), {}, "meanings", None),
        ("rank_word_list", LIST, {"labels": [True, "yes"]}, "labels", 1),
        ("rank_word_list", LIST, {"labels": [True]}, "labels", None),
        ("rank_word_list", LIST, {"top": 0}, "top", None),
        ("rank_word_list", LIST, {"top": -1}, "top", None),
        ("rank_word_list", LIST, {"min_score": math.nan}, "min_score", None),
        ("rank_word_list", LIST, {"min_probability": 2}, "min_probability", None),
        ("rank_word_list", LIST, {"method": "edit", "min_probability": 0.5}, "min_probability", None),
        ("rank_vocabulary", (["a"], []), {}, "targets", None),
        ("rank_vocabulary", (["a"], ["a", ""]), {}, "targets", 1),
        ("rank_vocabulary", (*LIST, ["one", "two"]), {}, "target_glosses", None),
        ("rank_vocabulary", (*LIST, ["a", "b" * 20_001], ["a", "b"]), {}, "source_glosses", 1),
        ("rank_vocabulary", LIST, {"top": 1, "per_source": 1}, "per_source", None),
        ("rank_vocabulary", LIST, {"min_score": 0, "min_probability": 0}, "min_probability", None),
    ],
)
def test_an_error_names_the_field_and_the_index(kin, call, arguments, options, field, index):
    with pytest.raises(InvalidInput, match=field) as caught:
        getattr(kin, call)(*arguments, **{"method": "kondrak"} | options)
    assert (caught.value.field, caught.value.index) == (field, index)


def test_a_misspelled_option(kin):
    with pytest.raises(TypeError, match="methd"):
        kin.score_pair("a", "a", methd="edit")


@pytest.mark.parametrize("model", ["absent", "sha256:" + "0" * 64])
def test_an_unknown_model(kin, model):
    with pytest.raises(ModelNotFound):
        kin.rank_vocabulary(*LIST, model=model)


def test_threads_must_be_positive():
    with pytest.raises(InvalidInput, match="threads"):
        Client.local(threads=-1)


def test_a_call_past_its_deadline():
    with pytest.raises(DeadlineExceeded):
        Client.local(timeout=1e-9).rank_vocabulary(ENGLISH, GERMAN, method="edit")


def test_clients_results_and_errors_can_be_pickled(kin):
    with pickle.loads(pickle.dumps(kin)) as copy:
        result = copy.score_pairs(*LIST, method="edit")
    assert pickle.loads(pickle.dumps(result)).scores.tolist() == [1, 1]
    with pytest.raises(InvalidInput) as caught:
        kin.score_pairs(["a", ""], ["a", "a"], method="edit")
    assert pickle.loads(pickle.dumps(caught.value)).index == 1


def test_a_remote_client_loads_neither_numba_nor_scipy(address):
    code = (
        "import sys, wordkin.client.files; from wordkin.client import Client;"
        f"Client({address!r}).score_pair('a', 'a', method='edit');"
        "print(sorted({'numba', 'scipy', 'pandas', 'wordkin.core'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_data_frame_has_the_evidence_of_explain(engine):
    ranking = engine.rank_vocabulary(*VOCABULARIES, method="kondrak", top=5, explain=True)
    frame = ranking.to_pandas()
    assert (frame.by_phonetic + frame.by_correspondences + frame.by_meaning).tolist() == pytest.approx(
        ranking.scores
    )
    assert frame.alignment[0] == links(ranking.explanations[0])
    assert frame.relation[0] == "gloss identity"


def test_the_signature_has_the_prior(engine):
    lines = [" ".join(ENGLISH[:9])], [" ".join(GERMAN[:9])]
    for ask, given in ((engine.align_sentences, lines), (engine.score_pair, ("night", "Nacht"))):
        assert len({ask(*given, prior=prior).signature for prior in (None, 0.1, 0.9)}) == 3
