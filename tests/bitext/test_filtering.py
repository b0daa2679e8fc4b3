import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import cleaning, corpora, synthetic
from benchmarks.operations.generation import seal
from wordkin.client import Client, InvalidInput
from wordkin.client.calls import corpora as calls
from wordkin.core.bitext.quality import filtering

CLEAN = synthetic.corpus(900)
FOREIGN = str.maketrans("aeioubdfgklmnprstv", "yuaeihjqwxzcbdfgkl")


def with_noise(sources, targets):
    """Every fifth pair is spoiled, in turn in each way. Gives the targets, and the problem of each."""
    noisy, problems = list(targets), [""] * len(targets)
    for at in range(0, len(targets), 5):
        words = targets[at].split()
        alike = min(CLEAN.target[800:], key=lambda line: abs(len(line) - len(targets[at])))
        ways = {
            "unrelated": alike,
            "copy": sources[at],
            "language": targets[at].translate(FOREIGN),
            "partial": " ".join(words[: len(words) // 3]) + ".",
            "empty": " ",
        }
        problems[at], noisy[at] = list(ways.items())[at // 5 % len(ways)]
    return noisy, problems


SOURCES = CLEAN.source[:800]
TARGETS, PROBLEMS = with_noise(SOURCES, CLEAN.target[:800])


@pytest.fixture
def model(kin):
    return kin.score_sentences(SOURCES[:600], TARGETS[:600], save_as="made-up").model


def test_each_kind_of_noise_is_named(kin):
    scores = kin.score_sentences(SOURCES, iter(TARGETS))
    right = Counter(
        problem for problem, found in zip(PROBLEMS, scores.problems, strict=True) if problem == found
    )
    assert all(right[problem] > 0.75 * count for problem, count in Counter(PROBLEMS).items()), right
    assert right[""] > 0.98 * PROBLEMS.count("")
    assert [not problem for problem in scores.problems] == (scores.probabilities >= 0.5).tolist()
    assert scores.to_pandas().shape == (800, 2)


@pytest.mark.parametrize("times", [1, 50])
def test_a_pair_cannot_vouch_for_itself(engine, times):
    source, target = (
        CLEAN.source[850],
        min(CLEAN.target[851:], key=lambda line: abs(len(line) - len(CLEAN.target[850]))),
    )
    scores = engine.score_sentences(SOURCES + [source] * times, CLEAN.target[:800] + [target] * times)
    assert set(scores.problems[800:]) == {"unrelated"}


def test_a_corpus_that_is_wholly_misaligned(engine):
    assert engine.score_sentences(SOURCES, CLEAN.target[1:801]).probabilities.mean() < 0.1


def test_neither_the_order_nor_the_threads_change_anything(models):
    order = random.Random(0).sample(range(800), 800)
    first = Client.local(models, threads=1).score_sentences(SOURCES, TARGETS, save_as="first")
    shuffled = ([side[at] for at in order] for side in (SOURCES, TARGETS))
    second = Client.local(models, threads=3).score_sentences(*shuffled, save_as="second")
    assert second.probabilities == pytest.approx(first.probabilities[order], abs=1e-9)


def test_with_a_model_a_pair_is_scored_on_its_own(kin, model, monkeypatch):
    together = kin.score_sentences(SOURCES[600:], TARGETS[600:], model=model)
    assert np.mean(np.array(together.problems) == PROBLEMS[600:]) > 0.93
    for at in range(0, 50, 5):
        alone = kin.score_sentences([SOURCES[600 + at]], [TARGETS[600 + at]], model="made-up")
        assert (alone.probabilities[0], alone.problems[0]) == (
            together.probabilities[at],
            together.problems[at],
        )
    monkeypatch.setattr(calls, "LINES_IN_A_CALL", 70)
    streamed = kin.score_sentences(iter(SOURCES[600:]), iter(TARGETS[600:]), model=model)
    assert streamed.probabilities.tolist() == together.probabilities.tolist()


def test_an_executor_gives_the_same(kin, model, models, monkeypatch):
    monkeypatch.setattr(filtering, "_PAIRS_IN_A_JOB", 300)
    with ThreadPoolExecutor(2) as executor:
        spread = Client.local(models, executor=executor).score_sentences(SOURCES, TARGETS, model="made-up")
    assert (
        spread.probabilities.tolist()
        == kin.score_sentences(SOURCES, TARGETS, model=model).probabilities.tolist()
    )


def test_a_model_survives_its_file_and_a_forged_one_is_refused(kin, model):
    content = kin.export_model(model)
    assert kin.import_model(content, save_as="again").digest == model.digest
    assert max(CLEAN.source[1].lower().split(), key=len).encode() not in content
    forged = json.loads(content)["model"]
    forged["sentences"]["links"]["source"] = {"text": "", "counts": ""}
    with pytest.raises(InvalidInput, match="numbers is not valid"):
        kin.import_model(seal(forged))


def test_the_aligner_takes_the_model(kin, model):
    # Only what the model has learned can tell that these are no translations.
    source, target = CLEAN.source[810:813], CLEAN.target[810:813]
    alike = [min(CLEAN.target[820:], key=lambda line: abs(len(line) - len(own))) for own in target]
    assert kin.align_sentences(source, target, model=model).probabilities.min() > 0.9
    assert kin.align_sentences(source, alike, model=model).translation_probability < 0.1


def test_the_prior(kin, model):
    low, high = (kin.score_sentences(["Ba"], ["Ko"], model=model, prior=prior) for prior in (0.01, 0.99))
    odds = [chance / (1 - chance) for chance in (low.probabilities[0], high.probabilities[0])]
    assert odds[1] / odds[0] == pytest.approx(99**2, rel=0.01)


def test_bad_lines_are_named_and_stop_nothing(kin):
    sources = ["a\ufffd b", "a\0", "a\udc80", "word " * 2001, None, "1.2", *SOURCES[:20]]
    scores = kin.score_sentences(sources, ["ko"] * 6 + CLEAN.target[:20])
    assert scores.problems[:6] == ["broken"] * 3 + ["long", "empty", "empty"]
    assert not scores.probabilities[:6].any()
    assert "could teach" in scores.warnings[0]


def test_no_lines(kin):
    assert kin.score_sentences([], []).problems == []


def test_bad_calls(kin, model):
    with pytest.raises(InvalidInput, match="has 1 lines where 2 are needed"):
        kin.score_sentences(["a", "b"], ["c"])
    with pytest.raises(InvalidInput, match="nothing new to save"):
        kin.score_sentences(["a"], ["c"], model=model, save_as="other")
    with pytest.raises(InvalidInput, match="no model to save"):
        kin.score_sentences(["a"], ["a"], save_as="other")
    with pytest.raises(InvalidInput, match="knows no sentences"):
        kin.score_sentences(["a"], ["c"], model=kin.extract_lexicon(*CLEAN[:2], save_as="sounds").model)


@given(st.lists(st.tuples(st.text(max_size=20), st.text(max_size=20)), max_size=8), st.booleans())
def test_any_text_is_scored(engine, rows, tokenized):
    scores = engine.score_sentences([x for x, _ in rows], [y for _, y in rows], tokenized=tokenized)
    assert len(scores) == len(rows)
    assert ((scores.probabilities >= 0) & (scores.probabilities <= 1)).all()


@pytest.mark.parametrize("name", ["eng-tha", "eng-ukr", "zho-jpn"])
def test_real_text(engine, gold, name):
    sources, targets, kinds = corpora.noisy(gold / f"noisy/test/{name}.tsv")
    assert (
        cleaning.area(engine.score_sentences(sources, targets).probabilities, np.array(kinds) == "good")
        > 0.97
    )
