"""The options that the calls share, and their form on the wire."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Annotated, Any, Literal, TypedDict

from wordkin.client.errors import invalid
from wordkin.client.results import Model
from wordkin.v1 import values
from wordkin.v1 import wordkin_pb2 as pb

Method = Literal["adaptive", "kondrak", "guy", "aline", "correspondences", "edit", "lcsr", "dice"]
Notation = Literal["spelling", "ipa", "asjp", "symbols"]
Aline = Literal["default", "tuned"]
Kind = Literal["phonetic", "correspondences", "meaning"]
Ordering = Literal["LN", "SP", "WP", "NO", "MK", "MG", "NS"]
Combination = Literal["bayes", "average", "linear"]
Profile = Mapping[str, str] | str | PathLike[str]  # from graphemes to IPA, or the path of such a table


class ReadingWords(TypedDict, total=False):
    """The options that say how words are read."""

    model: Annotated[str | Model | None, "A saved model, which brings its method, notations and profiles."]
    notation: Annotated[Notation | None, "By default spelling, but ipa for a TOKENS or IPA column."]
    source_notation: Annotated[Notation | None, "The notation of the first language alone."]
    target_notation: Annotated[Notation | None, "The notation of the second language alone."]
    source_profile: Annotated[Profile | None, "An orthography profile for the first language."]
    target_profile: Annotated[Profile | None, "An orthography profile for the second language."]


class Options(ReadingWords, total=False):
    """`None` leaves an option open. Each is a field of the proto, and a flag with this help."""

    method: Annotated[Method | None, "By default the model's, or adaptive."]
    prior: Annotated[float | None, "The share of cognates to expect."]
    aline: Annotated[Aline | None, "ALINE's parameters, for aline and kondrak."]
    compounds: Annotated[
        bool | None, "Also learn correspondences of consonant clusters, for correspondences and kondrak."
    ]
    evidence: Annotated[Sequence[Kind] | None, "The kinds of evidence that kondrak uses."]
    weights: Annotated[Mapping[Kind, float] | None, "Their weights, as in --weights.meaning 2."]
    ordering: Annotated[Ordering | None, "The ordering of kondrak's semantic features."]
    combination: Annotated[Combination | None, "How kondrak combines its evidence."]
    vowels: Annotated[bool | None, "Find the vowels and keep them from matching consonants, for guy."]


def put_options(message: pb.Options, options: Options) -> None:
    message.allow_large_reply = True
    for name, value in options.items():
        if name not in Options.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if value is not None:
            put(message, name, plain_option(name, value))


def put(message: Any, name: str, value: object) -> None:
    """Set one field, and name it if the value does not fit."""
    try:
        values.put(message, name, value)
    except values.NotAChoice as error:
        raise invalid(name, str(error)) from None
    except (TypeError, ValueError, AttributeError) as error:
        raise invalid(name, f"cannot be {value!r:.60}: {error}") from None


def plain_option(name: str, value: Any) -> object:
    """An option without the conveniences of the SDK."""
    if name.endswith("profile") and isinstance(value, str | PathLike):
        from wordkin.client.files import read_profile

        return read_profile(value)
    if name == "evidence" and isinstance(value, str):
        return [value]
    return reference(value) if name == "model" else value


def reference(model: str | Model) -> str:
    return model.digest if isinstance(model, Model) else model
