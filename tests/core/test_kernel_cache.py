"""The cache of machine code, and the time that filling it takes."""

import os
import subprocess
import sys

import pytest

from wordkin.core import clock

# It tells the score, whether it compiled, and whether the clock of deadlines stood still meanwhile.
PROGRAM = """
import time
from numba.core import event
from wordkin.client import Client
from wordkin.core import clock
with event.install_recorder("numba:compile") as compiling:
    score = Client.local().score_pair("abc", "abd", method="dice").score
lost = time.monotonic() - clock.now()
spent = compiling.buffer[-1][0] - compiling.buffer[0][0] if compiling.buffer else 0
print(score, bool(compiling.buffer), lost >= spent)
"""
DAMAGE = {
    "changed": lambda code: code[: len(code) // 8] + bytes(64) + code[len(code) // 8 + 64 :],
    "cut": lambda code: code[:10],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_costs_one_recompile_and_no_deadline(tmp_path, damage):
    def run():
        variables = os.environ | {"WORDKIN_CACHE": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", PROGRAM], env=variables, text=True).split()

    assert run() == ["0.5", "True", "True"]
    (file,) = tmp_path.glob("*/*")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert [run(), run()] == [["0.5", "True", "True"], ["0.5", "False", "True"]]


def test_pauses_that_overlap_count_once(monkeypatch):
    seconds = [0]
    monkeypatch.setattr(clock, "_state", clock._State())
    monkeypatch.setattr(clock, "time", type("Time", (), {"monotonic": lambda: seconds[0]}))
    with clock.paused():
        seconds[0] += 10
        with clock.paused():
            seconds[0] += 10
        assert clock.now() == 0
    seconds[0] += 3
    assert clock.now() == 3
