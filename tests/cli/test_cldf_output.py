"""`--format cldf` gives the user's own data set with the cognates added, and pycldf finds it valid."""

import json
import zipfile

import pycldf
import pytest

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
FORMS = [
    {"ID": "nl-7", "Language_ID": "nl", "Parameter_ID": "s", "Form": "steen", "Source": ["atlas[12]"]},
    {"ID": "de-7", "Language_ID": "de", "Parameter_ID": "s", "Form": "Stein", "Comment": '=a "b"\nc'},
    {"ID": "it-6", "Language_ID": "it", "Parameter_ID": "s", "Form": "?"},
    {"ID": "it-7", "Language_ID": "it", "Parameter_ID": "s", "Form": "pietra"},
]
FOUND = [("nl-7", "1"), ("de-7", "1"), ("it-7", "2")]


def make(folder, **tables):
    dataset = pycldf.Wordlist.in_dir(folder)
    dataset.add_sources("@book{atlas, title={An atlas}}")
    tables["LanguageTable"] = [{"ID": code, "Glottocode": "abcd1234"} for code in ("nl", "de", "it")]
    for name in tables:
        dataset.add_component(name)
    return dataset.write(FormTable=FORMS, **tables)


def assert_intact(source, copy):
    """Every file has its bytes, and the metadata has one more table and no other change."""
    for file in filter(lambda path: path.is_file(), source.rglob("*")):
        before, after = file.read_bytes(), (copy / file.relative_to(source)).read_bytes()
        if file.name.endswith("-metadata.json"):
            before, after = json.loads(before), json.loads(after)
            after["tables"].pop()
        assert after == before, file


def judgements(table):
    return [(row["Form_ID"], row["Cognateset_ID"]) for row in table]


@pytest.fixture
def convert(run, tmp_path):
    def convert(source, out="out", metadata="*-metadata.json"):
        result = run("cognate-sets", source, "--format cldf --output", out)
        assert result.code == 0, result.err
        dataset = pycldf.Dataset.from_metadata(next((tmp_path / out).glob(metadata)))
        assert dataset.validate()
        return dataset

    return convert


def test_a_table_becomes_a_new_data_set_with_no_live_formula(convert, run, write):
    source = write('DOCULECT|CONCEPT|FORM\n=en|=s|stone\nde|=s|Stein\nit|=s|=LEN("x")\nit|us|-mo\n')
    dataset = convert(source)
    assert [row["Form"] for row in dataset["FormTable"]] == ["stone", "Stein", '\'=LEN("x")', "-mo"]
    assert [next(iter(dataset[table]))["Name"] for table in ("LanguageTable", "ParameterTable")] == [
        "'=en",
        "'=s",
    ]
    assert judgements(dataset["CognateTable"]) == [("1", "1"), ("2", "1"), ("3", "2"), ("4", "3")]
    assert "not an empty folder" in run("cognate-sets --format cldf --output out", source).err


def test_a_data_set_keeps_its_ids_and_files(convert, write, tmp_path):
    make(source := tmp_path / "data")
    write("By us.", "data/notes/history.txt")
    (tmp_path / "out").mkdir()
    assert judgements(convert(source)["CognateTable"]) == FOUND
    assert_intact(source, tmp_path / "out")


def test_its_own_judgements_stay_apart_from_ours(convert, tmp_path):
    partial = [{"ID": "1", "Form_ID": "nl-7", "Cognateset_ID": "007", "Segment_Slice": ["1"]}]
    make(source := tmp_path / "data", CognateTable=partial, CognatesetTable=[{"ID": "007"}])
    dataset = convert(source)
    assert_intact(source, tmp_path / "out")
    assert judgements(dataset["CognateTable"]) == [("nl-7", "007")]
    assert judgements(dataset["wordkin-cognates.csv"]) == FOUND
    assert judgements(convert("out", "again")["wordkin-cognates2.csv"]) == FOUND


def test_a_zipped_table_in_another_dialect_with_numbers_for_ids(convert, write, tmp_path):
    dataset = pycldf.Wordlist.in_dir(source := tmp_path / "data")
    dataset["FormTable", "ID"].datatype = type(dataset["FormTable", "ID"].datatype)(base="integer")
    description = json.loads(dataset.write_metadata().read_bytes()) | {"dialect": {"delimiter": "\t"}}
    (source / "Wordlist-metadata.json").write_text(json.dumps(description))
    with zipfile.ZipFile(source / "forms.csv.zip", "w") as archive:
        archive.writestr("forms.csv", "ID\tLanguage_ID\tParameter_ID\tForm\n4\ta\ts\tsteen\n9\tb\ts\tStein\n")
    assert judgements(convert(source / "Wordlist-metadata.json")["CognateTable"]) == [(4, "1"), (9, "1")]
    assert_intact(source, tmp_path / "out")


def test_nothing_private_is_copied(convert, run, write, tmp_path):
    media = [{"ID": "m", "Media_Type": "text/plain", "Download_URL": "file:///sounds/a.txt"}]
    metadata = make(tmp_path / "data", MediaTable=[])
    write("ID,Media_Type,Download_URL\n" + ",".join(media[0].values()), "data/media.csv")
    for name in ("data/LICENSE", "data/sounds/a.txt", "data/diary.txt", "data/.env", "elsewhere"):
        write("text", name)
    (tmp_path / "data/link").symlink_to(tmp_path / "elsewhere")

    def others(folder):
        return {
            path.name
            for path in (tmp_path / folder).rglob("*")
            if path.is_file() and path.read_text() == "text"
        }

    convert(metadata, "named")
    assert others("named") == {"LICENSE", "a.txt"}
    assert "link: not copied" in run("cognate-sets data --format cldf --output whole").err
    assert others("whole") == {"LICENSE", "a.txt", "diary.txt"}


def test_forms_without_metadata_get_some(convert, write, tmp_path):
    write("ID,Language_ID,Parameter_ID,Form,Mine\nx,a,s,steen,1\ny,b,s,Stein,\n", "data/forms.csv")
    assert judgements(convert("data")["CognateTable"]) == [("x", "1"), ("y", "1")]
    assert_intact(tmp_path / "data", tmp_path / "out")


def test_terms_from_before_version_one_are_brought_up_to_date(convert, tmp_path):
    metadata = make(tmp_path / "data")
    metadata.write_text(metadata.read_text().replace(TERMS + 'form"', TERMS + 'lexicalUnit"'))
    assert judgements(convert(metadata)["CognateTable"]) == FOUND
    assert (tmp_path / "out/forms.csv").read_bytes() == (tmp_path / "data/forms.csv").read_bytes()


def test_a_published_data_set_comes_out_intact(convert, gold, tmp_path):
    dataset = convert(source := gold / "native/cldf-chapacuran")
    assert_intact(source, tmp_path / "out")
    assert [form for form, _ in judgements(dataset["wordkin-cognates.csv"])] == [
        row["ID"] for row in dataset["FormTable"]
    ]
