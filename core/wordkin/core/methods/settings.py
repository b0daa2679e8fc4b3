"""The options that say how words are read and scored. `None` means that the caller left one open.

An option is declared once here, with all its rules, and has the same name in the proto.
"""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args

import msgspec

from wordkin.core.errors import InvalidInput, check_limit, quoted
from wordkin.core.meaning.relations import Ordering
from wordkin.core.words.notations import Notation, Profile
from wordkin.v1 import limits

MethodName = Literal["adaptive", "kondrak", "guy", "aline", "correspondences", "edit", "lcsr", "dice"]
AlineSetting = Literal["default", "tuned"]
Kind = Literal["phonetic", "correspondences", "meaning"]
Combination = Literal["bayes", "average", "linear"]

DEFAULT_METHOD: MethodName = "adaptive"
KINDS: tuple[Kind, ...] = get_args(Kind)
LEAST_WEIGHT, MOST_WEIGHT = 0.001, 1000


class Option(NamedTuple):
    methods: tuple[MethodName, ...] = ()  # those that heed it, unless all do
    fixed: bool = False  # what a model learned depends on it, so a call cannot change it
    is_table: bool = False  # too large to show; and a model without one has learned that there is none
    tidy: Callable[[str, Any], Any] = lambda name, value: value  # checks a value, and gives its one form


def _profile(name: str, rules: Mapping[str, str] | Profile) -> Profile:
    rules = dict(rules)
    check_limit(name, len(rules), limits.PROFILE_ROWS, "graphemes")
    longest = max((len(cell) for rule in rules.items() for cell in rule), default=0)
    check_limit(name, longest, limits.GRAPHEME_CHARACTERS, "characters in a cell")
    return tuple(sorted(rules.items()))


def _kinds(name: str, kinds: Any) -> tuple[Kind, ...]:
    if unknown := sorted(set(kinds) - set(KINDS)):
        raise InvalidInput(name, f"{quoted(unknown[0])} is not one of {', '.join(KINDS)}")
    return tuple(kind for kind in KINDS if kind in kinds)


def _weights(name: str, weights: Mapping[Kind, float]) -> dict[Kind, float]:
    _kinds(name, weights)
    if not all(LEAST_WEIGHT <= weight <= MOST_WEIGHT for weight in weights.values()):
        raise InvalidInput(name, f"each must be from {LEAST_WEIGHT} to {MOST_WEIGHT:,}")
    return dict(sorted(weights.items()))


class Reading(msgspec.Struct, frozen=True, omit_defaults=True):
    """How one language of a family is read."""

    notation: Notation | None = None
    profile: Profile | None = None

    def over(self, usual: "Reading") -> "Reading":
        """This reading, checked, with the family's for what it leaves open."""
        profile = usual.profile if self.profile is None else _profile("profiles", self.profile)
        return Reading(self.notation or usual.notation, profile)


class Settings(msgspec.Struct, frozen=True, omit_defaults=True):
    method: Annotated[MethodName | None, Option(fixed=True)] = None
    source_notation: Annotated[Notation | None, Option(fixed=True)] = None
    target_notation: Annotated[Notation | None, Option(fixed=True)] = None
    source_profile: Annotated[Profile | None, Option(fixed=True, is_table=True, tidy=_profile)] = None
    target_profile: Annotated[Profile | None, Option(fixed=True, is_table=True, tidy=_profile)] = None
    aline: Annotated[AlineSetting | None, Option(("kondrak", "aline"))] = None
    compounds: Annotated[bool | None, Option(("kondrak", "correspondences"), fixed=True)] = None
    evidence: Annotated[tuple[Kind, ...] | None, Option(("kondrak",), tidy=_kinds)] = None
    weights: Annotated[dict[Kind, float] | None, Option(("kondrak",), tidy=_weights)] = None
    ordering: Annotated[Ordering | None, Option(("kondrak",))] = None
    combination: Annotated[Combination | None, Option(("kondrak",))] = None
    vowels: Annotated[bool | None, Option(("guy",), fixed=True)] = None

    @classmethod
    def checked(cls, given: Mapping[str, Any]) -> "Settings":
        """Settings from plain values."""
        return cls(**{name: OPTIONS[name].tidy(name, value) for name, value in given.items()})

    def given(self) -> dict[str, object]:
        return {name: value for name, value in msgspec.structs.asdict(self).items() if value is not None}

    def changed(self, **options: object) -> "Settings":
        return msgspec.structs.replace(self, **options)

    def over(self, model: "Settings") -> "Settings":
        """These settings, with those of a model for what they leave open."""
        given = self.given()
        for name, value in given.items():
            option, settled = OPTIONS[name], getattr(model, name)
            if option.fixed and value != settled and (settled is not None or option.is_table):
                has = "another profile, or none" if option.is_table else settled
                raise InvalidInput(name, f"contradicts the model, which has {has}")
        return model.changed(**given)

    def check_method(self) -> None:
        """Refuse an option that the method would not heed."""
        method = self.method or DEFAULT_METHOD
        for name in sorted(self.given()):
            if (users := OPTIONS[name].methods) and method not in users:
                raise InvalidInput(name, f"is an option of {' and '.join(users)}, and the method is {method}")

    def as_learned(self) -> "Settings":
        """The settings of a new model. The method's switches that were left open are off for good."""
        switches = [
            name for name, option in OPTIONS.items() if option.fixed and self.method in option.methods
        ]
        return self.changed(**{name: bool(getattr(self, name)) for name in switches})


OPTIONS: dict[str, Option] = {name: hint.__metadata__[0] for name, hint in Settings.__annotations__.items()}
