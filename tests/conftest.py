import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def gold():
    """The folder of public gold data, which is not part of the project."""
    if not (folder := os.environ.get("WORDKIN_GOLD")):
        pytest.skip("WORDKIN_GOLD does not name the gold data")
    return Path(folder)
