"""The commands of stored vocabularies."""

from tests.support import EXAMPLES, ITALIAN, SPANISH


def test_words_are_saved_looked_up_and_deleted(run, write):
    assert "Saved 3 words" in run("vocabularies save german", write("Hund\nWasser\nFisch\n", "de.txt")).err
    assert [(row["name"], row["size"]) for row in run("vocabularies list").rows] == [("german", "3")]
    rows = run("look-up hound fish --vocabulary german --per-source 2").rows
    assert [row["source"] for row in rows] == ["hound", "hound", "fish", "fish"]
    assert [row["target"] for row in rows[::2]] == ["Hund", "Fisch"]
    assert run("look-up fish --vocabulary german --per-source 1 --format muse").out.split() == [
        "fish",
        "fisch",
    ]
    assert run("vocabularies delete german").code == 0
    assert "no vocabulary named 'german'" in run("look-up fish --vocabulary german").err


def test_a_file_of_words_brings_its_glosses(run, write):
    run("vocabularies save italian", EXAMPLES / "italian.tsv")
    run("vocabularies save bare", write("\n".join(ITALIAN)))
    rows = run("look-up --vocabulary italian --per-source 1 --explain --file", EXAMPLES / "spanish.tsv").rows
    assert [row["source"] for row in rows] == SPANISH
    assert {"target_gloss", "by_meaning"} <= rows[0].keys()
    assert "not used" in run("look-up --vocabulary bare --file", EXAMPLES / "spanish.tsv").err
    assert run("look-up --vocabulary bare").code == 2


def test_an_output_may_not_replace_the_vocabulary(run, write, models):
    run("vocabularies save german", write("Hund\nWasser\n"))
    before = (path := models / "german.vocabulary").read_bytes()
    assert run("look-up dog --vocabulary german --output", path).code == 2
    assert path.read_bytes() == before


def test_a_bad_word_is_quoted(run, write):
    assert "is at 'ababab" in run("vocabularies save bad", write(f"Hund\n\n{'ab' * 150}\n")).err
