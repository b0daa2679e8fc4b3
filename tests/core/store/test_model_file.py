"""Large model files."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.operations.generation import seal
from wordkin.core.errors import ModelUnreadable
from wordkin.core.kernels.nesting import count_values
from wordkin.core.store.model_file import unseal

RULE = dict.fromkeys(("source", "target", "source_key", "target_key"), "a")
VALUES = st.recursive(st.text('a,"\\[}', max_size=4), lambda inner: st.lists(inner, max_size=4))


def lengths(value):
    return [len(value), *(one for item in value for one in lengths(item))] if isinstance(value, list) else []


@given(VALUES)
def test_values_are_counted_outside_strings(value):
    several = [length for length in lengths(value) if length > 1]
    counted = count_values(np.frombuffer(json.dumps(value).encode(), np.uint8))
    assert counted == (sum(several) - len(several), max(several, default=0))


def test_examples_may_fill_a_file_but_no_list_may():
    table = {"settings": {"method": "correspondences"}, "correspondences": [RULE] * 400}
    opened = unseal(seal(table | {"examples": [[["a", "b"]] * 3000] * 400}))
    assert sum(map(len, opened.model.examples)) == 1_200_000
    with pytest.raises(ModelUnreadable, match="in one list"):
        unseal(seal(table | {"unknown": [0] * 400_000}))
