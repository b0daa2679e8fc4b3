"""Requests and model files that are nearly right. They follow the proto, so new RPCs are covered too."""

import hashlib
import json
import math
from random import Random
from typing import Any

import msgspec
from google.protobuf.descriptor import FieldDescriptor as Field

from benchmarks.operations.harness import languages

SOURCES, TARGETS = languages(60)
GLOSSES = ["dog", "a small dog", "water", "to drink water", "fire", "hand, arm", "stone", "tooth", "big rock"]
VOCABULARY, PREDICTOR = "stored", "predictor"  # a trial saves them under these names
NAMES = [
    "adaptive",
    "kondrak",
    "guy",
    "table",
    "trained",
    "family",
    "absent",
    "sha256:00",
    "../up",
    "a" * 101,
]
TEXTS = [
    *("", " ", "\0", "\n", "-", "^", "$", "∅", "·", "+", "a b", "a  b", "(a)", "a/b", "a,b", "'", "~", "123"),
    *("\u0301", "\u200d", "\ufeff", "\U0010ffff", "ʰ", "ː", "˥˩", "t͡s", "t͡", "ŋ̊ʷʲ", "İß", "ﷺ", "ﬃ", "😀"),
    *(
        "中文",
        "한글",
        "عربي",
        "हिन्दी",
        "ไทย",
        "a" * 256,
        "ab" * 128,
        "a" * 257,
        "x" * 200,
        "a " * 256,
        "a" * 1025,
    ),
    *("e" + "\u0301" * 300, "word " * 2500, "phonetic", "correspondences", "meaning"),
]
WHOLE = [0, 1, 1, 2, 3, 5, 20, 21, 59, 60, 1000, 2**31 - 1, 2**31, 2**32 - 1]
REAL = [0.0, -0.0, 0.5, 0.5, 1.0, -1.0, 1e-3, 1e3, -1e3, 1e6, 1e18, 5e-324, 1e-300, 1 - 1e-16, 1e308, -1e308]
SIZES = 1, 2, 9, 12, 30, 30, 60


def _text(chance: Random) -> str:
    return "".join(chance.choices(chance.choice([TEXTS, TEXTS, SOURCES]), k=chance.choice((1, 1, 2, 3))))


def _odd(field: Any, chance: Random) -> Any:
    """Any value of the field's type."""
    if field.enum_type:
        return chance.randrange(len(field.enum_type.values) + (chance.random() < 0.1))
    if field.type == Field.TYPE_STRING:
        return chance.choice(NAMES) if field.name in ("model", "name") else _text(chance)
    if field.type == Field.TYPE_BYTES:
        return chance.randbytes(chance.randrange(20))
    if field.type == Field.TYPE_BOOL:
        return chance.random() < 0.7
    if field.type in (Field.TYPE_DOUBLE, Field.TYPE_FLOAT):
        return chance.choice([*REAL, math.inf, -math.inf, math.nan])
    return chance.choice(WHOLE)


def _column(field: Any, side: str, size: int, chance: Random) -> list[Any]:
    """What a sensible caller would put in a repeated field."""
    words = (TARGETS if "target" in side + field.name else SOURCES)[:size]
    if field.name == "forms":
        return words
    if field.name.endswith("lines"):
        return [" ".join(words[at : at + 4]) for at in range(size)]
    if field.name.endswith(("glosses", "meanings")):
        return [GLOSSES[at % len(GLOSSES)] for at in range(size)]
    if field.name == "languages" and field.containing_type.name == "InduceCorrespondencesRequest":
        return []
    if field.name == "languages" and field.containing_type.name == "PredictWordsRequest":
        return [f"language {at % 2}" for at in range(size)]
    if field.name == "case_indices":
        return [at // 2 for at in range(size)]
    if field.name == "languages":
        return [f"language {at // len(GLOSSES)}" for at in range(size)]
    if field.name == "wanted_languages":
        return ["wanted"]
    if field.name == "donors":
        return ["language 0"]
    if field.name == "set_ids":
        return [1 + at % len(GLOSSES) for at in range(size)]
    if field.name == "loans":
        return [at % 7 == 6 for at in range(size)]
    if field.name.startswith("known_morpheme"):
        return []  # they need `partial`, so only an odd request has them
    if field.name == "line_counts":
        return [size // 3, size - size // 3]
    if field.name == "labels":
        return [1 + at % 2 for at in range(size)]
    if field.type == Field.TYPE_FIXED32:
        return [at + field.name.endswith("ends") for at in range(size)]
    return [_odd(field, chance) for _ in range(size)] if chance.random() < 0.05 else []


def fill(message: Any, chance: Random, size: int, oddness: float, side: str = "") -> None:
    """Set sensible values, and with the probability `oddness` any others."""
    fields = list(message.DESCRIPTOR.fields)
    chance.shuffle(fields)  # so that each member of a oneof has its turn
    for field in fields:
        value, odd = getattr(message, field.name), chance.random() < oddness
        if field.message_type and field.message_type.GetOptions().map_entry:
            for _ in range(odd * chance.randint(1, 4)):
                key = chance.choice([_text(chance), *"aeptk", "phonetic", "meaning"])
                value[key] = _odd(field.message_type.fields_by_name["value"], chance)
        elif field.name == "profiles":
            if chance.random() < 0.3:
                fill(value.add(language="language 0"), chance, size, oddness)
        elif field.message_type and hasattr(value, "add"):
            for _ in range(chance.randrange(5)):
                fill(value.add(), chance, size, oddness, chance.choice(["source", "target"]))
        elif field.message_type:
            if not odd:
                fill(value, chance, size, oddness, field.name)
        elif hasattr(value, "extend"):
            value.extend(_column(field, side, size, chance))
            if odd:
                _spoil(value, field, chance)
        elif odd or (
            field.name in ("method", "name", "explain", "partial", "align", "predict")
            and chance.random() < 0.7
        ):
            setattr(message, field.name, _odd(field, chance))
        elif field.name == "vocabulary" and (
            message.DESCRIPTOR.name.startswith("LookUp") or chance.random() < 0.5
        ):
            message.vocabulary = VOCABULARY
        elif field.name in ("form", "source", "target"):
            setattr(message, field.name, chance.choice(SOURCES)[: None if field.name == "form" else 1])
    if message.DESCRIPTOR.name == "PredictWordsRequest" and chance.random() < 0.8:
        message.options.Clear()
        message.options.model = PREDICTOR


def save_predictor(kin: Any) -> Any:
    languages = ["language 0", "language 1", "wanted"]
    words = [word for pair in zip(SOURCES, TARGETS, strict=True) for word in (*pair, pair[1][1:] or "a")]
    return kin.induce_from_sets(
        words, languages * len(SOURCES), [1 + at // 3 for at in range(len(words))], save_as=PREDICTOR
    )


def _spoil(column: Any, field: Any, chance: Random) -> None:
    kind, same = chance.randrange(5), _odd(field, chance)
    if kind == 0:
        del column[chance.choice((0, -1)) :]
    elif kind == 1 or not column:
        column.append(same)
    elif kind == 2:
        column[:] = [same] * len(column)
    else:
        for _ in range(chance.randint(1, 4)):
            column[chance.randrange(len(column))] = _odd(field, chance)


def damaged(content: bytes, chance: Random) -> bytes:
    """With bytes cut off, changed or repeated."""
    at = chance.randrange(len(content))
    middle = chance.choice([chance.randbytes(1), b"", b"[" * 5000, b"9" * 5000, content[at : at + 50]])
    return content[:at] + middle + content[at + 1 :] * (chance.random() < 0.8)


def resealed(content: bytes, chance: Random) -> bytes:
    """With other values in the model, and a digest that matches them."""
    file = json.loads(content)
    for _ in range(chance.randint(1, 2)):
        _change(file["model"], chance)
    return seal(file["model"])


def seal(model: Any) -> bytes:
    """A file with the right digest, whatever the model."""
    digest = hashlib.sha256(msgspec.json.encode(model, order="sorted")).hexdigest()
    return msgspec.json.encode({"format": 1, "digest": f"sha256:{digest}", "model": model})


def _change(parent: Any, chance: Random) -> None:
    keys = list(parent if isinstance(parent, dict) else range(len(parent)))
    (key,) = chance.choices(keys, [len(str(parent[key])) ** 0.5 for key in keys])
    value = parent[key]
    if value and isinstance(value, dict | list) and chance.random() < 0.85:
        _change(value, chance)
    elif chance.random() < 0.2:
        del parent[key]
    elif chance.random() < 0.15:
        parent[key] = chance.choice([None, [], {}, "", 0, True])
    elif isinstance(value, str):
        words = ["adaptive", "kondrak", "guy", "correspondences", "edit", "ipa", "asjp", "symbols"]
        parent[key] = chance.choice(words) if value in [*words, "spelling"] else _text(chance)
    elif isinstance(value, list):
        parent[key] = chance.choice([[], value[:1], value * 2, value[::-1]])
    elif isinstance(value, dict):
        option = chance.choice(
            ["weights", "evidence", "source_profile", "compounds", "vowels", "combination"]
        )
        weights = {"phonetic": chance.choice(REAL)}
        value[option] = chance.choice(
            [weights, [], ["meaning"], [[_text(chance), _text(chance)]], True, "linear"]
        )
    else:
        parent[key] = chance.choice([*REAL, *WHOLE, -1, 10**30])
