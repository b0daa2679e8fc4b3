"""Legal requests that cost much, and a search for costlier ones. They follow the proto, as any new RPC will.

A request is made from traits, such as how long its words are. The search keeps the traits of those that
did the most harm of each kind, and draws some of them anew.
"""

import json
from collections.abc import Callable, Sequence
from itertools import cycle, islice, product
from random import Random
from typing import Any, NamedTuple, TypeVar

from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.message_factory import GetMessageClass

from benchmarks.operations.generation import seal
from benchmarks.operations.harness import languages
from wordkin.v1 import limits
from wordkin.v1 import wordkin_pb2 as pb

Choice = TypeVar("Choice")

SERVICE = pb.DESCRIPTOR.services_by_name["CognateService"]
MOST_BYTES = 16 << 20  # of one column
DISTINCT_TEXTS = 3000  # that are drawn; more are made by joining them
MARKS = "\u0301\u0316"  # out of order, so that normalising has to sort them
_LETTERS = "ptkbdgmnszlraeiou"
ALPHABETS: dict[str, Sequence[str]] = {
    "one": "a",
    "two": "ts",
    "latin": _LETTERS,
    "han": [chr(code) for code in range(0x4E00, 0x9FA0)],
    "sounds": ["".join(parts) for parts in product(_LETTERS + "fvxqθʃŋ", *(["", mark] for mark in "ʰʷʲː˞ˡ"))],
    "marks": ["a" + MARKS * 100, "t" + MARKS * 100],
    "digits": "0123456789",
}
_NOUNS = "head", "line", "man", "point", "cut", "run", "water", "hand", "dog", "stone", "part", "set", "body"
MODELS = "adaptive", "guy", "lost-sounds", "long-rules", "many-letters"  # that a trial saves beforehand
VOCABULARIES = {"small": 30_000, "large": 300_000}  # likewise, with their sizes


class Traits:
    """Choices by name, each drawn when it is first needed."""

    def __init__(self, chance: Random, kept: dict[str, Any] | None = None) -> None:
        self.chance, self._kept = chance, kept or {}
        self.chosen: dict[str, Any] = {}

    def pick(self, name: str, *choices: Choice) -> Choice:
        if name not in self.chosen:
            is_kept = name in self._kept and self._kept[name] in choices
            self.chosen[name] = self._kept[name] if is_kept else self.chance.choice(choices)
        choice: Choice = self.chosen[name]
        return choice


class Costly(NamedTuple):
    rpc: str
    contents: list[bytes]  # its messages

    @classmethod
    def of(cls, *requests: Any) -> "Costly":
        rpc = requests[0].DESCRIPTOR.name.removesuffix("Request")
        return cls(rpc, [request.SerializeToString() for request in requests])


def _repeated(items: Sequence[Choice], count: int) -> list[Choice]:
    return list(islice(cycle(items), count))


def _words(traits: Traits, count: int) -> list[str]:
    name = traits.pick("alphabet", "language", "language", *ALPHABETS)
    if name == "language":
        halves = languages(min(count, DISTINCT_TEXTS), traits.chance.randrange(2))[0]
    else:
        letters = ALPHABETS[name]
        length = traits.pick("letters", 2, 8, 40, limits.WORD_SEGMENTS)
        length = min(length, limits.WORD_CHARACTERS // len(letters[-1]), 40 if name == "han" else length)
        halves = [
            "".join(traits.chance.choices(letters, k=length // 2)) for _ in range(min(count, DISTINCT_TEXTS))
        ]
    halves = halves[: traits.pick("distinct halves", 1, 50, DISTINCT_TEXTS, DISTINCT_TEXTS)]
    joined = [first + second for first, second in islice(product(halves, halves), count)]
    return _repeated(joined, count)


def _rows(traits: Traits, side: str) -> int:
    """As many as a column of such words has room for."""
    lopsided = side == "target" and traits.pick("lopsided", False, False, False, True)
    rows = traits.pick(
        "target rows" if lopsided else "rows", 1, 60, 2000, 7000, 50_000, 300_000, limits.WORDS
    )
    if "word bytes" not in traits.chosen:
        traits.chosen["word bytes"] = len(_words(traits, 1)[0].encode())
    return min(rows, MOST_BYTES // int(traits.chosen["word bytes"]))


def _glosses(traits: Traits, count: int) -> list[str]:
    length = min(traits.pick("gloss words", 1, 5, 3000), max(MOST_BYTES // 6 // count, 1))
    distinct = min(traits.pick("distinct glosses", 1, 25, 500, limits.WORDS), count)
    between = traits.pick("between", " ", ", ", " (")
    nouns = _NOUNS if traits.pick("English", True, True, False) else languages(20_000)[0]
    texts = [between.join(traits.chance.choices(nouns, k=length)) for _ in range(min(distinct, 500))]
    own = traits.pick("glosses share words", True, False)
    return _repeated([f"{texts[at % len(texts)]} {at}" if own else f"w{at}" for at in range(distinct)], count)


def _lines(traits: Traits, count: int) -> list[str]:
    between = traits.pick("spaces", " ", " ", "")
    length = traits.pick("line words", 1, 15, 15, 1000, 100_000)
    most_words = MOST_BYTES // (traits.chosen["word bytes"] + 1)
    length = min(length, most_words)
    words = _words(traits, min(traits.pick("distinct tokens", 30, 5000, 300_000), most_words))
    count = min(count, most_words // length)
    return _repeated(
        [between.join(traits.chance.choices(words, k=length)) for _ in range(min(count, 20_000))], count
    )


def profile(kind: str) -> dict[str, str]:
    rows = range(limits.PROFILE_ROWS)
    return {
        "many": {"a" * (at % 60) + chr(0x4E00 + at): "a" for at in rows},
        "expanding": dict.fromkeys(_LETTERS, " ".join("pa" * 16)),
        "doubling": dict.fromkeys(_LETTERS, "p a t"),
    }[kind]


def lost_sounds() -> list[pb.Correspondence]:
    """320 rules, each of which loses or adds a run of sounds."""
    runs = ["a" * size for size in range(1, 9)] + ["".join(run) for run in product("tsa", repeat=5)][1:153]
    lost = [pb.Correspondence(source=" ".join(run)) for run in runs]
    return lost + [pb.Correspondence(target=" ".join(run)) for run in runs]


def long_rules(count: int) -> list[pb.Correspondence]:
    runs = ["".join(run) for size in range(1, 9) for run in product("ts", repeat=size)]
    return [pb.Correspondence(source=x, target=y) for x, y in islice(product(runs, runs), count)]


def many_letters(count: int) -> bytes:
    letters = {"letters": [[chr(0x4E00 + at), 0, 0.0001] for at in range(count)]}
    known = {"source": letters, "target": letters, "links": [[0, 0, 1.0]]}
    return seal({"settings": {"method": "adaptive"}, "adaptive": known})


def _file(traits: Traits) -> bytes:
    rule = dict.fromkeys(("source", "target", "source_key", "target_key"), "a")
    table = {"settings": {"method": "correspondences"}, "correspondences": [rule]}
    files: dict[str, Callable[[], bytes]] = {
        "letters": lambda: many_letters(20_000),
        "rules": lambda: seal(table | {"correspondences": [rule] * limits.CORRESPONDENCES}),
        "examples": lambda: seal(table | {"examples": [[["a", "b"]] * 290_000] * 4}),
        "unknown field": lambda: seal(table | {"unknown": [[[]] * 290_000] * 5}),
        "not a model": lambda: json.dumps([{}] * 4_000_000).encode(),
    }
    return files[traits.pick("file", *files)]()


def _options(options: pb.Options, traits: Traits, rpc: str) -> None:
    options.allow_large_reply = True
    about_pairs = rpc.startswith(("Score", "Rank", "Induce", "LookUp"))
    if about_pairs and (model := traits.pick("model", *MODELS, *[""] * 12)):
        options.model = model
        return
    if about_pairs:
        options.method = traits.pick("method", 0, 0, *pb.Method.values())  # type: ignore[assignment]
    if options.method in (pb.METHOD_KONDRAK, pb.METHOD_CORRESPONDENCES):
        options.compounds = traits.pick("compounds", False, True)
    if options.method == pb.METHOD_GUY:
        options.vowels = traits.pick("vowels", False, True)
    if notation := traits.pick("notation", 0, 0, 0, pb.NOTATION_IPA, pb.NOTATION_SYMBOLS):
        options.notation = notation  # type: ignore[assignment]
    if kind := traits.pick("profile", "many", "expanding", "doubling", *[""] * 9):
        options.source_profile.update(profile(kind))


def _column(field: Any, traits: Traits, side: str) -> Sequence[Any]:
    name, count = field.name, _rows(traits, "target" if "target" in side + field.name else "source")
    if name == "forms":
        return _words(traits, count)
    if name.endswith("lines"):
        return _lines(traits, count)
    if name.endswith(("glosses", "meanings")):
        return (
            _glosses(traits, count)
            if traits.pick("glossed", True, False) or not (side or name == "glosses")
            else []
        )
    if name == "languages":
        many = traits.pick("languages", 2, 30, limits.LANGUAGES)
        return [f"language {at * many // count}" for at in range(count)]
    if name == "donors":
        return ["language 0"]
    if name == "set_ids":
        many = max(count // traits.pick("set size", 2, 30, limits.SYNONYMS), 1)
        return [1 + at % many for at in range(count)]
    if name.startswith("known_morpheme"):
        return []
    if name == "labels":
        return _repeated([pb.LABEL_COGNATE, pb.LABEL_UNRELATED], count)
    if name == "segmented":
        return _repeated([True, False], count) if traits.pick("mixed", *[False] * 5, True) else []
    if field.type == Field.TYPE_FIXED32:
        return range(1, count + 1) if name.endswith("ends") else range(count)
    return []


def _fill(message: Any, traits: Traits, rpc: str, side: str = "") -> None:
    descriptor = message.DESCRIPTOR
    for field in descriptor.fields:
        name, oneof, value = field.name, field.containing_oneof, getattr(message, field.name)
        if oneof and name != traits.pick(
            oneof.name, *(member.name for member in oneof.fields), *_unset(oneof)
        ):
            continue
        if isinstance(value, pb.Options):
            _options(value, traits, rpc)
        elif name == "correspondences":
            value.extend(long_rules(traits.pick("rules", 500, limits.CORRESPONDENCES)))
        elif name == "profiles":
            for at in range(traits.pick("own profiles", 0, 0, 0, 2)):
                value.add(language=f"language {at}", profile=profile(("many", "doubling")[at]))
        elif name == "profile":
            value.update(profile(kind) if (kind := traits.pick(name, "many", "doubling", "", "", "")) else {})
        elif hasattr(value, "extend"):
            value.extend(_column(field, traits, side))
        elif field.message_type:
            _fill(value, traits, rpc, name)
        elif name == "form":
            message.form = _words(traits, 1)[0]
        elif name == "file":
            message.file = _file(traits)
        elif name == "vocabulary":
            message.vocabulary = traits.pick("vocabulary", *VOCABULARIES)
        elif name == "name" and rpc == "SaveVocabulary":
            message.name = f"new-{traits.chance.getrandbits(64)}"
        elif name == "name":
            message.name = traits.pick("stored", *MODELS)
        elif field.type == Field.TYPE_BOOL:
            setattr(message, name, traits.pick(name, False, False, True))
        elif field.type == Field.TYPE_UINT32:
            setattr(message, name, traits.pick(name, 1, 20, 20, 2000, 100_000, 3_000_000, limits.RESULTS))


def _unset(oneof: Any) -> list[str]:
    """A choice among numbers may be left open."""
    return [] if all(member.message_type or member.name == "file" for member in oneof.fields) else ["", ""]


def request(traits: Traits) -> Costly:
    # A deletion would take the models that the others need. A request with more fields has more to find.
    names = [rpc.name for rpc in SERVICE.methods if not rpc.name.startswith(("Delete", "List"))]
    often = [
        rpc.name for rpc in SERVICE.methods if rpc.server_streaming or rpc.name.startswith(("Rank", "LookUp"))
    ]
    rpc = SERVICE.methods_by_name[traits.pick("rpc", *names, *often)]
    _fill(message := GetMessageClass(rpc.input_type)(), traits, rpc.name)
    parts = traits.pick("parts", 1, 8) if rpc.client_streaming else 1
    return Costly(rpc.name, [message.SerializeToString()] * parts)


class Search:
    """Half of its requests are new, and half are variants of the worst so far."""

    def __init__(self, seed: int) -> None:
        self._chance = Random(seed)
        self.worst: dict[str, tuple[float, dict[str, Any]]] = {}  # by kind of harm

    def next(self) -> Traits:
        if not self.worst or self._chance.random() < 0.5:
            return Traits(self._chance)
        _, chosen = self._chance.choice(list(self.worst.values()))
        return Traits(
            self._chance, {name: value for name, value in chosen.items() if self._chance.random() < 0.7}
        )

    def tell(self, traits: Traits, **harms: float) -> None:
        for kind, harm in harms.items():
            if kind not in self.worst or harm > self.worst[kind][0]:
                self.worst[kind] = harm, traits.chosen
