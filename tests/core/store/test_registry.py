import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from wordkin.core.errors import (
    InvalidInput,
    ModelExists,
    ModelNotFound,
    ModelUnreadable,
    StoreUnusable,
)
from wordkin.core.methods.model import Model
from wordkin.core.methods.settings import Settings
from wordkin.core.store import registry as registry_module
from wordkin.core.store.folder import Store
from wordkin.core.store.model_file import seal, unseal
from wordkin.core.store.registry import Registry


def sealed(prior=0.5):
    return seal(Model(Settings(method="kondrak"), [], prior=prior))


def test_a_file_survives_reformatting():
    content = json.dumps(json.loads(sealed().content), indent=2, sort_keys=True).encode()
    assert unseal(content)[:2] == sealed()[:2]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [(b"0.5", b"0.6", "damaged"), (b'"format":1', b'"format":99', "upgrade"), (b"}}", b"", "not a model")],
)
def test_a_changed_file_is_refused(old, new, message):
    with pytest.raises(ModelUnreadable, match=message):
        unseal(sealed().content.replace(old, new))


def test_memory_is_bounded_and_saved_models_come_back():
    registry = Registry(Store(), budget=1)
    registry.add(sealed(0.1), "saved")
    registry.add(sealed(0.2))
    registry.add(sealed(0.3))
    with pytest.raises(ModelNotFound):
        registry.get(sealed(0.2).digest)
    assert registry.get(sealed(0.1).digest) == registry.get("saved") == sealed(0.1)


def test_replicas_see_each_others_changes(monkeypatch):
    monkeypatch.setattr(registry_module, "FRESH_SECONDS", 0)
    first, second = Registry(Store()), Registry(Store())
    first.add(sealed(0.1), "name")
    assert second.get("name") == sealed(0.1)
    first.delete("name")
    first.add(sealed(0.2), "name")
    assert second.get("name") == sealed(0.2)


def test_of_many_writers_to_one_name_one_wins(models):
    def save(prior):
        try:
            Registry(Store()).add(sealed(prior), "name")
        except ModelExists:
            return None
        return prior

    with ThreadPoolExecutor(4) as pool:
        winners = list(filter(None, pool.map(save, [0.1, 0.2, 0.3, 0.4])))
    assert winners == [Registry(Store()).get("name").model.prior]
    assert [path.name for path in models.iterdir()] == ["name.json"]


def test_a_store_at_a_url(tmp_path):
    store = Store(f"memory://{tmp_path.name}")
    assert (store.create("a", b"first"), store.create("a", b"second")) == (True, False)
    assert (store.names(), store.read("a"), store.read("b")) == (["a"], b"first", None)
    assert (store.delete("a"), store.delete("a"), store.names()) == (True, False, [])


@pytest.mark.parametrize("name", ["../up", "a/b", ".hidden", "a b", "ä", "a" * 101, "a\n"])
def test_a_name_is_one_plain_file_name(name, models):
    with pytest.raises(InvalidInput, match="not a valid name"):
        Registry(Store()).add(sealed(), name)
    assert not models.exists()


def test_a_store_that_cannot_be_written_is_unusable(models):
    models.write_text("a file in place of the folder")
    with pytest.raises(StoreUnusable):
        Registry(Store()).add(sealed(), "name")
