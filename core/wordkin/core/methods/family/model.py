"""A family's model: plain, immutable data. It holds whole words only as examples, on request."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wordkin.core.errors import InvalidInput, check_length
from wordkin.core.methods.family.company import Company
from wordkin.core.methods.settings import Reading
from wordkin.v1 import limits

Count = Annotated[int, Meta(ge=0, lt=2**31)]
MOST_PATTERNS, MOST_CONDITIONS = 4_000, 10_000


class Example(Struct, frozen=True):
    """A column of a set's alignment, counted from 0, with the words of some languages that show it."""

    set_id: Annotated[int, Meta(ge=-(2**63), le=2**63 - 1)]
    column: Count
    words: dict[str, str]


class Pattern(Struct, frozen=True, omit_defaults=True):
    reflexes: list[str]  # for each language its sound, "-" if that is lost, and "" if no word shows it
    support: list[Count]  # for each language, the columns in which it has that reflex
    count: Count  # of columns
    examples: list[Example] = []


class Condition(Struct, frozen=True):
    """The `sound` of one language is the `reflex` of another where it stands in an `environment`.

    That holds `count` times out of `cases`. In the `other_cases` it holds `elsewhere` times, and the usual
    reflex is `otherwise`.
    """

    language: str
    sound: str
    other_language: str
    reflex: str
    environment: str  # in the words of the first language, such as "before a front vowel"
    count: Count
    cases: Count
    elsewhere: Count
    other_cases: Count
    otherwise: str


class FamilyModel(Struct, frozen=True, omit_defaults=True):
    languages: Annotated[list[str], Meta(min_length=1, max_length=limits.LANGUAGES)]
    readings: list[Reading]  # for each language
    company: Company
    patterns: Annotated[list[Pattern], Meta(max_length=MOST_PATTERNS)] = []  # the commonest first
    conditions: Annotated[list[Condition], Meta(max_length=MOST_CONDITIONS)] = []  # the surest first

    def check(self) -> None:
        """Hold a model from a file to what the engine takes for granted, beyond its types."""
        if len(names := set(self.languages)) < len(self.languages):
            raise InvalidInput("languages", "has a name twice")
        check_length("readings", len(self.readings), len(names))
        for reading in self.readings:
            reading.over(Reading())
        self.company.check()
        for pattern in self.patterns:
            check_length("reflexes", len(pattern.reflexes), len(names))
            check_length("support", len(pattern.support), len(names))
        named = {name for one in self.conditions for name in (one.language, one.other_language)}
        if not names.issuperset([*named, *self.company.letters]):
            raise InvalidInput("languages", "lacks one that the model speaks of")

    def without_examples(self) -> "FamilyModel":
        return replace(self, patterns=[replace(pattern, examples=[]) for pattern in self.patterns])
