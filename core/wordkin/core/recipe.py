"""What all tasks start from: a request's options, checked and merged with those of its model."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import msgspec

from wordkin.core import __version__
from wordkin.core.arrays import Pairs
from wordkin.core.errors import InvalidInput
from wordkin.core.methods.catalog import METHODS
from wordkin.core.methods.lesson import Lesson, TooLittle
from wordkin.core.methods.method import Method, Skill, Study
from wordkin.core.methods.model import Model
from wordkin.core.methods.parallel_text import ParallelText
from wordkin.core.methods.scorer import Scorer
from wordkin.core.methods.settings import DEFAULT_METHOD, OPTIONS, MethodName, Settings
from wordkin.core.methods.sides import Sides
from wordkin.core.store.model_file import Sealed
from wordkin.core.words.notations import Reader, reader
from wordkin.core.words.text import Text
from wordkin.core.work import Work

_NO_WORDS = Text(())
_PROFILE_DIGITS = 12  # of its digest, in a signature
_WITHOUT_SKILL: dict[Skill, str] = {
    "induction": "{method} learns nothing; use {others}",
    "training": "only {others} has parameters to train; for the others, give labels to induce",
    "bitext": "this task takes only {others}, and models of it",
    "family": "this task takes only {others}, and models of it",
}


class Info(NamedTuple):
    """How a result was made, and what was odd about its input."""

    signature: str
    prior: float | None
    warnings: Sequence[str]
    unknown: Counter[str]

    def warning(self, message: str) -> "Info":
        return self._replace(warnings=[*self.warnings, message])


@dataclass(frozen=True)
class Recipe:
    settings: Settings
    stored: Sealed | None = None  # the model that the request named
    prior: float | None = None

    @classmethod
    def of(
        cls,
        settings: Settings,
        stored: Sealed | None = None,
        prior: float | None = None,
        usual_method: MethodName = DEFAULT_METHOD,
        takes_family: bool = False,
    ) -> "Recipe":
        if stored and stored.model.family and not takes_family:
            raise InvalidInput("model", "is the model of a family of languages, which this task cannot use")
        if prior is not None and not 0 < prior < 1:
            raise InvalidInput("prior", "must be above 0 and below 1")
        settings = settings.over(stored.model.settings) if stored else settings
        settings = settings if settings.method else settings.changed(method=usual_method)
        settings.check_method()
        recipe = cls(settings, stored, prior)
        if prior is not None and not recipe.has_probabilities:
            raise InvalidInput("prior", f"the method {settings.method} has no probabilities here")
        return recipe

    @property
    def method(self) -> Method:
        return METHODS[self.settings.method or DEFAULT_METHOD]

    @property
    def model(self) -> Model:
        """All that is known before anything is learned."""
        return self.stored.model.changed(settings=self.settings) if self.stored else Model(self.settings)

    @property
    def has_probabilities(self) -> bool:
        return self.method.has_probabilities(self.settings)

    def knowing(self, sentences: ParallelText | None) -> "Recipe":
        """The recipe, as if its model knew this of sentences."""
        return replace(self, stored=Sealed(self.model.changed(sentences=sentences), "", b""))

    def portable(self) -> "Recipe":
        """Without its model's file, which a worker does not need."""
        return replace(self, stored=self.stored and self.stored._replace(content=b""))

    def require(self, skill: Skill) -> None:
        if skill not in self.method.skills:
            *first, last = (name for name, method in METHODS.items() if skill in method.skills)
            others = f"{', '.join(first)} or {last}" if first else last
            raise InvalidInput(
                "method", _WITHOUT_SKILL[skill].format(method=self.settings.method, others=others)
            )

    def require_knowledge(self, hint: str) -> None:
        if self.method.needs_learning and not self.method.knows(self.model):
            raise InvalidInput("model", f"the method {self.settings.method} needs a model{hint}")

    def for_texts(self, sources: Text = _NO_WORDS, targets: Text = _NO_WORDS) -> "Recipe":
        """The recipe, with nothing left open about how these words are read."""
        by_model = self.stored is not None
        settings = self.settings.changed(
            source_notation=sources.notation(self.settings.source_notation, by_model),
            target_notation=targets.notation(self.settings.target_notation, by_model),
        )
        return replace(self, settings=settings)

    @property
    def readers(self) -> tuple[Reader, Reader]:
        settings = self.settings
        return (
            reader(settings.source_notation or "spelling", settings.source_profile or ()),
            reader(settings.target_notation or "spelling", settings.target_profile or ()),
        )

    def bind(self, sides: Sides, work: Work) -> Scorer:
        work.reserve("the words", self.method.memory(sides))
        return self.method.bind(self.model, sides, work)

    def study(self, lesson: Lesson, work: Work) -> Study:
        """Learn what the model leaves open. From too little, learn nothing and say so."""
        work.reserve("the words", self.method.memory(lesson.sides, learning=True))
        try:
            return self.method.study(self.model, lesson, work)
        except TooLittle as shortage:
            if self.method.needs_learning:
                reason = f"{shortage}, or a model, for the method {self.settings.method}"
                raise InvalidInput("sources", reason) from None
            return Study(self.model, self.bind(lesson.sides, work), (str(shortage),))

    def info(
        self,
        sides: Sides | None = None,
        prior: float | None = None,
        warnings: Sequence[str] = (),
        uses: Pairs | None = None,
    ) -> Info:
        """With `uses`, unknown symbols are counted once for each of these pairs."""
        if sides is None:
            return Info(self.signature, prior, warnings, Counter())
        unknown = sides.source.unknown(uses.sources if uses else None)
        unknown.update(sides.target.unknown(uses.targets if uses else None))
        return Info(
            self.signature, prior, [*warnings, *sides.source.oddities(), *sides.target.oddities()], unknown
        )

    @property
    def signature(self) -> str:
        options = (f"{name}:{_brief(name, value)}" for name, value in self.settings.given().items())
        prior = [f"prior:{self.prior}"] if self.prior else []
        model = self.stored.digest if self.stored else "none"
        return "|".join([f"wordkin:{__version__}", *options, *prior, f"model:{model}"])


def _brief(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    if OPTIONS[name].is_table:
        return brief_table(value)
    return msgspec.json.encode(value, order="sorted").decode().replace('"', "")


def brief_table(table: object) -> str:
    """What stands in a signature for plain data that is too large to show."""
    return hashlib.sha256(msgspec.json.encode(table, order="sorted")).hexdigest()[:_PROFILE_DIGITS]
