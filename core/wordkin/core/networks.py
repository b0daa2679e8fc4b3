"""Small networks, and their shipped weights."""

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


def stacked(rows: int, **features: Floats | Bools | float) -> Floats:
    """Inputs for a network, a column for each feature. The weights were fitted on them in this order."""
    inputs = np.empty((rows, len(features)), np.float32)
    for at, feature in enumerate(features.values()):
        inputs[:, at] = feature
    return inputs


def levelled(values: Floats, reach: float) -> Floats:
    """A feature that follows the values up to about `reach`, and then levels off."""
    feature: Floats = np.tanh(values / reach)
    return feature
