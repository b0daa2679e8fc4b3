"""Moving NumPy arrays into repeated fields by one copy, where `extend` would box every number."""

from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message
from numpy.typing import NDArray

_LAYOUTS = {FieldDescriptor.TYPE_DOUBLE: "<f8", FieldDescriptor.TYPE_FIXED32: "<u4"}


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def fill(message: Message, **columns: NDArray[Any] | None) -> None:
    """Append to fields of `double` or `fixed32`, whose packed form is the array's own memory."""
    for name, column in columns.items():
        if column is not None:
            field = message.DESCRIPTOR.fields_by_name[name]
            packed = column.astype(_LAYOUTS[field.type], copy=False).tobytes()
            message.MergeFromString(_varint(field.number << 3 | 2) + _varint(len(packed)) + packed)
