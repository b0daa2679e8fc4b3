"""What Guy's method learns."""

from typing import Annotated

from msgspec import Meta, Struct


class GuyParameters(Struct, frozen=True):
    """Weights by source key and target key, with a last row and column for null."""

    source_keys: list[str]
    target_keys: list[str]
    weights: list[list[Annotated[float, Meta(ge=-1e3, le=1e3)]]]
    vowels: tuple[list[str], list[str]] | None

    def __post_init__(self) -> None:
        if [len(row) for row in self.weights] != [len(self.target_keys) + 1] * (len(self.source_keys) + 1):
            raise ValueError("the weights do not match the keys")
