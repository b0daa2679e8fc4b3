"""Models are never lost, as a caller sees it over a socket."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from fsspec.implementations.local import LocalFileSystem

from benchmarks.operations import generation
from tests.conftest import serving
from tests.support import ENGLISH, GERMAN
from wordkin.client import Client, InvalidInput, ModelExists, ModelNotFound, ModelUnreadable
from wordkin.core.methods.settings import Settings
from wordkin.core.store import registry
from wordkin.core.store.model_file import seal, unseal
from wordkin.v1 import limits

STORED = Path(__file__).parent / "models"


@pytest.fixture
def remote(address):
    with Client(address) as client:
        yield client


def table(number, rows=1):
    return [("p", "f", number + row) for row in range(rows)]


@pytest.mark.parametrize("kind", ["adaptive", "kondrak", "guy", "table"])
def test_files_of_format_1_open_and_score(kind):
    """Users have such files: never make these again to get this test to pass."""
    file = json.loads((STORED / f"{kind}.json").read_bytes())
    with serving(STORED) as address, Client(address) as kin:
        model = kin.get_model(kind)
        cognate, unrelated = kin.score_pairs(["hand", "dog"], ["Hand", "Hund"], model=kind).scores
    assert (file["format"], model.digest) == (1, file["digest"])
    assert model.correspondences
    assert cognate > unrelated


def test_of_concurrent_saves_through_two_replicas_one_wins(remote, models):
    def save(number):
        with suppress(ModelExists):
            return (remote, other)[number % 2].import_model(table(number), save_as="name").digest

    with serving(models) as address, Client(address) as other, ThreadPoolExecutor(8) as pool:
        winners = list(filter(None, pool.map(save, range(8))))
        assert winners == [remote.get_model("name").digest] == [other.get_model("name").digest]


def test_saving_again_is_safe_and_other_content_is_refused(remote, models):
    first = remote.induce_correspondences(ENGLISH, GERMAN, save_as="name")
    assert remote.induce_correspondences(ENGLISH, GERMAN, save_as="name") == first
    with pytest.raises(ModelExists):
        remote.import_model(table(1), save_as="name")
    assert json.loads((models / "name.json").read_bytes())["digest"] == first.digest


def test_eviction_and_restart_lose_no_saved_model(models):
    with serving(models, model_memory_mib=1) as address, Client(address) as kin:
        digests = [kin.import_model(table(at, 1000), save_as=f"m{at}").digest for at in range(3)]
        unsaved = [kin.import_model(table(at, 1000)) for at in range(3, 6)]
        with pytest.raises(ModelNotFound, match="only saved models"):
            kin.get_model(unsaved[0])
        assert [kin.get_model(f"m{at}").digest for at in range(3)] == digests
    with serving(models) as address, Client(address) as kin:
        assert [kin.get_model(digest).digest for digest in digests] == digests
        assert [model.digest for model in kin.list_models()] == digests


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path, good: path.write_bytes(good[:-9]), "damaged"),
        (lambda path, good: path.write_bytes(b""), "damaged"),
        (lambda path, good: path.write_bytes(good.replace(b'"f"', b'"v"')), "digest"),
        (lambda path, good: path.write_bytes(good.replace(b'"format":1', b'"format":2')), "upgrade"),
        (lambda path, good: path.write_bytes(good.ljust(limits.MODEL_BYTES + 1)), "limit of 33,554,432"),
        (lambda path, good: path.mkdir(), "cannot be read"),
        (lambda path, good: path.symlink_to("nowhere"), "cannot be read"),
    ],
    ids=["cut", "empty", "changed", "newer", "oversized", "folder", "broken link"],
)
def test_a_bad_file_harms_no_other_model(remote, models, spoil, message):
    good = remote.import_model(table(1), save_as="good")
    spoil(models / "bad.json", remote.export_model(good))
    with pytest.raises(ModelUnreadable, match=f"'bad'.*{message}"):
        remote.score_pair("pa", "fa", model="bad")
    with pytest.raises(ModelUnreadable):
        remote.import_model(table(2), save_as="bad")
    assert [(one.name, bool(one.error)) for one in remote.list_models()] == [("bad", True), ("good", False)]
    assert remote.get_model("good").digest == good.digest


def test_an_adaptive_file_with_only_a_table_learns_anew(remote):
    model = unseal((STORED / "kondrak.json").read_bytes()).model.changed(settings=Settings("adaptive"))
    imported = remote.import_model(seal(model).content)
    assert remote.rank_word_list(ENGLISH, GERMAN, model=imported, explain=True).correspondences


def test_a_damaged_model_can_be_deleted(remote, models):
    models.mkdir()
    (models / "bad.json").write_text("{")
    remote.delete_model("bad")
    assert remote.list_models() == []


def test_the_loser_of_two_deletions_finds_no_model(remote, monkeypatch):
    monkeypatch.setattr(LocalFileSystem, "exists", lambda *_: True)  # it was there a moment ago
    with pytest.raises(ModelNotFound):
        remote.delete_model("name")


@pytest.mark.parametrize(
    "name", ["../outside", "a/../../outside", "{}/outside", "..\\outside", "..", "a\0", "*"]
)
def test_a_name_cannot_leave_the_store(remote, tmp_path, name):
    file = remote.export_model(remote.import_model(table(1), save_as="a"))
    (tmp_path / "outside.json").write_bytes(file)
    before = sorted(tmp_path.rglob("*"))
    for call in (remote.get_model, remote.delete_model, lambda name: remote.import_model(file, save_as=name)):
        with pytest.raises(InvalidInput, match="not a valid name"):
            call(name.format(tmp_path))
    assert sorted(tmp_path.rglob("*")) == before


def test_a_replica_sees_saves_at_once_and_deletions_after_the_delay(remote, models, monkeypatch):
    monkeypatch.setattr(registry, "FRESH_SECONDS", 0)
    with serving(models) as address, Client(address) as other:
        for number in range(2):
            saved = remote.import_model(table(number), save_as="name")
            assert other.get_model("name").digest == other.get_model(saved.digest).digest == saved.digest
            remote.delete_model("name")
            for reference in ("name", saved.digest):
                with pytest.raises(ModelNotFound):
                    other.get_model(reference)


RULE = {"source": "a", "target": "a", "source_key": "a", "target_key": "a"}


@pytest.mark.parametrize(
    ("settings", "fields", "message"),
    [
        *(({"weights": {"phonetic": weight}}, {}, "weights: each must be") for weight in (0, -5, 1e308)),
        ({"source_profile": [["a", "a " * 100]]}, {}, "limit of 64"),
        ({"source_profile": [[str(at), "a"] for at in range(5001)]}, {}, "limit of 5,000"),
        ({"vowels": True}, {}, "is an option of guy"),
        ({}, {"correspondences": [RULE | {"source_key": " ".join("a" * 9)}]}, "limit of 8"),
        ({}, {"correspondences": [RULE], "examples": []}, "examples"),
    ],
)
def test_a_file_gets_the_checks_of_options_and_tables(remote, models, settings, fields, message):
    file = generation.seal({"settings": {"method": "kondrak"} | settings} | fields)
    with pytest.raises(InvalidInput, match=message):
        remote.import_model(file)
    models.mkdir()
    (models / "copied.json").write_bytes(file)
    with pytest.raises(ModelUnreadable, match=message):
        remote.score_pair("a", "a", model="copied")


def test_a_corpus_that_teaches_nothing_saves_nothing(remote):
    with pytest.raises(InvalidInput, match="no model to save: nothing could be learned"):
        remote.extract_lexicon(["the water"], ["das Wasser"], save_as="name")
    assert remote.list_models() == []
