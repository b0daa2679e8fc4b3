"""The small networks behind `adaptive`, and their shipped weights."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np

from wordkin.core.arrays import Bools, Floats
from wordkin.core.kernels.network import apply

Networks = Mapping[str, Callable[[Floats], Floats]]


class Network:
    """One hidden layer of rectified units, as wide as a vector."""

    def __init__(self, first: Floats, second: Floats, bias: Floats) -> None:
        self.weights = [np.array(layer, np.float32) for layer in (first, second, bias)]

    def __call__(self, inputs: Floats) -> Floats:
        return apply(inputs, *self.weights)


@cache
def shipped(name: str) -> Networks:
    layers = msgspec.json.decode((files("wordkin.core") / f"data/{name}.json").read_bytes())
    return {part: Network(*weights) for part, weights in layers.items()}


def stacked(*columns: Floats | Bools | float) -> Floats:
    """Inputs for a network. The first column gives the number of rows."""
    inputs = np.empty((len(columns[0]), len(columns)), np.float32)  # type: ignore[arg-type]
    for at, column in enumerate(columns):
        inputs[:, at] = column
    return inputs
