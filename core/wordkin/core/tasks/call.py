"""What all tasks share: checking a call, reading its words, and setting a method to work on them."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import msgspec

from wordkin.core import __version__, limits
from wordkin.core.arrays import Ints, Pairs
from wordkin.core.errors import InvalidInput, LimitExceeded, check_length, check_limit
from wordkin.core.methods import METHODS
from wordkin.core.methods.base import Method, Problem
from wordkin.core.models.file import Sealed
from wordkin.core.models.settings import DEFAULT_METHOD, Settings
from wordkin.core.words.encoding import Words, encode, encode_distinct
from wordkin.core.words.notations import Notation, Reader, reader, ready_made, spelled
from wordkin.core.work import Work

Encoded = TypeVar("Encoded")
_METHOD_OPTIONS = {option for method in METHODS.values() for option in method.options}


class Text(NamedTuple):
    """Words as the caller sent them."""

    forms: Sequence[str]
    segmented: Sequence[bool] = ()
    field: str = "words"
    spelled: Sequence[bool] = ()

    def marked(self) -> Sequence[str]:
        forms = self.forms
        for name, flags, mark in (
            ("segmented", self.segmented, ready_made),
            ("spelled", self.spelled, spelled),
        ):
            if flags:
                check_length(f"{self.field}.{name}", len(flags), len(forms))
                forms = [mark(form) if flag else form for form, flag in zip(forms, flags, strict=True)]
        return forms

    def notation(self, given: Notation | None, by_model: bool) -> Notation:
        if self.spelled and all(self.spelled) and not by_model:
            return "spelling"
        if given:
            return given
        return "ipa" if any(self.segmented) else "spelling"


class Vocabularies(NamedTuple):
    sources: Text
    targets: Text
    source_glosses: Sequence[str] = ()
    target_glosses: Sequence[str] = ()


@dataclass
class Info:
    signature: str
    prior: float | None = None
    warnings: list[str] = field(default_factory=list)
    unknown: Counter[str] = field(default_factory=Counter)


@dataclass
class Call:
    """One call's options, checked and merged with those of its model."""

    settings: Settings
    work: Work
    model: Sealed | None = None
    prior: float | None = None

    def __post_init__(self) -> None:
        if self.prior is not None and not 0 < self.prior < 1:
            raise InvalidInput("prior", "must be above 0 and below 1")
        if self.model:
            self.settings = self.settings.over(self.model.model.settings)
        self.method = METHODS[name := self.settings.method or DEFAULT_METHOD]
        for option in sorted(self.settings.given().keys() & _METHOD_OPTIONS - set(self.method.options)):
            users = " and ".join(other for other, method in METHODS.items() if option in method.options)
            raise InvalidInput(option, f"is an option of {users}, and the method is {name}")

    def readers(self, sources: Text, targets: Text) -> tuple[Settings, Reader, Reader]:
        """The settings with nothing left open about reading, and a reader for each side."""
        given = self.settings
        source = sources.notation(given.source_notation, by_model=bool(self.model))
        target = targets.notation(given.target_notation, by_model=bool(self.model))
        settings = msgspec.structs.replace(
            given, method=given.method or DEFAULT_METHOD, source_notation=source, target_notation=target
        )
        return (
            settings,
            reader(source, given.source_profile or ()),
            reader(target, given.target_profile or ()),
        )

    def on_pairs(self, sources: Text, targets: Text) -> tuple[Method, Pairs]:
        """The method, set to work on matched words, and their pairs."""
        check_length(targets.field, len(targets.forms), len(sources.forms))
        check_limit(sources.field, len(sources.forms), limits.PAIRS, "pairs")
        settings, *readers = self.readers(sources, targets)
        source, target = _encode_both(encode_distinct, (sources, targets), readers)
        return self._start(source[0], target[0], settings), Pairs(source[1], target[1])

    def on_vocabularies(self, data: Vocabularies) -> Method:
        glossed = data.source_glosses or data.target_glosses
        for text, glosses, name in (
            (data.sources, data.source_glosses, "source_glosses"),
            (data.targets, data.target_glosses, "target_glosses"),
        ):
            check_limit(text.field, len(text.forms), limits.WORDS, "words")
            if not text.forms:
                raise InvalidInput(text.field, "has no words")
            if glossed:
                check_glosses(name, glosses, len(text.forms))
        settings, *readers = self.readers(data.sources, data.targets)
        source, target = _encode_both(encode, data[:2], readers)
        glossed_both = any(map(str.strip, data.source_glosses)) and any(map(str.strip, data.target_glosses))
        return self._start(source, target, settings, data[2:] if glossed_both else None, all_pairs=True)

    def _start(
        self,
        source: Words,
        target: Words,
        settings: Settings,
        glosses: tuple[Sequence[str], Sequence[str]] | None = None,
        all_pairs: bool = False,
    ) -> Method:
        model = self.model.model if self.model else None
        method = self.method(Problem(source, target, settings, self.work, model, glosses, all_pairs))
        if self.prior is not None and not method.has_probabilities:
            raise InvalidInput("prior", f"the method {settings.method} has no probabilities here")
        return method

    def info(self, method: Method, prior: float | None = None, pairs: Pairs | None = None) -> Info:
        problem = method.problem
        uses: Sequence[Ints | None] = pairs or (None, None)
        unknown = problem.source.unknown(uses[0])
        unknown.update(problem.target.unknown(uses[1]))
        warnings = problem.warnings + problem.source.oddities() + problem.target.oddities()
        return Info(self.signature(problem.settings), prior, warnings, unknown)

    def signature(self, settings: Settings) -> str:
        parts = [
            f"wordkin:{__version__}",
            *(f"{name}:{_brief(name, value)}" for name, value in settings.given().items()),
        ]
        return "|".join([*parts, f"model:{self.model.digest if self.model else 'none'}"])


def _encode_both(
    encoder: Callable[[Sequence[str], Reader, str], Encoded], texts: Sequence[Text], readers: Sequence[Reader]
) -> list[Encoded]:
    """Encode both sides, and report the bad words of both in one error."""
    sides, errors = [], []
    for text, one in zip(texts, readers, strict=True):
        try:
            sides.append(encoder(text.marked(), one, text.field))
        except InvalidInput as error:
            errors.append(error)
    if errors:
        errors[0].violations = [violation for error in errors for violation in error.violations]
        raise errors[0]
    return sides


def _brief(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    content = msgspec.json.encode(value, order="sorted")
    return (
        hashlib.sha256(content).hexdigest()[:12]
        if name.endswith("profile")
        else content.decode().replace('"', "")
    )


def check_glosses(field: str, glosses: Sequence[str], count: int) -> None:
    check_length(field, len(glosses), count)
    if long := [index for index, gloss in enumerate(glosses) if len(gloss) > limits.GLOSS_CHARACTERS]:
        raise LimitExceeded(field, f"is over the limit of {limits.GLOSS_CHARACTERS:,} characters", long)


def require_knowledge(method: Method, hint: str) -> None:
    if method.needs_learning and not method.informed:
        raise InvalidInput("model", f"the method {method.problem.settings.method} needs a model{hint}")


def require_adaptive(call: Call) -> None:
    if call.method is not METHODS["adaptive"]:
        raise InvalidInput("method", "this task takes only adaptive, and models of it")
