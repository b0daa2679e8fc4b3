import csv
import io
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
        return list(csv.DictReader(io.StringIO(self.out), delimiter="\t"))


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
