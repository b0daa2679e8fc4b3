"""From bytes to a request. Protobuf would hold the GIL throughout, and can make 30 bytes of one.

So a large request is merged a piece at a time, which gives the same message, and memory is reserved for each.
"""

from typing import Any

import numpy as np
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import DecodeError, Message

from wordkin.core.errors import InvalidInput, check_limit
from wordkin.core.kernels.fields import MALFORMED, Stretch, walk
from wordkin.core.work import Work
from wordkin.v1 import limits

AT_ONCE_BYTES = 1 << 14  # a request so small needs no care
PIECE_BYTES = 1 << 18
# Text is held as it came, in the message, and as strings; and so is a place for each value.
_BYTES_PER_BYTE, _BYTES_PER_VALUE = 4, 110
_BYTES_PER_FLAG = 24
_BYTES_PER_NESTED_BYTE = 40  # in rows and maps, where two bytes can make a whole message
_FLAGS = FieldDescriptor.TYPE_BOOL, FieldDescriptor.TYPE_ENUM


def parse(kind: Any, content: bytes, work: Work) -> Any:
    try:
        if len(content) <= AT_ONCE_BYTES:
            return kind.FromString(content)
        _Merger(work).merge(request := kind(), memoryview(content))
        return request
    except DecodeError:
        raise InvalidInput("request", f"is not a valid {kind.DESCRIPTOR.name}; text must be UTF-8") from None


class _Merger:
    def __init__(self, work: Work) -> None:
        self._work, self._size, self._nested_bytes = work, 0, 0

    def merge(self, message: Any, content: memoryview) -> None:
        fields = message.DESCRIPTOR.fields_by_number
        nesting = np.array([number for number, field in fields.items() if field.message_type], np.int64)
        while content:
            piece = walk(np.frombuffer(content, np.uint8), PIECE_BYTES, nesting)
            if piece.end == MALFORMED:
                raise DecodeError
            field = fields.get(piece.long_field)
            if field and field.message_type and not field.message_type.GetOptions().map_entry:
                value = getattr(message, field.name)
                inner = value if isinstance(value, Message) else value.add()
                self.merge(inner, content[piece.value_start : piece.end])
            else:
                self._make_room(piece, field)
                message.MergeFromString(content[: piece.end])
            content = content[piece.end :]

    def _make_room(self, piece: Stretch, long_field: Any) -> None:
        self._nested_bytes += piece.nested_bytes
        check_limit("request", self._nested_bytes, limits.NESTED_BYTES, "bytes in rows and maps")
        self._size += _BYTES_PER_BYTE * piece.end + _BYTES_PER_VALUE * piece.fields
        length = piece.end - piece.value_start
        if long_field and long_field.type in _FLAGS:
            check_limit(long_field.name, length, limits.PAIRS, "entries")
            self._size += _BYTES_PER_FLAG * length
        elif long_field and long_field.type != FieldDescriptor.TYPE_FIXED32:
            check_limit(long_field.name, length, limits.VALUE_BYTES, "bytes in one value")
        self._work.reserve("the request", self._size + _BYTES_PER_NESTED_BYTE * self._nested_bytes)
