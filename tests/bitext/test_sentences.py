import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import synthetic
from tests.bitext.texts import BEADS, ENGLISH, SPANISH
from wordkin.client import Client, InvalidInput, LimitExceeded
from wordkin.v1 import limits

PAIR = [(1, 1)]
LINES = st.lists(st.text(max_size=20) | st.sampled_from([*ENGLISH, *SPANISH, "", "1", "北京"]), max_size=8)


def aligned(kin, source, target, **options):
    """The beads, which must hold every line once and in order."""
    result = kin.align_sentences(source, target, **options)
    assert [line for bead in result for line in bead.source] == list(range(len(source)))
    assert [line for bead in result for line in bead.target] == list(range(len(target)))
    assert all((bead.source or bead.target) and 0 <= bead.probability <= 1 for bead in result)
    assert np.isfinite(result.evidence).all()
    assert 0 <= result.translation_probability <= 1
    return [bead[:2] for bead in result]


def share_found(kin, text, **options):
    found = aligned(kin, text.source, text.target, **options)
    paired = [bead for bead in text.beads if all(bead)]
    return sum(bead in found for bead in paired) / len(paired)


def test_a_short_story(kin):
    assert aligned(kin, ENGLISH, SPANISH) == BEADS


def test_merges_and_omissions(kin):
    assert share_found(kin, synthetic.documents(400)) > 0.95


@pytest.mark.parametrize("shape", [(1, 4), (4, 1), (3, 2), (2, 3)])
def test_large_merges(kin, shape):
    text = synthetic.text(PAIR * 40 + [shape] + PAIR * 40)
    assert aligned(kin, text.source, text.target) == text.beads


@pytest.mark.parametrize(
    "shapes",
    [
        PAIR * 100 + [(1, 0)] * 60 + PAIR * 100,
        PAIR * 200 + [(0, 1)] * 1100 + PAIR * 200,
        [(0, 1)] * 50 + PAIR * 150,
        [(1, 0)] * 80 + PAIR * 200 + [(0, 1)] * 80,
    ],
    ids=["chapter", "long chapter", "preface", "preface and appendix"],
)
def test_passages_on_one_side(kin, shapes):
    assert share_found(kin, synthetic.text(shapes)) > 0.95


@pytest.mark.parametrize(("lines", "missing", "cognates"), [(150, 80, 0), (400, 1200, 0.03)])
def test_a_missing_chapter_with_few_anchors(engine, lines, missing, cognates):
    text = synthetic.text(PAIR * lines + [(1, 0)] * missing + PAIR * lines, 1, cognates, numbers=0)
    assert share_found(engine, text) > 0.9


def test_blank_lines_stand_alone(kin):
    source, target = ["", ENGLISH[0], " \t", ENGLISH[1]], [SPANISH[0], SPANISH[1], "\u200b"]
    assert aligned(kin, source, target) == [([0], []), ([1], [0]), ([2], []), ([3], [1]), ([], [2])]


def test_a_blank_line_inside_a_merge_belongs_to_it(kin):
    assert ([6], [5, 6, 7]) in aligned(kin, ENGLISH, [*SPANISH[:6], "", *SPANISH[6:]])


@pytest.mark.parametrize(
    ("source", "target", "beads"),
    [([], [], []), ([], ["a", "b"], [([], [0]), ([], [1])]), (["a"], [""], [([0], []), ([], [0])])],
)
def test_empty_documents(kin, source, target, beads):
    assert aligned(kin, source, target) == beads
    result = kin.align_sentences(source, target)
    assert result.translation_probability == 0
    assert "no words" in result.warnings[0]


def test_one_line_each(kin):
    assert aligned(kin, ENGLISH[:1], SPANISH[:1]) == [([0], [0])]


def test_one_line_against_thousands(kin):
    many = synthetic.corpus(2000).target
    many[700] = SPANISH[7]
    assert any(x and 700 in y for x, y in aligned(kin, [ENGLISH[7]], many))
    assert any(y and 700 in x for x, y in aligned(kin, many, [ENGLISH[7]]))


def test_tokens_of_any_length(kin):
    more = ["x" * 200_000, "7" * 5000, "語" * 5000]
    assert aligned(kin, [*ENGLISH, *more], [*SPANISH, *more])[-3:] == [([n], [n]) for n in (9, 10, 11)]


def test_lines_as_long_as_chapters(kin):
    text = synthetic.corpus(1000)
    source, target = ([" ".join(side[n : n + 250]) for n in range(0, 1000, 250)] for side in text[:2])
    assert aligned(kin, source, target) == [([n], [n]) for n in range(4)]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (["Ramesh Kumar", "Kolkata hospital"], ["रमेश कुमार", "कोलकाता अस्पताल"]),
        (["in 1947", "in 2020"], ["सन्१९४७में", "सन्२०२०में"]),
        (["model A380", "model B747"], ["380型", "747型"]),
        (["他住在北京大学", "今天天气很好"], ["北京大学に住む", "今天天気が良い"]),
        (["ฉันชอบกาแฟ", "เขาไปโรงเรียน"], ["กาแฟร้อนมาก", "โรงเรียนปิดแล้ว"]),
    ],
    ids=["Hindi", "Hindi digits", "letters and digits", "Chinese", "Thai"],
)
def test_other_scripts_give_evidence(kin, source, target):
    evidence = kin.align_sentences(source, target, band=1).evidence.reshape(2, 2)
    assert evidence.diagonal().min() > max(evidence[0, 1], evidence[1, 0])


def test_own_tokens(kin):
    lists = [[line.split() for line in side] for side in (ENGLISH, SPANISH)]
    by_flag = kin.align_sentences(ENGLISH, SPANISH, tokenized=True)
    assert kin.align_sentences(*lists).beads == by_flag.beads
    assert kin.align_sentences(map(iter, lists[0]), map(iter, lists[1])).beads == by_flag.beads
    # Nothing is shared unless the engine may part letters from digits.
    source, target = ["a12", "b34"], ["c12", "d34"]
    assert not kin.align_sentences(source, target, tokenized=True, exact_only=True).evidence.any()
    assert kin.align_sentences(source, target, exact_only=True).evidence.min() > 0


def test_cognates_count_unless_only_exact_matches_do(kin):
    source, target = (
        ["president university", "accident concert"],
        ["президент университет", "акцидент концерт"],
    )
    assert kin.align_sentences(source, target).evidence.min() > 0
    exact = kin.align_sentences(source, target, exact_only=True)
    assert not exact.evidence.any()
    assert "exact_only" in exact.signature


def test_listed_beads_have_the_evidence_of_an_alignment(kin):
    whole = kin.align_sentences(ENGLISH, SPANISH)
    listed = kin.align_sentences(
        ENGLISH, SPANISH, beads=[*whole.beads[::-1], ([7], [3]), (range(0), range(0))]
    )
    assert listed.probabilities is None
    assert [bead[:2] for bead in listed] == [*BEADS[::-1], ([7], [3]), ([], [])]
    assert listed.evidence[:-2] == pytest.approx(whole.evidence[::-1])
    assert listed.evidence[-2] < listed.evidence[-1] == 0
    assert kin.align_sentences(ENGLISH, SPANISH, beads=[]).beads == []


@pytest.mark.parametrize(
    ("band", "pairs"),
    [
        (0, [(0, 1), (1, 3), (2, 5)]),
        (1, [(0, 0), (0, 1), (0, 2), (1, 2), (1, 3), (1, 4), (2, 4), (2, 5)]),
        (2**32 - 1, [(i, j) for i in range(3) for j in range(6)]),
    ],
)
def test_the_band(kin, band, pairs):
    found = kin.align_sentences(ENGLISH[:3], SPANISH[:6], band=band)
    listed = kin.align_sentences(ENGLISH[:3], SPANISH[:6], beads=[([i], [j]) for i, j in pairs])
    assert found.beads == listed.beads


@pytest.mark.parametrize(
    "bead",
    [
        ([0, 2], [0]),
        ([1, 0], [0]),
        ([-1], [0]),
        ([0], [9]),
        ([2**40], []),
        (0, 1),
        ([0],),
        (["0"], [0]),
        ([0.5], [0]),
    ],
)
def test_a_bad_bead_is_named(kin, bead):
    with pytest.raises(InvalidInput, match=r"beads\[1\]"):
        kin.align_sentences(ENGLISH, SPANISH, beads=[([0], [0]), bead])


@pytest.mark.parametrize(
    ("field", "given"),
    [
        ("band", {"band": -1}),
        ("band", {"band": 1, "beads": []}),
        ("method", {"method": "edit"}),
        ("languages", {"languages": ["en"]}),
        ("source_lines", {"source_lines": [b"Bytes."]}),
    ],
)
def test_a_bad_argument_is_named(kin, field, given):
    with pytest.raises(InvalidInput) as error:
        kin.align_sentences(**{"source_lines": ENGLISH, "target_lines": SPANISH, **given})
    assert error.value.field.endswith(field)


def test_too_many_lines(kin, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_LINES", 8)
    with pytest.raises(LimitExceeded, match="source_lines"):
        kin.align_sentences(ENGLISH, SPANISH)


def test_translations_are_told_from_other_texts_of_the_same_languages(kin):
    text = synthetic.corpus(180)
    parts = [slice(0, 30), slice(30, 80), slice(80, 180)]
    for x in parts:
        for y in parts:
            chance = kin.align_sentences(text.source[x], text.target[y]).translation_probability
            assert chance > 0.95 if x == y else chance < 0.05


def test_threads_do_not_change_the_result(models):
    text = synthetic.documents(1200)
    one, three = (Client.local(models, threads=n).align_sentences(text.source, text.target) for n in (1, 3))
    assert one.beads == three.beads
    assert one.translation_probability == three.translation_probability


@given(LINES, LINES, st.booleans(), st.booleans())
def test_any_text_is_aligned(engine, source, target, tokenized, exact_only):
    beads = aligned(engine, source, target, tokenized=tokenized, exact_only=exact_only)
    assert len(beads) <= len(source) + len(target)


@pytest.mark.parametrize("tokenized", [False, True])
@pytest.mark.parametrize("number", ["12,500", "12.500", "12 500", "012500", "١٢٥٠٠"])
def test_a_number_matches_however_it_is_written(engine, number, tokenized):
    def evidence(written):
        documents = ["aaa bbb", "ccc 12500", "ddd eee"], ["fff ggg", f"hhh {written}", "iii jjj"]
        return engine.align_sentences(*documents, beads=[([1], [1])], tokenized=tokenized).evidence[0]

    assert evidence(number) == pytest.approx(evidence("12500"), rel=0.05)
    assert evidence(number) > evidence("12600")


def test_an_unrelated_sentence_in_the_same_place_is_unlikely(engine):
    source, target = synthetic.corpus(400)[:2]
    stranger = min(target[300:], key=lambda line: abs(len(line) - len(target[150])))
    result = engine.align_sentences(source[:300], [*target[:150], stranger, *target[151:300]])
    assert all(bead.probability < 0.5 for bead in result if 150 in bead.source and bead.target)
    assert np.median(result.probabilities) > 0.95


def test_a_copy_is_no_translation(kin):
    whole = kin.align_sentences(ENGLISH, ENGLISH)
    assert whole.translation_probability < 0.05
    assert set(whole.problems) == {"copy"}
    assert not whole.probabilities.any()
    half = kin.align_sentences(ENGLISH, [*ENGLISH[:4], *SPANISH[3:]])
    assert half.translation_probability > 0.9
    assert half.problems == ["copy"] * 4 + [""] * 5
