"""The SDK's calls on models, in this process and over a socket."""

import pytest

from tests.support import ENGLISH, GERMAN, LABELS, LEARNING, MEANINGS, VOCABULARIES, in_input_order, rules
from wordkin.client import Client, InvalidInput, ModelExists, ModelNotFound, ModelUnreadable
from wordkin.server.rpcs import common

TABLE = [("t", "z"), ("n", "n"), ("i", "i")]


@pytest.mark.parametrize("method", LEARNING)
def test_a_saved_model_outlives_its_engine_and_moves_to_another(kin, models, tmp_path, method):
    model = kin.induce_correspondences(ENGLISH, GERMAN, method=method, save_as="en-de")
    assert (model.name, model.method) == ("en-de", method)
    assert "d:t" in rules(model)
    assert rules(kin.get_model("en-de")) == rules(model)
    other = Client.local(tmp_path / "other")
    assert other.import_model(kin.export_model("en-de"), save_as="en-de").digest == model.digest
    expected = kin.score_pairs(ENGLISH, GERMAN, model=model)
    assert model.digest in expected.signature
    for client, name in [
        (Client.local(models), "en-de"),
        (Client.local(models), model.digest),
        (other, "en-de"),
    ]:
        assert list(client.score_pairs(ENGLISH, GERMAN, model=name)) == list(expected)


@pytest.mark.parametrize("method", ["kondrak", "guy", "correspondences"])
def test_a_model_scores_its_own_list_as_ranking_does(kin, method):
    model = kin.induce_correspondences(ENGLISH, GERMAN, method=method)
    ranked = in_input_order(kin.rank_word_list(ENGLISH, GERMAN, method=method))
    assert kin.score_pairs(ENGLISH, GERMAN, model=model).scores.tolist() == ranked


@pytest.mark.parametrize("method", LEARNING)
def test_vocabularies_teach_by_their_shared_glosses(kin, method):
    model = kin.induce_from_vocabularies(
        ENGLISH, GERMAN[::-1], MEANINGS, MEANINGS[::-1], method=method, examples=2
    )
    examples = model.correspondences[rules(model).index("d:t")].examples
    assert 1 <= len(examples) <= 2
    assert all("d" in x and "t" in y.lower() for x, y in examples)


@pytest.mark.parametrize("method", LEARNING)
def test_a_model_holds_words_only_on_request(kin, method):
    for examples in (0, 20):
        model = kin.induce_correspondences(ENGLISH, GERMAN, method=method, examples=examples)
        assert (b"Finger" in kin.export_model(model)) == bool(examples)


def test_a_name_keeps_its_model_until_it_is_deleted(kin):
    first = kin.import_model(TABLE, save_as="mine")
    assert kin.import_model(TABLE, save_as="mine").digest == first.digest
    with pytest.raises(ModelExists):
        kin.import_model(TABLE[:1], save_as="mine")
    kin.delete_model("mine")
    for call in (kin.get_model, kin.export_model, kin.delete_model):
        with pytest.raises(ModelNotFound, match="mine"):
            call("mine")
    assert kin.import_model(TABLE[:1], save_as="mine").digest != first.digest


def test_an_unsaved_model_is_neither_listed_nor_written(kin, models):
    model = kin.import_model(TABLE)
    assert kin.score_pair("tin", "Zin", model=model).score == 1
    assert kin.list_models() == []
    assert not models.exists()
    kin.delete_model(model)
    with pytest.raises(ModelNotFound):
        kin.get_model(model)


def test_deleting_a_saved_model_by_digest_does_not_pretend_to_work(kin):
    model = kin.import_model(TABLE, save_as="mine")
    with pytest.raises(InvalidInput, match="mine"):
        kin.delete_model(model.digest)


def test_a_listing_has_every_page_and_marks_damaged_files(kin, models, monkeypatch):
    monkeypatch.setattr(common, "PAGE", 2)
    for name in "dbac":
        kin.import_model(TABLE, save_as=name)
    (models / "e.json").write_text("{")
    assert [(one.name, bool(one.error)) for one in kin.list_models()] == [
        (name, name == "e") for name in "abcde"
    ]
    with pytest.raises(ModelUnreadable):
        kin.score_pair("a", "a", model="e")


@pytest.mark.parametrize(
    ("option", "field"),
    [
        ({"method": "guy"}, "method"),
        ({"notation": "ipa"}, "source_notation"),
        ({"target_profile": {"z": "ts"}}, "target_profile"),
        ({"compounds": False}, "compounds"),
    ],
)
def test_an_option_cannot_contradict_the_model(kin, option, field):
    model = kin.induce_correspondences(ENGLISH, GERMAN, method="kondrak", compounds=True)
    assert kin.score_pair("tin", "Zinn", model=model, method="kondrak", notation="spelling").score > 0
    with pytest.raises(InvalidInput, match="contradicts") as caught:
        kin.score_pair("tin", "Zinn", model=model, **option)
    assert caught.value.field == field


@pytest.mark.parametrize("notation", ["spelling", "ipa", "symbols"])
@pytest.mark.parametrize("compounds", [False, True])
def test_an_induced_table_imports_as_the_same_rules(kin, notation, compounds):
    options = {"method": "correspondences", "notation": notation}
    model = kin.induce_correspondences(ENGLISH, GERMAN, compounds=compounds, examples=1, **options)
    copy = kin.import_model(model.correspondences, **options)
    assert kin.get_model(copy).correspondences == model.correspondences
    assert list(kin.score_pairs(ENGLISH, GERMAN, model=copy)) == list(
        kin.score_pairs(ENGLISH, GERMAN, model=model)
    )


@pytest.mark.parametrize(
    ("content", "field", "index"),
    [
        (b"{}", "file", None),
        (b"\xff", "file", None),
        ([], "correspondences", None),
        ([("t", "z"), ("", "-")], "correspondences", 1),
        ([("t", "z"), ("t",)], "content", 1),
        (["tz", "sk:kk"], "content", 0),
        ("model.json", "content", None),
    ],
)
def test_what_is_no_model_is_refused(kin, content, field, index):
    with pytest.raises(InvalidInput) as caught:
        kin.import_model(content)
    assert (caught.value.field, caught.value.index) == (field, index)


def test_trained_parameters_serve_another_pair_in_another_notation(kin):
    model = kin.train_model(ENGLISH, GERMAN, LABELS, save_as="trained")
    assert (model.method, model.correspondences) == ("kondrak", [])
    result = kin.score_pairs(["lomi", "lomi"], ["lumi", "kasta"], model="trained", notation="ipa")
    assert result.probabilities[0] > 0.5 > result.probabilities[1]
    assert result.scores[0] != kin.score_pair("lomi", "lumi", method="kondrak", notation="ipa").score
    assert "d:t" in rules(kin.induce_correspondences(ENGLISH, GERMAN, model="trained"))


def test_training_on_vocabularies(kin):
    cognates = [(at, at) for at in range(60) if LABELS[at]]
    model = kin.train_from_vocabularies(ENGLISH, GERMAN, MEANINGS, MEANINGS, cognates=cognates)
    ranking = kin.rank_vocabulary(*VOCABULARIES, model=model, top=10, explain=True)
    assert all(one.evidence["meaning"] > 0 for one in ranking.explanations)


@pytest.mark.parametrize(
    ("call", "arguments", "options", "field"),
    [
        ("induce_correspondences", (ENGLISH, GERMAN), {"method": "edit"}, "method"),
        ("induce_correspondences", (ENGLISH, GERMAN), {"save_as": "a/b"}, "save_as"),
        ("induce_correspondences", (ENGLISH, GERMAN), {"examples": 21}, "examples"),
        ("induce_correspondences", (ENGLISH[:3], GERMAN[:3]), {}, "sources"),
        ("induce_from_vocabularies", (ENGLISH, GERMAN), {}, "source_glosses"),
        ("train_model", (ENGLISH, GERMAN, [True] * 60), {}, "labels"),
        ("train_model", (ENGLISH, GERMAN, LABELS), {"method": "guy"}, "method"),
        ("train_from_vocabularies", (ENGLISH, GERMAN), {"cognates": [(0, 60)]}, "target_indices"),
        ("train_from_vocabularies", (ENGLISH, GERMAN), {"cognates": [(-1, 0)]}, "source_indices"),
    ],
)
def test_learning_names_what_it_lacks(kin, call, arguments, options, field):
    with pytest.raises(InvalidInput) as caught:
        getattr(kin, call)(*arguments, **{"method": "kondrak"} | options)
    assert caught.value.field == field


def test_a_models_table_does_not_become_another_method_unasked(kin):
    table = kin.induce_correspondences(ENGLISH, GERMAN).correspondences
    with pytest.raises(InvalidInput, match="only describes adaptive"):
        kin.import_model(table)
    assert kin.import_model(table, method="correspondences").method == "correspondences"
    table = kin.induce_correspondences(ENGLISH, GERMAN, method="kondrak").correspondences
    assert kin.import_model(table).method == "kondrak"
