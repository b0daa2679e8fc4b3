import pytest
from pycldf import Wordlist

from wordkin.client.errors import InvalidInput
from wordkin.client.files import read_word_list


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
