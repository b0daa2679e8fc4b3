"""A network that remembers its inputs, so that gradients can flow back through the engine's own code."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
import numpy as np

from wordkin.core.arrays import Floats
from wordkin.core.kernels.vector import LANES
from wordkin.core.networks import Network

DATA = Path(__file__).parents[2] / "core/wordkin/core/data"

MOMENTUM, SQUARE_MOMENTUM, EPSILON = 0.9, 0.99, 1e-6


class Learner(Network):
    def __init__(self, inputs: int, bias: list[float], random: np.random.Generator, decay: float) -> None:
        first = random.normal(0, 0.7 / inputs**0.5, (inputs + 1, LANES))
        super().__init__(first, random.normal(0, 0.02, (len(bias), LANES)), np.array(bias))
        self.seen: list[Floats] = []
        self._decay, self._steps = decay, 0
        self._gradients, self._means, self._squares = (
            [np.zeros_like(w) for w in self.weights] for _ in range(3)
        )

    def __call__(self, inputs: Floats) -> Floats:
        self.seen = [*self.seen[-1:], inputs]
        return super().__call__(inputs)

    def back(self, gradient: Floats, inputs: Floats) -> Floats:
        """Add to the gradients of the weights, and give the gradient of the first input."""
        first, second, _ = self.weights
        gradient = gradient.astype(np.float32).reshape(len(inputs), -1)
        hidden = np.maximum(inputs @ first[:-1] + first[-1], 0)
        inner = np.dot(gradient, second) * (hidden > 0)
        self._gradients[0][:-1] += inputs.T @ inner
        self._gradients[0][-1] += inner.sum(0)
        self._gradients[1] += gradient.T @ hidden
        self._gradients[2] += gradient.sum(0)
        return inner @ first[0]

    def step(self, rate: float) -> None:
        """AdamW."""
        self._steps += 1
        for weights, gradient, mean, square in zip(
            self.weights, self._gradients, self._means, self._squares, strict=True
        ):
            mean += (1 - MOMENTUM) * (gradient - mean)
            square += (1 - SQUARE_MOMENTUM) * (gradient**2 - square)
            spread = np.sqrt(square / (1 - SQUARE_MOMENTUM**self._steps))
            change = mean / (1 - MOMENTUM**self._steps) / (spread + EPSILON)
            weights -= rate * (change + self._decay * weights * (weights.ndim > 1))
            gradient[:] = 0


def cooled(step: int, steps: int) -> float:
    """The share of the learning rate: all of it for a third of the steps, then less and less."""
    return min(1, 1.5 * (1 - step / steps))


def save(name: str, networks: Mapping[str, Network]) -> None:
    layers = {
        part: [w.astype(float).round(4).tolist() for w in one.weights] for part, one in networks.items()
    }
    (DATA / f"{name}.json").write_bytes(msgspec.json.encode(layers) + b"\n")
