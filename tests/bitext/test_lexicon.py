import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import synthetic
from tests.bitext.texts import CORPUS
from wordkin.client import Client, InvalidInput, files
from wordkin.client.calls import corpora

TEXT = synthetic.corpus(300)


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(corpora, "LINES_AT_ONCE", 50)


def pairs(lexicon):
    return {entry[:2] for entry in lexicon}


def test_cognates_come_best_first_with_their_counts(kin):
    lexicon = kin.extract_lexicon(*CORPUS)
    counts = {entry[:2]: entry.count for entry in lexicon}
    assert counts["family", "familia"] == counts["captain", "capitán"] == 2
    assert counts["president", "presidente"] == 1
    assert not {("arrived", "llegó"), ("1912", "1912"), (".", ".")} & counts.keys()
    chances = lexicon.probabilities.tolist()
    assert chances == pytest.approx(sorted(chances, reverse=True), abs=1e-6)
    assert 0.5 <= min(chances) <= max(chances) <= 1


def test_most_cognates_are_found_and_little_else(kin):
    found = pairs(kin.extract_lexicon(TEXT.source, TEXT.target))
    assert len(found & TEXT.cognates) > 0.95 * len(found)
    assert len(found & TEXT.cognates) > 0.7 * len(TEXT.cognates)


def test_co_occurrence_rejects_a_false_friend(kin):
    source, target = list(TEXT.source), list(TEXT.target)
    for lines, word, translation in ((range(20), "carpet", "alfombra"), (range(19, 40), "folder", "carpeta")):
        for line in lines:
            source[line], target[line] = f"{word} {source[line]}", f"{translation} {target[line]}"
    assert ("carpet", "carpeta") not in pairs(kin.extract_lexicon(source, target, min_probability=0.1))
    # The same two words pass where they do translate each other.
    target = [line.replace("carpeta ", "").replace("alfombra", "carpeta") for line in target]
    assert ("carpet", "carpeta") in pairs(kin.extract_lexicon(source, target))


def test_one_to_one_keeps_the_best_pair_of_each_word(kin):
    source = [*CORPUS[0], *["modern"] * 6, *["presidents"] * 3]
    target = [*CORPUS[1], *["moderno", "moderna"] * 3, *["presidente"] * 3]
    every, expected = list(kin.extract_lexicon(source, target)), []
    for entry in every:
        if all(entry.source != kept.source and entry.target != kept.target for kept in expected):
            expected.append(entry)
    assert len(expected) <= len(every) - 2
    assert list(kin.extract_lexicon(source, target, one_to_one=True)) == expected


def test_the_lowest_probability(kin):
    every = kin.extract_lexicon(*CORPUS, min_probability=0)
    assert list(kin.extract_lexicon(*CORPUS, min_probability=0.9)) == [
        e for e in every if e.probability >= 0.9
    ]
    with pytest.raises(InvalidInput, match="min_probability"):
        kin.extract_lexicon(*CORPUS, min_probability=1.5)


def test_own_tokens_stay_whole(kin):
    lexicon = kin.extract_lexicon([["New York", "anti-nuclear"]] * 3, [["New York", "antinuclear"]] * 3)
    assert pairs(lexicon) == {("new_york", "new_york"), ("anti-nuclear", "antinuclear")}


def test_a_saved_model_knows_the_sound_changes(kin):
    model = kin.extract_lexicon(TEXT.source, TEXT.target, save_as="made-up").model
    assert (model.name, model.method) == ("made-up", "adaptive")
    regular, reversed_ = (
        kin.score_pair(*pair, model="made-up") for pair in (("potu", "fudo"), ("fudo", "potu"))
    )
    assert regular.probability > 0.5
    assert regular.score > max(reversed_.score, kin.score_pair("potu", "fudo").score)
    assert ("potupa", "fudofa") in pairs(kin.extract_lexicon(["potupa"], ["fudofa"], model=model))
    assert model.digest[:8] in kin.align_sentences(TEXT.source, TEXT.target, model=model).signature


def test_streams_in_parts_give_the_result_of_lists(kin, tmp_path, monkeypatch):
    whole = list(kin.extract_lexicon(TEXT.source, TEXT.target))
    monkeypatch.setattr(corpora, "LINES_AT_ONCE", 50)
    (path := tmp_path / "source.txt").write_text("\n".join(TEXT.source))
    with path.open() as file:
        assert list(kin.extract_lexicon(file, iter(TEXT.target))) == whole


@pytest.mark.parametrize(("sources", "targets"), [(300, 299), (100, 300), (0, 1)])
def test_unequal_line_counts(kin, small_parts, sources, targets):
    with pytest.raises(InvalidInput, match=f"target_lines: has {targets} lines where {sources} are needed"):
        kin.extract_lexicon(iter(TEXT.source[:sources]), iter(TEXT.target[:targets]), save_as="half")
    assert not kin.list_models()


def test_blank_lines_at_the_end_of_one_side_do_no_harm(kin, small_parts):
    expected = list(kin.extract_lexicon(*CORPUS))
    assert list(kin.extract_lexicon(CORPUS[0], iter([*CORPUS[1], " \n", *[""] * 70]))) == expected
    with pytest.raises(InvalidInput, match="has 8 lines where 9 are needed"):
        kin.extract_lexicon(["", *CORPUS[0]], CORPUS[1])


def test_a_file_that_fails_midway(kin, small_parts, tmp_path):
    (path := tmp_path / "source.txt").write_bytes("\n".join(TEXT.source[:299]).encode() + b"\ncaf\xe9 noir")
    with pytest.raises(InvalidInput, match=r"source\.txt, line 300: .* UTF-8"):
        kin.extract_lexicon(files.read_lines(path), TEXT.target, save_as="half")
    assert not kin.list_models()


def test_the_callers_own_error_comes_through(kin, small_parts):
    def lines():
        yield from TEXT.source[:120]
        raise OSError("the disk is gone")

    with pytest.raises(OSError, match="the disk is gone"):
        kin.extract_lexicon(lines(), TEXT.target)


def test_bytes_are_named_by_their_place_in_the_corpus(kin, small_parts):
    with pytest.raises(InvalidInput, match=r"source_lines\[120\]"):
        kin.extract_lexicon([*TEXT.source[:120], b"a", *TEXT.source[121:]], TEXT.target)


@pytest.mark.parametrize(
    ("line", "fault"), [("a " * 2001, "2,000 tokens"), ("a\ud800", "not text")], ids=range(2)
)
def test_a_bad_line_is_reported_and_left_out(kin, small_parts, line, fault):
    lexicon = kin.extract_lexicon([*TEXT.source[:120], line, *TEXT.source[121:]], TEXT.target)
    assert [f"{fault}: line 121" in warning for warning in lexicon.warnings] == [True]
    assert len(pairs(lexicon) & TEXT.cognates) > 0.9 * len(
        pairs(kin.extract_lexicon(*TEXT[:2])) & TEXT.cognates
    )


def test_lines_that_are_not_aligned_get_a_warning(engine):
    assert not engine.extract_lexicon(TEXT.source, TEXT.target).warnings
    shifted = TEXT.target[:100] + TEXT.target[101:] + TEXT.target[:1]
    assert "do not seem to be aligned" in engine.extract_lexicon(TEXT.source, shifted).warnings[0]


@pytest.mark.parametrize(("source", "target"), [([], []), ([" "], ["word"])])
def test_a_corpus_with_no_words(kin, source, target):
    with pytest.raises(InvalidInput, match="source_lines: has no words"):
        kin.extract_lexicon(source, target)


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        (["1 2 ."], ["1 2 ."], set()),
        (["nation", ""], ["", "nación"], set()),
        (["x" * 100_000], ["x" * 100_000], set()),
        (["Nation"], ["Nación"], {("nation", "nación")}),
    ],
)
def test_a_corpus_with_almost_no_words(kin, source, target, expected):
    lexicon = kin.extract_lexicon(source, target)
    assert pairs(lexicon) == expected
    assert lexicon.warnings


def test_threads_do_not_change_the_result(models):
    text = synthetic.corpus(1500)
    one, three = (
        list(Client.local(models, threads=n).extract_lexicon(text.source, text.target)) for n in (1, 3)
    )
    assert one == three


@given(st.lists(st.tuples(st.text(max_size=20), st.text(max_size=20)), max_size=8), st.booleans())
def test_any_text_gives_a_lexicon(engine, rows, tokenized):
    lexicon = engine.extract_lexicon(
        *zip(("a", "a"), *rows, strict=True), tokenized=tokenized, min_probability=0
    )
    assert all(0 <= entry.probability <= 1 and 1 <= entry.count <= len(rows) + 1 for entry in lexicon)


@pytest.mark.parametrize(
    ("names", "frames"),
    [
        (
            {"camera": "カメラ", "hotel": "ホテル", "restaurant": "レストラン", "television": "テレビジョン"},
            {
                "The {} is big.": "{}は大きい。",
                "I saw a {} today.": "今日{}を見た。",
                "No {} here.": "ここに{}がない。",
            },
        ),
        (
            {"obama": "奥巴马", "california": "加利福尼亚", "malaysia": "马来西亚", "paris": "巴黎"},
            {
                "We like {}.": "我们喜欢{}。",
                "{} is far away.": "{}很远。",
                "He read of {} again.": "他又读了{}的事。",
            },
        ),
        (
            {"banana": "บานาน่า", "lamborghini": "ลัมโบร์กีนี", "dinosaur": "ไดโนเสาร์", "salami": "ซาลามี"},
            {"We like {}.": "เราชอบ{}", "{} is big.": "{}ใหญ่มาก", "He has {} now.": "เขามี{}แล้ว"},
        ),
    ],
    ids=["Japanese", "Chinese", "Thai"],
)
@pytest.mark.parametrize("swapped", [False, True])
def test_a_script_without_spaces_gives_whole_words(engine, names, frames, swapped):
    lines = [(x.format(name), y.format(names[name])) for name in names for x, y in frames.items()]
    sides = list(zip(*lines, strict=True))
    lexicon = engine.extract_lexicon(*(sides[::-1] if swapped else sides))
    found = {(entry.target, entry.source) if swapped else entry[:2] for entry in lexicon}
    of_names = {(name, word) for name, word in found if name in names}
    assert of_names <= set(names.items())
    assert len(of_names) >= 3
