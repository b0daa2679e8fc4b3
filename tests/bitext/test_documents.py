import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import cleaning, synthetic
from tests.bitext.texts import BEADS, ENGLISH, SPANISH
from wordkin.client import Client, InvalidInput
from wordkin.client.calls import documents as calls
from wordkin.core.bitext.collection import documents
from wordkin.core.bitext.splitting import sentences_of
from wordkin.core.work import UNLIMITED

SOURCES, TARGETS, PARTNERS = synthetic.collections(40)
PIECES = [
    *ENGLISH[:2],
    "Dr. ",
    "\n",
    "\r\n",
    "\n\n",
    " ",
    "。",
    "“",
    '"',
    "(",
    "…",
    "😀",
    "ก" * 60 + " ",
    "\u2028",
]
RAW = st.lists(st.text(max_size=5) | st.sampled_from(PIECES), max_size=12).map("".join)
DOCUMENT = RAW | st.lists(
    st.text(max_size=9) | st.sampled_from([*ENGLISH, *SPANISH, "", "\u200b"]), max_size=5
)


def beads_by_pair(pairs):
    return {(pair.source, pair.target): pair.beads for pair in pairs}


@given(RAW, st.sampled_from(["", "en", "de", "el", "ja", "zh-Hans", "no such"]))
def test_splitting_loses_nothing(text, language):
    sentences = sentences_of(text, language, UNLIMITED)
    assert "".join(sentences) == text
    assert all(map(str.strip, sentences)) or not text.strip()


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["  Dr. Smith came. ", "Did he stay?\n\n", "No."]),
        ("de", ["Es war am 3. Mai. ", "Gut."]),
        ("", ["他来了。", "她走了！"]),
        (
            "",
            [
                "A heading\n",
                "Its first sentence is a good deal longer than that. ",
                "Its second.\r\n",
                "An item",
            ],
        ),
        ("", ["ก" * 60 + " ", "ข" * 20 + " " + "ค" * 20]),
    ],
)
def test_sentences(language, sentences):
    assert sentences_of("".join(sentences), language, UNLIMITED) == sentences


def test_wrapped_lines_end_no_sentence():
    text = textwrap.fill(" ".join(ENGLISH), 60)
    assert [" ".join(one.split()) for one in sentences_of(text, "en", UNLIMITED)] == ENGLISH


def test_raw_text_is_aligned_by_its_sentences(kin):
    result = kin.align_sentences(" ".join(ENGLISH), SPANISH)
    assert [sentence.strip() for sentence in result.source_sentences] == ENGLISH
    assert result.target_sentences == SPANISH
    assert [bead[:2] for bead in result] == BEADS


def test_partners_are_found_and_others_left(kin, monkeypatch):
    monkeypatch.setattr(calls, "PART_CHARACTERS", 5000)
    pairs = kin.align_documents(SOURCES, map("\n".join, TARGETS))
    assert [(pair.source, pair.target) for pair in pairs] == sorted(PARTNERS)
    for pair in pairs:
        assert pair.probability > 0.99
        assert [bead[:2] for bead in pair.beads] == [([at], [at]) for at in range(len(SOURCES[pair.source]))]
        assert [sentence.strip() for sentence in pair.target_sentences] == TARGETS[pair.target]
    assert list(pairs.to_pandas()) == ["source", "target", "probability", "beads"]


def test_given_pairs_all_come_back(kin):
    sources = [SOURCES[i] for i, _ in sorted(PARTNERS)]
    targets = [TARGETS[j] for _, j in sorted(PARTNERS)]
    targets[:4] = targets[1], targets[0], sources[2], []
    pairs = kin.align_documents(sources, targets, paired=True)
    assert [pair.probability > 0.5 for pair in pairs] == [False] * 4 + [True] * (len(sources) - 4)
    assert not any(
        bead.probability > 0.5 for pair in pairs[:4] for bead in pair.beads if bead.source and bead.target
    )
    assert len(kin.align_documents(sources, targets, paired=True, min_probability=0.5)) == len(sources) - 4


def test_lone_lines_stay_in_their_documents(engine):
    text = synthetic.corpus(200)
    sources = [text.source[:50], text.source[70:120]]
    targets = [[*text.target[:70], ""], ["", *text.target[90:120]]]
    first, second = engine.align_documents(sources, targets, paired=True)
    assert [bead[:2] for bead in first] == [([at] * (at < 50), [at]) for at in range(71)]
    assert [bead[:2] for bead in second if bead.source] == [
        ([at], [at - 19] * (at >= 20)) for at in range(50)
    ]


def test_order_threads_and_an_executor_change_nothing(models, monkeypatch):
    monkeypatch.setattr(documents, "BATCH_CHARACTERS", 50_000)
    plain = beads_by_pair(Client.local(models, threads=1).align_documents(SOURCES, TARGETS))
    with ThreadPoolExecutor(2) as executor:
        turned = Client.local(models, threads=3, executor=executor).align_documents(
            SOURCES[::-1], TARGETS[::-1]
        )
    assert {(39 - i, 39 - j): beads for (i, j), beads in beads_by_pair(turned).items()} == plain


@given(st.lists(st.tuples(DOCUMENT, DOCUMENT), max_size=4), st.booleans(), st.booleans())
def test_any_documents_are_aligned(engine, rows, paired, tokenized):
    sides = [x for x, _ in rows], [y for _, y in rows]
    pairs = engine.align_documents(*sides, paired=paired, tokenized=tokenized, min_probability=0)
    assert len(pairs) == len(rows) or not paired
    for pair in pairs:
        for side, (at, sentences) in enumerate(
            [(pair.source, pair.source_sentences), (pair.target, pair.target_sentences)]
        ):
            assert "".join(sentences) == "".join(sides[side][at])
            assert [line for bead in pair for line in bead[side]] == list(range(len(sentences)))
        assert all(0 <= bead.probability <= 1 for bead in pair)


@pytest.mark.parametrize(
    ("field", "given"),
    [
        ("targets", {"targets": [], "paired": True}),
        ("sources", {"sources": "One text."}),
        ("sources[0]", {"sources": [b"Bytes."]}),
        ("min_probability", {"min_probability": 2}),
        ("method", {"method": "edit"}),
    ],
)
def test_a_bad_argument_is_named(kin, field, given):
    with pytest.raises(InvalidInput) as error:
        kin.align_documents(**{"sources": [ENGLISH], "targets": [SPANISH], **given})
    assert error.value.field.endswith(field)


def test_real_documents(engine, gold):
    assert min(cleaning.pairs_and_beads(engine, gold / "collections/test/eng-tam")) > 0.98
