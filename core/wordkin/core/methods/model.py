"""A model: plain, immutable data about a language pair. It holds whole words only as examples, on request."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from wordkin.core.methods.adaptive.adaptation import Adaptation
from wordkin.core.methods.correspondence import Correspondence
from wordkin.core.methods.guy.parameters import GuyParameters
from wordkin.core.methods.kondrak.parameters import KondrakParameters
from wordkin.core.methods.settings import Settings

Examples = list[tuple[str, str]]


class Model(Struct, frozen=True, omit_defaults=True):
    """A call that names no model has one too, with nothing but its settings."""

    settings: Settings
    correspondences: list[Correspondence] | None = None  # None in a model that leaves them to each call
    examples: list[Examples] | None = None  # for each correspondence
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
