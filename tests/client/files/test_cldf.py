import json

import pytest
from pycldf import Wordlist

from wordkin.client.errors import InvalidInput
from wordkin.client.files import read_entries, read_word_list


@pytest.fixture
def dataset(tmp_path):
    wordlist = Wordlist.in_dir(tmp_path / "cldf")
    for component in ("LanguageTable", "ParameterTable", "CognateTable"):
        wordlist.add_component(component)
    forms = [("a", "lomi", "l o m i"), ("b", "lumi", "l u m i"), ("b", "nan", "")]
    wordlist.write(
        LanguageTable=[{"ID": "a", "Name": "Lomic"}, {"ID": "b", "Name": "Lumic"}],
        ParameterTable=[{"ID": "p", "Name": "stone"}],
        FormTable=[
            {"ID": form, "Language_ID": key, "Parameter_ID": "p", "Form": form, "Segments": segments.split()}
            for key, form, segments in forms
        ],
        CognateTable=[{"ID": form, "Form_ID": form, "Cognateset_ID": "0"} for form in ("lomi", "lumi")],
    )
    return tmp_path


@pytest.mark.parametrize("place", ["", "cldf", "cldf/Wordlist-metadata.json"])
@pytest.mark.parametrize("languages", [None, ("a", "lumic")])
def test_by_folder_or_metadata_file(dataset, place, languages):
    result = read_word_list(dataset / place, languages=languages)
    assert (result.languages, result.meanings) == (("Lomic", "Lumic"), ["stone", "stone"])
    assert (result.targets, result.target_forms) == ([[*"lumi"], "nan"], ["lumi", "nan"])
    assert (result.labels, result.notation) == ([True, None], "ipa")


def test_without_metadata(dataset):
    (dataset / "cldf/Wordlist-metadata.json").unlink()
    assert read_word_list(dataset).languages == ("a", "b")


def test_a_missing_table_is_named(dataset):
    (dataset / "cldf/forms.csv").unlink()
    with pytest.raises(InvalidInput, match=r"forms\.csv"):
        read_word_list(dataset)


@pytest.mark.parametrize("content", ["{", "[]", "{}", '[{"source": "a"}]'])
def test_other_json_is_refused(file, content):
    with pytest.raises(InvalidInput, match="CLDF"):
        read_word_list(file(content, "words.json"))


METADATA = "cldf/Wordlist-metadata.json"


def edit_metadata(dataset, change):
    description = json.loads((dataset / METADATA).read_text())
    change(description, next(table for table in description["tables"] if table["url"] == "forms.csv"))
    (dataset / METADATA).write_text(json.dumps(description))


def judged(folder, segments, judgements):
    """The entries of forms 0, 1, ... with (form, set, slice) judgements."""
    wordlist = Wordlist.in_dir(folder)
    wordlist.add_component("CognateTable")
    wordlist.write(
        FormTable=[
            {"ID": at, "Language_ID": f"l{at}", "Parameter_ID": "p", "Form": "x", "Segments": sounds.split()}
            for at, sounds in enumerate(segments)
        ],
        CognateTable=[
            {"ID": at, "Form_ID": form, "Cognateset_ID": name, "Segment_Slice": part.split()}
            for at, (form, name, part) in enumerate(judgements)
        ],
    )
    return read_entries(folder)


def test_ids_of_sets_are_any_text(tmp_path):
    names = ["4", "004", "4.0", "-4", "0", "none", "a b", "1,200"]
    entries = judged(tmp_path, ["a"] * len(names), [(at, name, "") for at, name in enumerate(names)])
    assert entries.sets == [{name} for name in names]
    assert len(set(entries.table.cells(entries.table.header.index("COGID")))) == len(names)


def test_ids_of_sets_without_metadata(file):
    path = file("ID,Language_ID,Parameter_ID,Form,Cognateset_ID\n1,a,p,x,4\n2,b,p,y,004\n", "forms.csv")
    assert read_word_list(path).labels == [False]


@pytest.mark.parametrize(("first", "second", "whole"), [("1", "2", "1"), ("1:2", "4:5", "1 2:3")])
def test_a_shared_morpheme_does_not_join_whole_words(tmp_path, first, second, whole):
    judgements = [(0, "a", first), (0, "b", second), (1, "b", second), (1, "a", first)]
    judgements += [(2, "a", first), (2, "c", second), (3, "a", first), (4, "a", whole)]
    entries = judged(tmp_path, ["p u + l o"] * 4 + ["p u n"], judgements)
    assert entries.sets == [{"a+b"}, {"a+b"}, {"a+c"}, set(), {"a"}]


def test_a_form_with_a_list_of_concepts_belongs_to_each(dataset):
    edit_metadata(dataset, lambda _, forms: forms["tableSchema"]["columns"][2].update(separator=";"))
    (dataset / "cldf/forms.csv").write_text(
        "ID,Language_ID,Parameter_ID,Form\n1,a,p;q,pu\n2,b,q,po\n3,b,p,ka\n"
    )
    entries = read_entries(dataset)
    assert (entries.meanings, entries.table.cldf.form_ids) == (["stone", "q", "q", "stone"], [*"1123"])
    assert entries.table.lines == [2, 2, 3, 4]


def test_terms_from_before_the_standard_lose_no_column(dataset):
    text = (dataset / METADATA).read_text().replace('#form"', '#lexicalUnit"')
    (dataset / "cldf/metadata.json").write_text(text.replace('#segments"', '#soundSequence"'))
    (dataset / METADATA).unlink()
    entries = read_entries(dataset)
    assert (entries.forms, entries.words[0]) == (["lomi", "lumi", "nan"], [*"lomi"])
    assert entries.languages[0] == "Lomic"


@pytest.mark.parametrize(
    "change",
    [
        lambda _, forms: forms.update(url="../forms.csv"),
        lambda _, forms: forms.update(url="linked.csv"),
        lambda _, forms: forms.update(url="http://wordkin.invalid/forms.csv"),
        lambda _, forms: forms.update(tableSchema="http://wordkin.invalid/schema.json"),
        lambda group, _: group.update(dialect="http://wordkin.invalid/dialect.json"),
        lambda group, _: group.update({"@context": ["http://www.w3.org/ns/csvw", {"@base": "../"}]}),
    ],
)
def test_nothing_outside_the_folder_is_opened(dataset, change, monkeypatch):
    monkeypatch.setattr("pycldf.Dataset.from_metadata", lambda _: pytest.fail("It was loaded."))
    (dataset / "forms.csv").write_bytes((dataset / "cldf/forms.csv").read_bytes())
    (dataset / "cldf/linked.csv").symlink_to(dataset / "forms.csv")
    edit_metadata(dataset, change)
    with pytest.raises(InvalidInput, match=r"its folder|is a link"):
        read_entries(dataset / METADATA)
