"""A network with one hidden layer. Unlike a BLAS call, it gives a row the same result in any batch."""

import numpy as np

from wordkin.core.arrays import Floats
from wordkin.core.kernels.jit import kernel
from wordkin.core.kernels.vector import load, total


@kernel
def apply(inputs: Floats, first: Floats, second: Floats, bias: Floats) -> Floats:
    """The hidden layer is one vector. `first` has a row for each input and a last one for its bias."""
    outputs = np.empty((len(inputs), len(second)), np.float32)
    for row in range(len(inputs)):
        hidden = load(first, len(first) - 1)
        for column in range(inputs.shape[1]):
            hidden = hidden + load(first, column) * inputs[row, column]
        hidden = max(hidden, 0)
        for output in range(len(second)):
            outputs[row, output] = total(hidden * load(second, output)) + bias[output]
    return outputs
