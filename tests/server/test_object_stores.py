"""Stores at URLs, and MinIO as a real one: on loopback, with credentials that are made up."""

import os
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import fsspec
import pytest
from fsspec.implementations.memory import MemoryFileSystem

from benchmarks.operations.harness import free_port, wait_for
from tests.conftest import serving
from wordkin.client import Client, ModelExists, ModelNotFound, StoreUnusable
from wordkin.server.config import StartError

USER, PASSWORD = "made-up-user", "made-up-password"
TABLE = [("p", "f")]


def is_ready(port):
    with suppress(OSError), closing(HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
        connection.request("GET", "/minio/health/cluster")
        return connection.getresponse().status == 200


@pytest.fixture(scope="module")
def minio(tmp_path_factory):
    """Its URL."""
    if not (program := shutil.which("minio")):
        pytest.skip("MinIO is not installed")
    folder, port = tmp_path_factory.mktemp("minio"), free_port()
    settings = {"ROOT_USER": USER, "ROOT_PASSWORD": PASSWORD, "BROWSER": "off", "UPDATE": "off"}
    variables = {f"MINIO_{name}": value for name, value in settings.items()} | {"HOME": str(folder)}
    command = [program, "server", "--quiet", "--address", f"127.0.0.1:{port}", str(folder / "data")]
    with subprocess.Popen(command, env=variables) as server:
        try:
            wait_for(lambda: is_ready(port))
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


@pytest.fixture
def s3(minio, monkeypatch, tmp_path):
    """The settings of every s3:// URL."""
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"):
        monkeypatch.setenv(name, str(tmp_path / "none"))
    settings = {"endpoint_url": minio, "key": USER, "secret": PASSWORD, "config_kwargs": {"proxies": {}}}
    monkeypatch.setitem(fsspec.config.conf, "s3", settings)
    return settings


def test_of_rival_saves_to_minio_one_wins_and_the_others_are_told(s3):
    def save(number):
        try:
            return kin.import_model([("p", "bdfgklmn"[number])], save_as="name").digest
        except ModelExists:
            return None

    fsspec.filesystem("s3").mkdir("bucket")
    with serving("s3://bucket/models") as address, Client(address) as kin, ThreadPoolExecutor(8) as pool:
        assert kin.list_models() == []
        (winner,) = filter(None, pool.map(save, range(8)))
        other = Client.local("s3://bucket/models")
        assert [(model.name, model.digest) for model in other.list_models()] == [("name", winner)]
        assert other.import_model(kin.export_model("name"), save_as="name").digest == winner
        kin.delete_model("name")
        with pytest.raises(ModelNotFound):
            kin.delete_model("name")


@pytest.mark.parametrize(
    "ask",
    [
        lambda kin: kin.list_models(),
        lambda kin: kin.get_model("name"),
        lambda kin: kin.delete_model("name"),
        lambda kin: kin.import_model(TABLE, save_as="name"),
    ],
    ids=["list", "get", "delete", "save"],
)
def test_a_missing_bucket_is_no_outage(s3, ask):
    with serving("s3://absent/models") as address, Client(address) as kin:
        with pytest.raises(StoreUnusable, match="bucket does not exist"):
            ask(kin)
        assert kin.score_pair("a", "a", method="edit").score == 1


def test_wrong_credentials_are_no_outage(s3):
    s3["secret"] = "another-password"
    with pytest.raises(StoreUnusable, match="credentials"):
        Client.local("s3://bucket/models").list_models()


def test_a_store_that_ignores_conditional_writes_takes_no_model(monkeypatch, tmp_path):
    real = MemoryFileSystem.pipe_file
    monkeypatch.setattr(
        MemoryFileSystem, "pipe_file", lambda self, path, value, mode: real(self, path, value)
    )
    with serving(f"memory://{tmp_path.name}") as address, Client(address) as kin:
        with pytest.raises(StoreUnusable, match="ignores conditional writes"):
            kin.import_model(TABLE, save_as="name")
        assert kin.list_models() == []


def test_a_cached_url_takes_no_model(tmp_path):
    with pytest.raises(StoreUnusable, match="cache"):
        Client.local(f"simplecache::memory://{tmp_path.name}").import_model(TABLE, save_as="name")
    assert not Path("/", tmp_path.name).exists()


def test_an_unknown_scheme_is_refused_at_once():
    with pytest.raises(StartError, match="nonsense"), serving("nonsense://models"):
        pass
    with pytest.raises(StoreUnusable, match="nonsense"):
        Client.local("nonsense://models").list_models()
