import pytest

from tests.support import ENGLISH, GERMAN, links

PROFILE = {"sch": "ʃ", "ch": "x", "h": "", "^h": "h", "d$": "t", "z": "t s", "^": "", "$": ""}


@pytest.mark.parametrize(
    ("spelled", "sounds"),
    [
        ("Schaf", "ʃ a f"),
        ("NACHT", "n a x t"),
        ("Hand", "h a n t"),
        ("Zahn", "t s a n"),
        ("dod", "d o t"),
        (["sch", "a", "d"], "ʃ a t"),
    ],
)
def test_the_longest_grapheme_wins_and_other_letters_keep_their_sounds(engine, spelled, sounds):
    assert engine.score_pair(spelled, sounds.split(), method="edit", source_profile=PROFILE).score == 1


def test_anchors_hold_for_each_word_of_a_batch(engine):
    result = engine.score_pairs(
        ["had", "had", "dah"], ["hat", "hat", "da"], method="edit", source_profile=PROFILE
    )
    assert result.scores.tolist() == [1, 1, 1]


def test_alignments_show_the_graphemes(engine):
    assert (
        links(engine.score_pair("ʃats", "Schaz", method="edit", target_profile=PROFILE))
        == "ʃ:Sch a:a t:z s:·"
    )


def test_case_matters_outside_spelling(engine):
    options = {"method": "edit", "notation": "ipa", "source_profile": {"S": "ʃ"}}
    assert engine.score_pairs(["Sa", "sa"], ["ʃa", "ʃa"], **options).scores.tolist() == [1, 0.5]


def test_a_profile_may_be_a_file_and_a_model_remembers_it(engine, tmp_path):
    (path := tmp_path / "german.tsv").write_text("Grapheme\tIPA\nsch\tʃ\nh\tNULL\n", encoding="utf-8")
    model = engine.induce_correspondences(ENGLISH, GERMAN, method="kondrak", target_profile=path)
    assert model.options["target_profile"] == {"sch": "ʃ", "h": ""}
    assert links(engine.score_pair("fiʃ", "Fisch", model=model)) == "f:F i:i ʃ:sch"
