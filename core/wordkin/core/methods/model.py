"""A model: plain, immutable data about some languages. Each of its parts says what it holds of the words."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from wordkin.core.errors import check_length, check_limit
from wordkin.core.methods.adaptive.adaptation import Adaptation
from wordkin.core.methods.correspondence import Correspondence
from wordkin.core.methods.family.model import FamilyModel
from wordkin.core.methods.family.predictor import Predictor
from wordkin.core.methods.guy.parameters import GuyParameters
from wordkin.core.methods.kondrak.parameters import KondrakParameters
from wordkin.core.methods.parallel_text import ParallelText
from wordkin.core.methods.settings import Settings
from wordkin.core.words.fusion import size
from wordkin.v1 import limits

Examples = list[tuple[str, str]]
TABLE_METHODS = "correspondences", "kondrak"  # which score by the rows of their table alone


class Model(Struct, frozen=True, omit_defaults=True):
    """A call that names no model has one too, with nothing but its settings."""

    settings: Settings
    correspondences: list[Correspondence] | None = None  # None in a model that leaves them to each call
    examples: list[Examples] | None = None  # for each correspondence
    prior: Annotated[float, Meta(gt=0, lt=1)] | None = None  # the share of cognates among translations
    kondrak: KondrakParameters | None = None
    guy: GuyParameters | None = None
    adaptive: Adaptation | None = None
    sentences: ParallelText | None = None
    family: FamilyModel | None = None  # a model that has this serves no call on two languages
    predictor: Predictor | None = None

    def __post_init__(self) -> None:
        if self.settings.method is None:
            raise ValueError("the model names no method")

    def check(self) -> None:
        """Hold a model from a file to the rules for options and tables."""
        Settings.checked(self.settings.given()).check_method()
        if self.family:
            self.family.check()
        if self.predictor:
            self.predictor.check()
        rules = self.correspondences or []
        if self.examples is not None:
            check_length("examples", len(self.examples), len(rules))
        if self.settings.method in TABLE_METHODS:
            check_limit("correspondences", len(rules), limits.CORRESPONDENCES, "rows")
            sizes = (size(key) for rule in rules for key in (rule.source_key, rule.target_key))
            check_limit("correspondences", max(sizes, default=0), limits.RULE_SEGMENTS, "segments in a rule")

    def changed(self, **fields: object) -> "Model":
        return msgspec.structs.replace(self, **fields)
