"""What Kondrak's combination is fitted with, and the sets that are shipped."""

from functools import cache
from importlib.resources import files
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from wordkin.core.methods.settings import AlineSetting

Shape = Annotated[float, Meta(gt=0, le=1e6)]
Count = Annotated[float, Meta(ge=0, le=1e18)]
Slope = Annotated[float, Meta(gt=0, le=1e3)]
Offset = Annotated[float, Meta(ge=-1e3, le=1e3)]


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
    # For each set of evidence: the line that undoes Naive Bayes' double counting.
    calibration: dict[str, tuple[Slope, Offset]]


@cache
def shipped() -> dict[str, KondrakParameters]:
    """One set for `lists`, and one for `vocabularies`."""
    content = (files("wordkin.core") / "data/kondrak.json").read_bytes()
    return msgspec.json.decode(content, type=dict[str, KondrakParameters])
