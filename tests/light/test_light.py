"""The light client, installed as users install it, gives what the whole product does."""

import json
import os
import pickle
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest
import trustme

from tests.conftest import serving
from wordkin.client import files
from wordkin.core import __version__

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "client/pyproject.toml").read_text())["project"]
OLD = "numpy<2", "protobuf<5"
LOWEST = [requirement.replace(">=", "==") for requirement in PROJECT["dependencies"]]


def run(*command, **keywords):
    # PYTHONPATH could lend the light client the engine. Only the whole product's own scripts keep it.
    whole = command[0] == sys.executable and command[1] != "-m"
    environment = os.environ if whole else os.environ | {"PYTHONPATH": ""}
    return subprocess.run(command, capture_output=True, text=True, env=environment, **keywords)


def output(*command, **keywords):
    done = run(*command, **keywords)
    assert done.returncode == 0, done.stderr
    return done.stdout


def pip(python, *arguments):
    return output(sys.executable, "-m", "pip", "--python", python, *arguments)


def from_folder(_):
    return [ROOT / "client", *LOWEST]


def from_git(folder):
    """A repository of its own, so that changes count before they are committed."""
    for name in ("client", "protos", "core"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / ".gitignore", folder)
    git = "git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org"
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        output(*git, *arguments)
    return [f"git+{folder.as_uri()}#subdirectory=client", *OLD]


def from_sdist(folder):
    """uv builds the wheel from the sdist. It goes beside the newest libraries."""
    output(sys.executable, "-m", "uv", "build", "--python", sys.executable, "-o", folder, ROOT / "client")
    return list(folder.glob("*.whl"))


@pytest.fixture(scope="module", params=[from_folder, from_git, from_sdist])
def python(request, tmp_path_factory):
    """The interpreter of a new environment with the light client."""
    if request.param is from_folder and sys.version_info >= (3, 12):
        pytest.skip("the lowest NumPy has wheels only up to Python 3.11")
    venv.create(folder := tmp_path_factory.mktemp("venv"), symlinks=True)
    pip(folder / "bin/python", "install", *request.param(tmp_path_factory.mktemp("source")))
    return folder / "bin/python"


@pytest.fixture(scope="module")
def tour(tmp_path_factory):
    """Runs the tour in an interpreter, on a fresh server that wants mutual TLS and a token."""
    folder, authority = tmp_path_factory.mktemp("pem"), trustme.CA()
    authority.cert_pem.write_to_path(ca := folder / "ca")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(own := folder / "own")

    def take(python):
        security = {"token": "sesame", "tls_cert": own, "tls_key": own}
        with serving(tmp_path_factory.mktemp("models"), tls_client_ca=ca, **security) as address:
            script = Path(__file__).with_name("tour.py")
            return json.loads(
                output(python, script, address, json.dumps(security | {"tls_ca": ca}, default=str))
            )

    return take


@pytest.fixture(scope="module")
def expected(tour):
    return tour(sys.executable)


def test_the_tour_works_in_the_whole_product(expected):
    for seen in (expected["blocking"], expected["awaited"]):
        assert [one for one in seen["every"] + seen["odd"] if "error" in one] == []
        assert all("error" in one for one in seen["bad"])
        assert [violation[:2] for violation in seen["bad"][0]["violations"]] == [
            ["sources", 0],
            ["sources", 2],
        ]
    assert expected["refused"]["error"] == "Unauthenticated"


@pytest.mark.light
def test_it_gives_the_same_results_and_errors(python, tour, expected):
    seen = tour(python)
    assert seen["refused"] == expected["refused"]
    for client in ("blocking", "awaited"):
        for group, outcomes in expected[client].items():
            for found, wanted in zip(seen[client][group], outcomes, strict=True):
                assert found == wanted


@pytest.mark.light
def test_it_is_small(python):
    versions = {one["name"]: one["version"] for one in json.loads(pip(python, "list", "--format=json"))}
    print(versions)
    assert len(versions) <= 7
    assert versions["wordkin-client"] == __version__
    (package,) = python.parents[1].glob("lib/*/site-packages/wordkin")
    assert {path.name: (path / "py.typed").exists() for path in package.iterdir()} == {
        "client": True,
        "v1": True,
    }


@pytest.mark.light
@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("Client.local()", "pip install ."),
        ("AsyncClient.local()", "pip install ."),
        ("files.read_table('words.xlsx')", "pip install python-calamine"),
        ("files.read_entries('metadata.json')", "pip install pycldf"),
        ("files.read_word_list('bare.tsv')", "pip install babel"),
        ("files.write_table({'a': [1]}, Path('new.xlsx'), 'xlsx')", "pip install xlsxwriter"),
        ("Model('', '', '', {}, []).to_pandas()", "pip install pandas"),
    ],
)
def test_what_needs_more_says_so(python, code, advice, tmp_path):
    files.write_table({"FORM": ["night"]}, tmp_path / "words.xlsx", "xlsx")
    (tmp_path / "metadata.json").write_text("{}")
    (tmp_path / "bare.tsv").write_text("night\tnacht\nfish\tvis\n")
    imports = "from pathlib import Path; from wordkin.client import AsyncClient, Client, Model, files"
    last = run(python, "-c", f"{imports}; {code}", cwd=tmp_path).stderr.splitlines()[-1]
    assert last.startswith("ModuleNotFoundError")
    assert advice in last


def test_the_readers_can_go_to_another_process():
    assert pickle.loads(pickle.dumps(files.read_table)) is files.read_table
