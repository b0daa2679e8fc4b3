"""Safe by default. Nothing here listens beyond loopback, or connects to another host."""

import asyncio
import logging

import grpc
import pytest
import trustme
from grpc_health.v1 import health_pb2, health_pb2_grpc

from tests.conftest import serving
from wordkin.cli import main
from wordkin.client import AsyncClient, Client, InvalidInput, Unauthenticated, Unavailable, WordkinError, call
from wordkin.server.config import Config, StartError
from wordkin.server.service import Service
from wordkin.server.serving import Server

TOKEN = "open-sesame"


@pytest.fixture(autouse=True)
def no_retries(monkeypatch):
    monkeypatch.setattr(call, "BACKOFF", ())


@pytest.fixture(scope="module")
def pem(tmp_path_factory):
    """Paths of certificates, each with its key. The stranger's is from another authority."""
    folder, authority, other = tmp_path_factory.mktemp("pem"), trustme.CA(), trustme.CA()
    blobs = {
        "ca": authority.cert_pem,
        "other_ca": other.cert_pem,
        "server": authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem,
        "client": authority.issue_cert("client.test").private_key_and_cert_chain_pem,
        "stranger": other.issue_cert("client.test").private_key_and_cert_chain_pem,
    }
    for name, blob in blobs.items():
        blob.write_to_path(folder / name)
    return {name: folder / name for name in blobs}


def identity(path):
    return {"tls_cert": path, "tls_key": path}


def score(address, **security):
    with Client(address, **security) as kin:
        return kin.score_pair("night", "night", method="edit").score


def command(address, **flags):
    given = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
    return main(["score", "night", "Nacht", "--server", address, *given])


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "localhost.example"])
def test_beyond_loopback_it_needs_credentials(host, pem, monkeypatch, capsys):
    monkeypatch.setattr(Server, "_bind", lambda _: pytest.fail("it was about to listen"))
    assert main(["serve", "--host", host]) == 1
    assert "--allow-unauthenticated" in capsys.readouterr().err
    tls = identity(pem["server"])
    with pytest.raises(StartError, match="anyone could call"):
        Config(host, **tls).check()
    for enough in ({"token": TOKEN}, {"tls_client_ca": pem["ca"], **tls}, {"allow_unauthenticated": True}):
        Config(host, **enough).check()


def test_it_listens_on_loopback_by_default(address):
    assert address.startswith("127.0.0.1:")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"token": ""}, "not empty"),
        ({"token": "two\nlines"}, "printable ASCII"),
        ({"token": "\udcff"}, "printable ASCII"),
        ({"tls_cert": "file"}, "needs both"),
        ({"tls_client_ca": "file"}, "needs both"),
        ({"max_queue": -1}, "--max-queue must be"),
    ],
)
def test_unsound_settings_are_refused(settings, message):
    with pytest.raises(StartError, match=message):
        Config(**settings).check()


def test_a_token(models, tmp_path, monkeypatch):
    (file := tmp_path / "token").write_text(f"{TOKEN}\n")
    with serving(models, token_file=file) as address, grpc.insecure_channel(address) as channel:
        assert score(address, token=TOKEN) == 1
        for wrong in (None, TOKEN[:-1], TOKEN + "x"):
            with pytest.raises(Unauthenticated):
                score(address, token=wrong)
        with Client(address) as kin, pytest.raises(Unauthenticated):
            kin.extract_lexicon(["a"], ["b"])
        health = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest())
        assert health.status == health.SERVING
        assert (command(address), command(address, token=TOKEN)) == (1, 0)
        monkeypatch.setenv("WORDKIN_TOKEN", TOKEN)
        assert command(address) == 0


def test_tls(models, pem):
    trusting = {"token": TOKEN, "tls_ca": pem["ca"]}

    async def awaited():
        async with AsyncClient(address, **trusting) as kin:
            return await kin.list_models()

    with serving(models, token=TOKEN, **identity(pem["server"])) as address:
        assert (score(address, **trusting), command(address, **trusting)) == (1, 0)
        assert asyncio.run(awaited()) == []
        for other in ({}, {"tls": True}, {"tls_ca": pem["other_ca"]}):
            with pytest.raises(Unavailable):
                score(address, token=TOKEN, **other)


def test_mutual_tls(models, pem):
    with serving(models, tls_client_ca=pem["ca"], **identity(pem["server"])) as address:
        known = {"tls_ca": pem["ca"], **identity(pem["client"])}
        assert (score(address, **known), command(address, **known)) == (1, 0)
        for unknown in ({}, identity(pem["stranger"])):
            with pytest.raises(Unavailable):
                score(address, tls_ca=pem["ca"], **unknown)
            assert command(address, tls_ca=pem["ca"], **unknown) == 1


@pytest.mark.parametrize("empty", ["tls_cert", "tls_client_ca"])
def test_an_empty_tls_file_does_not_turn_tls_off(models, pem, tmp_path, empty):
    (tmp_path / "empty").touch()
    with pytest.raises(StartError), serving(models, **identity(pem["server"]) | {empty: tmp_path / "empty"}):
        pass


@pytest.mark.parametrize(
    "address",
    [
        "other.test:1",
        "192.0.2.1:1",
        "localhost:1,other.test:1",
        "localhost.test:1",
        "dns://a.test/localhost:1",
    ],
)
def test_a_token_goes_to_another_host_in_clear_only_when_told(address, monkeypatch):
    for opener in ("insecure_channel", "secure_channel"):
        monkeypatch.setattr(grpc, opener, lambda *_: pytest.fail("it was about to connect"))
    for kind in (Client, AsyncClient):
        with pytest.raises(InvalidInput, match="in clear"):
            kind(address, token=TOKEN)
        kind(address, token=TOKEN, tls=True)
        kind(address, token=TOKEN, insecure_token=True)
    assert command(address, token=TOKEN) == 2


def test_an_internal_error_reveals_nothing(models, monkeypatch, caplog):
    def fail(self, request, work):
        raise KeyError(request.source.form)

    monkeypatch.setattr(Service, "ScorePair", fail)
    caplog.set_level(logging.INFO)
    with serving(models) as address, pytest.raises(WordkinError, match=r"^internal error$"):
        score(address)
    assert '"error": "KeyError"' in caplog.text
    assert "night" not in caplog.text


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_second_server_on_the_port_fails(address, host):
    with pytest.raises(StartError, match="the port is taken"):
        Server(Config(host, int(address.rpartition(":")[2])))
