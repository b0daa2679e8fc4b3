import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import settings

from wordkin.client import Client

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@contextmanager
def serving(models, **settings):
    """The one place where tests start a server. Gives its address."""
    from wordkin.server.config import Config
    from wordkin.server.serving import Server

    server = Server(Config(port=0, models=str(models), **settings))
    server.start()
    try:
        yield server.address
    finally:
        server.stop()


@pytest.fixture(scope="session")
def gold():
    """The folder of public gold data, which is not part of the project."""
    if not (folder := os.environ.get("WORDKIN_GOLD")):
        pytest.skip("WORDKIN_GOLD does not name the gold data")
    return Path(folder)


@pytest.fixture(autouse=True)
def models(tmp_path, monkeypatch):
    """This test's folder of models. No test sees the user's own, or the user's server."""
    for name in list(os.environ):
        if name.startswith("WORDKIN_") and name not in ("WORDKIN_GOLD", "WORDKIN_CACHE"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("WORDKIN_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


@pytest.fixture
def address(models):
    with serving(models) as address:
        yield address


@pytest.fixture(params=["local", "socket"])
def kin(request, models):
    """A client of a fresh engine: once in this process, and once over a socket."""
    local = request.param == "local"
    with Client.local(models) if local else Client(request.getfixturevalue("address")) as client:
        yield client


@pytest.fixture(scope="session")
def engine(tmp_path_factory):
    """An engine in this process, for tests that save no model."""
    return Client.local(tmp_path_factory.mktemp("models"), threads=1)
