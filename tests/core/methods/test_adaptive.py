"""The default method, on invented languages whose cognates and sound laws are known."""

import random

import numpy as np
import pytest

from tests.support import (
    ENGLISH,
    GERMAN,
    LABELS,
    MEANINGS,
    NOTATIONS,
    VOCABULARIES,
    in_input_order,
    links,
    rules,
)
from wordkin.client import Client
from wordkin.core.methods import sides
from wordkin.core.methods.adaptive import candidates
from wordkin.core.search import tiles


def invent(count, seed):
    chance, onsets = random.Random(seed), [*"ptkmnslrwbd", "sk"]
    words = (
        "".join(chance.choice(onsets) + chance.choice("aeiou") for _ in range(3)) for _ in range(2 * count)
    )
    return list(dict.fromkeys(words))[:count]


def descend(word):
    """Two laws that no likeness of sounds would suggest."""
    return word.replace("sk", "x").replace("m", "g")


def languages(count, cognates):
    """Translations, of which the first `cognates` are cognate."""
    sources = invent(count, 0)
    return sources, list(map(descend, sources[:cognates] + invent(count - cognates, 1)))


SOURCES, TARGETS = languages(200, 120)


def test_a_regular_correspondence_is_learned(engine):
    model = engine.induce_correspondences(SOURCES, TARGETS)
    assert {"m:g", "sk:x", "t:t"} <= set(rules(model))
    assert "m:m" not in rules(model)
    regular, irregular = (engine.score_pair("mamil", word, model=model) for word in ("gagil", "nanil"))
    assert regular.score > irregular.score
    assert engine.score_pair("mamil", "gagil").score < engine.score_pair("mamil", "nanil").score
    assert regular.evidence["correspondences"] > 0
    assert links(regular) == "m:g a:a m:g i:i l:l"


def test_a_list_yields_its_cognates_and_their_share(engine):
    ranking = engine.rank_word_list(SOURCES, TARGETS)
    assert (ranking.source_indices[:120] < 120).sum() >= 118
    assert ranking.cognate_share == pytest.approx(0.6, abs=0.05)


def test_unrelated_languages_teach_no_cognates(engine):
    assert (engine.rank_word_list(*languages(200, 0)).probabilities > 0.5).mean() <= 0.02


def test_a_pair_does_not_vouch_for_itself(engine):
    sources, targets, labels = [*SOURCES, "ʕøʕøʕ"], [*TARGETS, "fyfyf"], [None] * 200 + [True]
    first = engine.rank_word_list(sources, targets, labels=labels, explain=True)[0]
    model = engine.induce_correspondences(sources, targets, labels=labels)
    assert first.source_index == 200
    assert (
        first.score - first.explanation.evidence["label"] < engine.score_pair(*first[:2], model=model).score
    )


def test_labels_are_taken_as_given(engine):
    labels = [False, *[None] * 198, True]
    ranking = engine.rank_word_list(SOURCES, TARGETS, labels=labels)
    assert [(pair.source_index, pair.probability) for pair in (ranking[0], ranking[-1])] == [(199, 1), (0, 0)]


def test_pairs_marked_unrelated_teach_nothing(engine):
    labels = [at < 120 and "m" not in word for at, word in enumerate(SOURCES)]
    found = rules(engine.induce_correspondences(SOURCES, TARGETS, labels=labels))
    assert "t:t" in found
    assert "m:g" not in found


@pytest.mark.parametrize("label", [False, True])
def test_a_list_with_one_label_throughout(engine, label):
    ranking = engine.rank_word_list(ENGLISH, GERMAN, MEANINGS, labels=[label] * 60, explain=True)
    assert ranking.probabilities.tolist() == [label] * 60
    assert np.isfinite(ranking.scores).all()


def test_too_few_pairs_are_scored_by_the_prior_with_a_warning(engine):
    ranking = engine.rank_word_list(ENGLISH[:9], GERMAN[:9])
    assert in_input_order(ranking) == engine.score_pairs(ENGLISH[:9], GERMAN[:9]).scores.tolist()
    assert "at least 10" in ranking.warnings[0]


@pytest.mark.parametrize(
    ("call", "data", "options", "kinds"),
    [
        ("rank_word_list", (ENGLISH, GERMAN), {}, ""),
        ("rank_word_list", (ENGLISH, GERMAN, MEANINGS), {}, "meaning"),
        ("rank_word_list", (ENGLISH, GERMAN), {"labels": LABELS}, "label"),
        ("rank_vocabulary", VOCABULARIES[:2], {}, "rivals"),
        ("rank_vocabulary", VOCABULARIES, {}, "meaning rivals"),
    ],
)
def test_the_evidence_adds_up_to_the_score(engine, call, data, options, kinds):
    ranking = getattr(engine, call)(*data, explain=True, top=60, **options)
    assert len(ranking) == 60
    for pair in ranking:
        evidence, alignment, _ = pair.explanation
        assert set(evidence) == {"phonetic", "correspondences", *kinds.split()}
        assert sum(evidence.values()) == pytest.approx(pair.score, abs=1e-4)
        assert "".join(link.source for link in alignment) == pair.source.replace(" ", "")


def test_a_stable_meaning_raises_a_pair(engine):
    ranking = engine.rank_word_list(["tu"] * 3, ["du"] * 3, ["dirty", "modem", "two"], explain=True)
    assert ranking.source_indices.tolist() == [2, 1, 0]
    assert ranking.explanations[1].evidence["meaning"] == 0


@pytest.mark.parametrize("notation", NOTATIONS)
def test_the_longest_words_have_finite_scores(engine, notation):
    words = ["a" * 256, "k" * 256, "pati" * 64, "a", "☃" * 256]
    sources, targets = zip(*((x, y) for x in words for y in words), strict=True)
    for result in (
        engine.score_pairs(sources, targets, notation=notation),
        engine.rank_word_list(sources, targets, notation=notation, explain=True),
        engine.rank_vocabulary(words * 2, words * 2, notation=notation, explain=True),
    ):
        assert np.isfinite([result.scores, result.probabilities]).all()
        assert np.isfinite([link.score for one in result.explanations for link in one.alignment]).all()
        scores = {pair[:2]: pair.score for pair in result}
        assert scores[words[2], words[2]] > scores[words[0], words[1]]


@pytest.mark.parametrize("parts", [6, 16, 36])
def test_length_alone_makes_no_cognate(engine, parts):
    first, second = ("".join(invent(parts, seed)) for seed in (2, 3))
    assert engine.score_pair(first, second).probability < 0.1
    assert engine.score_pair(first, first).probability > 0.9


@pytest.mark.parametrize("notation", ["spelling", "symbols"])
def test_a_large_alphabet(engine, notation):
    sources = ["".join(chr(0x4E00 + 3 * word + at) for at in range(3)) for word in range(600)]
    targets = sources[:300] + sources[:299:-1]
    ranking = engine.rank_word_list(sources, targets, notation=notation)
    assert np.isfinite(ranking.scores).all()
    assert (ranking.source_indices[:300] < 300).sum() >= 295
    best = engine.rank_vocabulary(sources, targets, notation=notation, per_source=1)
    assert np.isfinite(best.scores).all()
    assert sum(pair.source == pair.target for pair in best) >= 590


def test_a_model_scores_a_pair_alike_in_any_batch(engine):
    model = engine.induce_correspondences(SOURCES, TARGETS)
    sources, targets = [*SOURCES[110:130], *ENGLISH[:10]], [*TARGETS[110:130], *GERMAN[:10]]
    alone = [engine.score_pair(x, y, model=model).score for x, y in zip(sources, targets, strict=True)]
    assert engine.score_pairs(sources, targets, model=model).scores == pytest.approx(alone, abs=1e-9)


def test_threads_and_the_size_of_runs_change_nothing(monkeypatch):
    def answers(threads):
        kin = Client.local(threads=threads)
        return list(kin.rank_word_list(SOURCES, TARGETS)), list(kin.rank_vocabulary(SOURCES, TARGETS))

    monkeypatch.setattr(candidates, "EXHAUSTIVE_PAIRS", 0)
    expected = answers(1)
    monkeypatch.setattr(sides, "RUN_CELLS", 4000)
    monkeypatch.setattr(tiles, "TILE_CELLS", 10_000)
    assert answers(1) == answers(3) == expected


def test_bare_vocabularies_teach_their_correspondences(engine):
    assert {"m:g", "sk:x"} <= set(rules(engine.induce_from_vocabularies(SOURCES, TARGETS[::-1])))
    best = engine.rank_vocabulary(SOURCES, TARGETS[::-1], per_source=1)
    assert sum(pair.target == descend(pair.source) for pair in best if pair.source_index < 120) >= 117


def test_glosses_choose_between_homonyms(engine):
    glosses = ["small dog", "a hound", "", "thunder"]
    ranking = engine.rank_vocabulary(["kuta"], ["kuda"] * 4, ["dog"], glosses, explain=True)
    meaning = {pair.target_index: pair.explanation.evidence["meaning"] for pair in ranking}
    assert ranking[0].target_index == 0
    assert meaning[0] > meaning[1] > meaning[3]
    assert meaning[2] == 0


def test_a_better_rival_lowers_a_pair(engine):
    alone, rivalled = (
        next(pair for pair in engine.rank_vocabulary(["kutani"], ["kudan", other]) if pair.target == "kudan")
        for other in ("wemoso", "kutani")
    )
    assert rivalled.score < alone.score


@pytest.mark.parametrize("glossed", [False, True])
def test_candidates_hold_the_best_of_all_pairs(engine, monkeypatch, glossed):
    data = [*languages(400, 250), *[[f"thing{at}" for at in range(400)]] * 2 * glossed]
    model = engine.induce_from_vocabularies(*data)

    def best(exhaustive):
        monkeypatch.setattr(candidates, "EXHAUSTIVE_PAIRS", exhaustive)
        return [
            {pair[4:6] for pair in engine.rank_vocabulary(*data, model=model, **selection)}
            for selection in ({"top": 300}, {"per_source": 1, "min_probability": 0.5})
        ]

    for found, wanted in zip(best(0), best(10**9), strict=True):
        assert len(found & wanted) >= 0.98 * len(wanted) > 200


@pytest.mark.parametrize("call", ["induce_correspondences", "induce_from_vocabularies"])
def test_a_model_holds_no_words(engine, call):
    glosses = [[f"secret{at}" for at in range(200)]] * (1 if call == "induce_correspondences" else 2)
    content = engine.export_model(getattr(engine, call)(SOURCES, TARGETS, *glosses)).decode()
    assert '"adaptive"' in content
    assert [word for word in (*SOURCES, *TARGETS, "secret") if word in content.replace(" ", "")] == []


@pytest.mark.parametrize("other", ["1985", "?", "abcd", "B1984"])
def test_a_number_matches_only_itself(engine, other):
    same, *different = engine.score_pairs(["1984", "1984", other], ["1984", other, "1984"]).probabilities
    assert max(different) < 0.01 < 0.99 < same


def test_different_unknown_symbols_speak_against_a_pair(engine):
    same, different, none = engine.score_pairs(["lu☃o", "lu☃o", "luo"], ["lu☃o", "lu☂o", "luo"]).scores
    assert different < min(same, none)


def test_a_lost_sound_is_a_correspondence_of_its_own(engine):
    words = ["h" + word[1:] if at % 2 else word[:2] + "h" + word[3:] for at, word in enumerate(invent(40, 4))]
    words = [word for word in words if "k" not in word]
    for lost, pairs in (
        ("h:", (words, [w.replace("h", "") for w in words])),
        (":h", ([w.replace("h", "") for w in words], words)),
    ):
        found = rules(engine.induce_correspondences(*pairs))
        assert [rule for rule in found if "h" in rule] == [lost]


def test_a_sound_is_learned_with_its_context(engine):
    """k becomes s before front vowels and stays elsewhere, and g becomes k."""

    def palatalise(word):
        return word.replace("ki", "si").replace("ke", "se").replace("g", "k")

    words = [
        start + rest
        for start, rest in zip(
            ["ka", "ke", "ki", "ko", "ku", "gi", "ge", "sa"] * 50, invent(400, 5), strict=True
        )
    ]
    model = engine.induce_from_vocabularies(words, list(map(palatalise, words)))
    best = engine.rank_vocabulary(
        ["kilomata", "kalomiti"], ["kilomata", "silomata", "kalomiti", "salomiti"], model=model, per_source=1
    )
    assert {pair[:2] for pair in best} == {("kilomata", "silomata"), ("kalomiti", "kalomiti")}


@pytest.mark.parametrize("count", [3, 10, 30, 300])
def test_unrelated_vocabularies_give_few_likely_matches(engine, count):
    targets, sources = invent(2000, 6), invent(400, 7)
    sources = [word[::-1] + "n" for word in sources]
    runs = [sources[start : start + count] for start in range(0, min(10 * count, 300), count)]
    found = np.concatenate([engine.rank_vocabulary(run, targets, per_source=1).probabilities for run in runs])
    assert (found > 0.5).mean() <= 0.05


@pytest.mark.parametrize("cognates", [100, 200])
def test_the_prior_follows_the_share_of_words_with_a_partner(engine, cognates):
    sources, targets = (
        [first + second[:3] for first, second in zip(invent(200, seed), invent(200, seed + 2), strict=True)]
        for seed in range(2)
    )
    targets = list(map(descend, sources[:cognates] + targets[cognates:]))
    ranking = engine.rank_vocabulary(sources, targets, per_source=1)
    assert ranking.prior * 200 == pytest.approx(cognates / 200, abs=0.1)
    assert ranking.probabilities.sum() == pytest.approx(cognates, abs=20)


@pytest.mark.parametrize("glossed", [False, True])
def test_the_order_of_the_rows_changes_nothing(engine, glossed):
    sides = [
        [(word, ENGLISH[len(word) * at % 60]) for at, word in enumerate(side)] for side in languages(400, 150)
    ]

    def ranked(seed):
        (sources, source_glosses), (targets, target_glosses) = (
            zip(*random.Random(seed).sample(side, 400), strict=True) for side in sides
        )
        glosses = (source_glosses, target_glosses) if glossed else ()
        return {pair[:4] for pair in engine.rank_vocabulary(sources, targets, *glosses, per_source=2)}

    assert ranked(0) == ranked(1)


def test_alike_short_words_make_no_cognates_of_a_shuffled_list(engine):
    chance = random.Random(0)
    sources, targets = (
        ["".join(map(chance.choice, ("stkh", "aei", "ntl"))) for _ in range(200)] for _ in range(2)
    )
    assert engine.rank_word_list(sources, targets).cognate_share < 0.05


def test_glosses_can_be_close_without_a_shared_word(engine):
    glosses = ["firewood", "elbow"]
    ranking = engine.rank_vocabulary(["kuta"], ["kuda"] * 2, ["fire"], glosses, explain=True)
    meaning = {glosses[pair.target_index]: pair.explanation.evidence["meaning"] for pair in ranking}
    assert meaning["firewood"] > meaning["elbow"] + 1
