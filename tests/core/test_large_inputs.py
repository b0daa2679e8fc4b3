"""What is taken in batches or by a quicker way gives what the plain way would."""

import json
import re
import unicodedata
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.operations import costs, generation
from tests.support import ENGLISH, GERMAN
from wordkin.client import LimitExceeded
from wordkin.core.bitext import tokens
from wordkin.core.store import model_file
from wordkin.core.words.notations import WORD_END, Reader
from wordkin.v1 import limits

RUNS = st.text("ab", max_size=3)
WORDS = st.text("ab", min_size=1, max_size=7)


@given(
    st.lists(st.tuples(RUNS, RUNS).filter(any), min_size=1, max_size=6),
    st.lists(WORDS, min_size=2, max_size=5),
)
def test_a_table_covers_the_pairs_that_its_rules_spell(engine, rules, words):
    @cache
    def covered(x, y):
        fitting = [(a, b) for a, b in rules if x.startswith(a) and y.startswith(b)]
        return x == y == "" or any(covered(x[len(a) :], y[len(b) :]) for a, b in fitting)

    model = engine.import_model([(" ".join(a), " ".join(b)) for a, b in rules], notation="symbols")
    expected = {(x, y) for x in words for y in words if covered(x, y)}
    assert expected == {pair[:2] for pair in engine.rank_vocabulary(words, words, model=model, min_score=1)}
    for x, y in expected:
        pair = engine.score_pair(x, y, model=model)
        assert pair.score == 1
        assert ["".join(link[side] for link in pair.alignment) for side in (0, 1)] == [x, y]


def test_the_longest_words_with_many_rules_for_lost_sounds(engine):
    model = engine.import_model(
        [(rule.source, rule.target) for rule in costs.lost_sounds()], notation="symbols"
    )
    covered, other = engine.score_pairs(["a" * 256] * 2, ["a" * 256, "a" * 255 + "x"], model=model).scores
    assert (covered, other) == (1, 0)


@given(
    st.lists(st.from_regex(r"\^?[abAB]{1,3}\$?", fullmatch=True), min_size=1, unique=True),
    st.text("abABc", min_size=1),
)
def test_graphemes_are_found_longest_first_and_then_in_any_case(graphemes, word):
    graphemes.sort()
    longest_first = "|".join(sorted(graphemes, key=len, reverse=True))
    pieces = Reader("spelling", tuple((one, "a") for one in graphemes)).pieces(word)
    assert [piece.strip(WORD_END) for piece in pieces] == re.findall(
        f"{longest_first}|(?i:{longest_first})|.", word
    )


def test_a_long_word_in_a_later_batch_is_named(engine):
    words = [f"x{number}" for number in range(20_000)] + ["aaaaaaaaa"]
    with pytest.raises(LimitExceeded, match="256 segments") as refusal:
        engine.score_pairs(words, words, source_profile=costs.profile("expanding"))
    assert (refusal.value.field, refusal.value.index) == ("sources", 20_000)


def test_a_profile_cannot_swell_words_without_end(engine, monkeypatch):
    monkeypatch.setattr(limits, "SPARE_SEGMENTS", 100)
    words = [f"pat{number}" for number in range(1000)]
    with pytest.raises(LimitExceeded, match="segments from this much text"):
        engine.score_pairs(words, words, source_profile=costs.profile("expanding"), method="edit")


def test_lines_in_pieces_and_batches_have_their_tokens(monkeypatch):
    monkeypatch.setattr(tokens, "PIECE_CHARACTERS", 20)
    monkeypatch.setattr(tokens, "BATCH_CHARACTERS", 50)
    lines = [" ".join(ENGLISH[:count]) for count in (0, 30, 1, 0, 60, 2)]
    read = (tokenizer := tokens.Tokenizer(tokenized=True)).read(lines)
    found = [
        [tokenizer.words[token] for token in read.tokens[start:end]]
        for start, end in zip(read.offsets, read.offsets[1:], strict=False)
    ]
    assert found == [line.lower().split() for line in lines]


def test_marks_are_put_in_order_thirty_at_a_time():
    (tokenizer := tokens.Tokenizer(tokenized=False)).read(["x" + costs.MARKS * 30])
    assert tokenizer.words == ["x" + unicodedata.normalize("NFC", costs.MARKS * 15) * 2]


@pytest.mark.parametrize("method", ["adaptive", "kondrak", "guy"])
def test_a_file_in_pieces_has_the_digest_of_the_whole(engine, monkeypatch, method):
    model = engine.induce_correspondences(ENGLISH, GERMAN, method=method, examples=2)
    file = engine.export_model(model)
    assert f'"{model.digest}"'.encode() in generation.seal(json.loads(file)["model"])
    monkeypatch.setattr(model_file, "_PIECE_BYTES", 60)
    assert engine.import_model(file).digest == model.digest
