"""Walking over tagged fields, as in a protocol buffer, without reading their values."""

from typing import NamedTuple

from wordkin.core.arrays import Ints
from wordkin.core.kernels.jit import inlined, kernel

_VARINT, _FIXED64, _LENGTH_DELIMITED, _FIXED32 = 0, 1, 2, 5
_KIND_BITS = 3
_MORE, _DIGIT_BITS, _NUMBER_BITS = 0x80, 7, 64
MALFORMED = -1


@inlined
def _varint(content: Ints, at: int) -> tuple[int, int]:
    """A number, and where it ends. One that does not end, ends past the content."""
    value = 0
    for shift in range(0, _NUMBER_BITS, _DIGIT_BITS):
        if at >= len(content):
            break
        byte, at = content[at], at + 1
        value |= (byte & (_MORE - 1)) << shift
        if byte < _MORE:
            return value, at
    return 0, len(content) + 1


class Stretch(NamedTuple):
    """Some whole fields."""

    end: int  # or `MALFORMED`
    fields: int
    nested_bytes: int  # in those that hold messages
    long_field: int  # the number of a field that makes a stretch by itself, or 0
    value_start: int  # of that field


@kernel
def walk(content: Ints, most: int, nesting: Ints) -> Stretch:
    """Pass over about `most` bytes of whole fields, or else over a first field that is longer by itself.

    `nesting` has the numbers of the fields that hold messages.
    """
    end = count = nested_bytes = 0
    while end < min(most, len(content)):
        tag, start = _varint(content, end)
        number, kind, size = tag >> _KIND_BITS, tag & ((1 << _KIND_BITS) - 1), MALFORMED
        if kind == _LENGTH_DELIMITED:
            size, start = _varint(content, start)
        elif kind == _VARINT:
            size = _varint(content, start)[1] - start
        elif kind == _FIXED64:
            size = 8
        elif kind == _FIXED32:
            size = 4
        if not 0 <= size <= len(content) - start:
            return Stretch(MALFORMED, 0, 0, 0, 0)
        if size > most:
            if count:
                break
            return Stretch(start + size, 1, 0, number, start)
        for nested in nesting:
            if nested == number:
                nested_bytes += start + size - end
        end, count = start + size, count + 1
    return Stretch(end, count, nested_bytes, 0, 0)
