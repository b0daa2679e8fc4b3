import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordkin.core.bitext.tokens import Tokenizer, joined


def words_of(tokenizer, lines):
    return [
        [tokenizer.words[token] for token in lines.tokens[lines.offsets[n] : lines.offsets[n + 1]]]
        for n in range(lines.size)
    ]


def tokens(line, tokenized=False):
    tokenizer = Tokenizer(tokenized)
    return words_of(tokenizer, tokenizer.read([line]))[0]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Stop, Anna!?", "stop , anna ! ?"),
        ("l'eau (froide)", "l ' eau ( froide )"),
        ("हिन्दी किताबें।", "हिन्दी किताबें ।"),
        ("B52 3000m 1,5", "b 52 3000 m 1 , 5"),
        ("सन्१९४७में", "सन् १९४७ में"),
        ("Cafe\u0301 CAFÉ", "café café"),
        ("Ἐν ἀρχῇ, Việt.", "ἐν ἀρχῇ , việt ."),
        ("می\u200cروم", "می\u200cروم"),
        ("Uni\xadver\xadsität", "universität"),
        ("\ufeffa\u00a0b\u200bc\t\u200f", "a b c"),
        ("我爱北京。", "我爱 爱北 北京 。"),
        ("在2020年用Python写", "在 2020 年用 python 写"),
        ("コーヒー", "コーヒー"),
        ("新しいホテル・ロビーで東京駅へ", "新 しい ホテル ・ ロビー で 東京 京駅 へ"),
        ("İzmir İZMİR izmir", "izmir izmir izmir"),
        ("ที่นี่ดี", "ที่นี่ นี่ดี"),
        ("서울에서 왔다.", "서울에서 왔다 ."),
        ("...", ". . ."),
        (" ", ""),
    ],
)
def test_raw_text(line, expected):
    assert tokens(line) == expected.split()


def test_own_tokens_are_only_folded():
    assert tokens("L'eau  B52 我爱北京 .", tokenized=True) == ["l'eau", "b52", "我爱北京", "."]


def test_a_byte_order_mark_is_no_part_of_a_token():
    assert tokens("\ufeffnorte \ufeff sur", tokenized=True) == ["norte", "sur"]


@given(st.lists(st.text(max_size=12), max_size=6), st.integers(0, 6))
def test_a_text_reads_the_same_in_parts(lines, cut):
    tokenizer = Tokenizer(False)
    whole = joined([tokenizer.read(lines[:cut]), tokenizer.read(lines[cut:])])
    assert words_of(tokenizer, whole) == list(map(tokens, lines))
