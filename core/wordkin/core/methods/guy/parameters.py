"""What Guy's method learns."""

from typing import Annotated

from msgspec import Meta, Struct

from wordkin.core.words.encoding import OWN_ROWS

Keys = Annotated[list[str], Meta(max_length=OWN_ROWS)]  # only so many are ever learned


class GuyParameters(Struct, frozen=True):
    """Weights by source key and target key, with a last row and column for null."""

    source_keys: Keys
    target_keys: Keys
    weights: list[list[Annotated[float, Meta(ge=-1e3, le=1e3)]]]
    vowels: tuple[Keys, Keys] | None

    def __post_init__(self) -> None:
        if [len(row) for row in self.weights] != [len(self.target_keys) + 1] * (len(self.source_keys) + 1):
            raise ValueError("the weights do not match the keys")
