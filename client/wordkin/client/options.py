"""The options that the calls share, and their form on the wire."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

from wordkin.client.errors import invalid
from wordkin.client.results import Model
from wordkin.v1 import wordkin_pb2 as pb

Method = Literal["adaptive", "kondrak", "guy", "aline", "correspondences", "edit", "lcsr", "dice"]
Notation = Literal["spelling", "ipa", "asjp", "symbols"]
Aline = Literal["default", "tuned"]
Kind = Literal["phonetic", "correspondences", "meaning"]
Ordering = Literal["LN", "SP", "WP", "NO", "MK", "MG", "NS"]
Combination = Literal["bayes", "average", "linear"]
Profile = Mapping[str, str] | str | PathLike[str]


class Options(TypedDict, total=False):
    """Each is documented under its own name in the proto. `None` leaves an option open."""

    method: Method | None
    notation: Notation | None
    source_notation: Notation | None
    target_notation: Notation | None
    source_profile: Profile | None  # from graphemes to IPA, or the path of such a table
    target_profile: Profile | None
    model: str | Model | None
    prior: float | None
    aline: Aline | None
    compounds: bool | None
    evidence: Sequence[Kind] | None
    weights: Mapping[Kind, float] | None
    ordering: Ordering | None
    combination: Combination | None
    vowels: bool | None


def put_options(message: pb.Options, options: Options) -> None:
    message.allow_large_reply = True
    for name, value in options.items():
        if name not in Options.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if value is not None:
            put(message, name, _on_the_wire(name, value))


def put(message: Any, name: str, value: object) -> None:
    """Set one field, and name it if the value does not fit."""
    try:
        message.MergeFrom(type(message)(**{name: value}))
    except (TypeError, ValueError, AttributeError) as error:
        raise invalid(name, f"cannot be {value!r:.60}: {error}") from None


def _on_the_wire(name: str, value: Any) -> object:
    if enum := pb.Options.DESCRIPTOR.fields_by_name[name].enum_type:
        choices = [member.name.partition("_")[2].lower() for member in enum.values[1:]]
        if str(value).lower() not in choices:
            raise invalid(name, f"{value!r:.60} is not one of {', '.join(choices)}")
        return choices.index(str(value).lower()) + 1
    if name.endswith("profile") and isinstance(value, str | PathLike):
        from wordkin.client.files import read_profile

        return read_profile(value)
    if name == "evidence" and isinstance(value, str):
        return [value]
    return reference(value) if name == "model" else value


def reference(model: str | Model) -> str:
    return model.digest if isinstance(model, Model) else model
