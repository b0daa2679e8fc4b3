"""The options that say how words are read and scored. `None` means that the caller left one open."""

from typing import Literal

import msgspec

from wordkin.core.errors import InvalidInput
from wordkin.core.evidence.features import Ordering
from wordkin.core.evidence.phonetic import AlineSetting
from wordkin.core.words.notations import Notation, Profile

MethodName = Literal["adaptive", "kondrak", "guy", "aline", "correspondences", "edit", "lcsr", "dice"]
Kind = Literal["phonetic", "correspondences", "meaning"]
Combination = Literal["bayes", "average", "linear"]

DEFAULT_METHOD: MethodName = "adaptive"
# What a model learned depends on these, so a call cannot change them.
FIXED_BY_MODEL = (
    "method",
    "source_notation",
    "target_notation",
    "source_profile",
    "target_profile",
    "compounds",
    "vowels",
)


class Settings(msgspec.Struct, frozen=True, omit_defaults=True):
    method: MethodName | None = None
    source_notation: Notation | None = None
    target_notation: Notation | None = None
    source_profile: Profile | None = None
    target_profile: Profile | None = None
    aline: AlineSetting | None = None
    compounds: bool | None = None
    evidence: tuple[Kind, ...] | None = None
    weights: dict[Kind, float] | None = None
    ordering: Ordering | None = None
    combination: Combination | None = None
    vowels: bool | None = None

    def given(self) -> dict[str, object]:
        return {name: value for name, value in msgspec.structs.asdict(self).items() if value is not None}

    def over(self, model: "Settings") -> "Settings":
        """These settings, with those of a model for what they leave open."""
        given = self.given()
        for name in FIXED_BY_MODEL:
            fixed = getattr(model, name)
            if name in given and given[name] != fixed and (fixed is not None or name.endswith("profile")):
                has = "another profile, or none" if name.endswith("profile") else fixed
                raise InvalidInput(name, f"contradicts the model, which has {has}")
        return msgspec.structs.replace(model, **given)
