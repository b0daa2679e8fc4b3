"""A model: plain, immutable data about a language pair. It holds whole words only as examples, on request."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from wordkin.core.evidence.correspondences import Correspondence
from wordkin.core.evidence.hmm.scorer import Adaptation
from wordkin.core.evidence.phonetic import AlineSetting
from wordkin.core.models.settings import Settings

Shape = Annotated[float, Meta(gt=0, le=1e6)]
Count = Annotated[float, Meta(ge=0, le=1e18)]
Weight = Annotated[float, Meta(ge=-1e3, le=1e3)]


class Densities(Struct, frozen=True):
    """The two parameters of a Beta density, for the similarities of cognates and of unrelated pairs."""

    cognate: tuple[Shape, Shape]
    unrelated: tuple[Shape, Shape]


class KondrakParameters(Struct, frozen=True):
    aline: AlineSetting
    phonetic: Densities
    correspondences: Densities
    # For each set of semantic features, as bits: how many cognates and how many unrelated pairs had it.
    meaning: dict[Annotated[int, Meta(ge=0, le=255)], tuple[Count, Count]]
    # For each set of evidence: the slope and offset that undo Naive Bayes' double counting.
    calibration: dict[str, tuple[Annotated[float, Meta(gt=0, le=1e3)], Weight]]


class GuyParameters(Struct, frozen=True):
    """Weights by source key and target key, with a last row and column for null."""

    source_keys: list[str]
    target_keys: list[str]
    weights: list[list[Weight]]
    vowels: tuple[list[str], list[str]] | None

    def __post_init__(self) -> None:
        if [len(row) for row in self.weights] != [len(self.target_keys) + 1] * (len(self.source_keys) + 1):
            raise ValueError("the weights do not match the keys")


class Model(Struct, frozen=True, omit_defaults=True):
    settings: Settings
    correspondences: list[Correspondence] | None = None  # None in a model that leaves them to each call
    examples: list[list[tuple[str, str]]] | None = None  # word pairs for each correspondence
    prior: Annotated[float, Meta(gt=0, lt=1)] | None = None  # the share of cognates among translations
    kondrak: KondrakParameters | None = None
    guy: GuyParameters | None = None
    adaptive: Adaptation | None = None

    def __post_init__(self) -> None:
        if self.settings.method is None:
            raise ValueError("the model names no method")
        if self.examples is not None and len(self.examples) != len(self.correspondences or ()):
            raise ValueError("the examples do not match the correspondences")

    def changed(self, **fields: object) -> "Model":
        return msgspec.structs.replace(self, **fields)
