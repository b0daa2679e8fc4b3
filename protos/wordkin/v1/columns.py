"""Bulk data as columns."""

from collections.abc import Sequence
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message
from numpy.typing import NDArray

Column = NDArray[Any] | Sequence[Any]

BEAD_COLUMNS = "source_starts", "source_ends", "target_starts", "target_ends"
# The packed form of these types is an array's own memory.
LAYOUTS = {
    FieldDescriptor.TYPE_DOUBLE: "<f8",
    FieldDescriptor.TYPE_FIXED32: "<u4",
    FieldDescriptor.TYPE_SFIXED32: "<i4",
}
_LENGTH_DELIMITED = 2  # the wire type of a packed field


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def fill(message: Message, **columns: Column | None) -> None:
    """Append to repeated fields. An array takes one copy, where `extend` would box every number."""
    for name, column in columns.items():
        if isinstance(column, Sequence):
            getattr(message, name).extend(column)
        elif column is not None:
            field = message.DESCRIPTOR.fields_by_name[name]
            packed = column.astype(LAYOUTS[field.type], copy=False).tobytes()
            tag = _varint(field.number << 3 | _LENGTH_DELIMITED)
            message.MergeFromString(tag + _varint(len(packed)) + packed)
