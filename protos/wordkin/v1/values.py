"""Between the fields of a message and plain values, by the message's own description.

A member of an enum is its name without the prefix: `METHOD_GUY` is "guy". So a new option needs no code here.
"""

from collections.abc import Mapping, MutableSequence
from functools import cache
from typing import Any

from google.protobuf.message import Message

_IN_CAPITALS = {"Ordering"}  # enums of abbreviations


class NotAChoice(ValueError):
    """A value that its enum does not have."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(reason)
        self.field = field


@cache
def _words(enum: Any) -> dict[int, str]:
    """The members of an enum by their numbers, but for the unspecified one."""
    names = {member.number: member.name.partition("_")[2] for member in enum.values if member.number}
    return names if enum.name in _IN_CAPITALS else {number: name.lower() for number, name in names.items()}


def plain(message: Message) -> dict[str, Any]:
    """The fields that are set."""
    values: dict[str, Any] = {}
    for field, value in message.ListFields():
        if field.enum_type:
            if value not in _words(field.enum_type):
                raise NotAChoice(field.name, f"{value} is not one of its values")
            values[field.name] = _words(field.enum_type)[value]
        elif isinstance(value, Mapping):
            values[field.name] = dict(value)
        else:
            values[field.name] = list(value) if isinstance(value, MutableSequence) else value
    return values


def put(message: Message, name: str, value: Any) -> None:
    """Set one field. Raises what protobuf does for a value that does not fit."""
    if enum := message.DESCRIPTOR.fields_by_name[name].enum_type:
        numbers = {word.lower(): number for number, word in _words(enum).items()}
        if str(value).lower() not in numbers:
            raise NotAChoice(name, f"{value!r:.60} is not one of {', '.join(numbers)}")
        value = numbers[str(value).lower()]
    message.MergeFrom(type(message)(**{name: value}))
