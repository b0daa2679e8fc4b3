import csv
import io
import shutil
from typing import NamedTuple

import pytest

from wordkin.cli import main


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.code == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out), delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run a command in an empty folder. Text is split at spaces, and a path is one argument."""
    monkeypatch.chdir(tmp_path)

    def run(*parts):
        code = main(
            [word for part in parts for word in (part.split() if isinstance(part, str) else [str(part)])]
        )
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    """Write a file into the command's folder. In text, | stands for a tab."""

    def write(text, name="words.tsv"):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.replace("|", "\t").encode())
        return path

    return write


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
