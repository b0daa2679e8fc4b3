"""Measuring JSON before a parser, which would hold the GIL, is let at it."""

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.kernels.jit import kernel

QUOTE, ESCAPE, COMMA = b'"\\,'
OPENING, CLOSING = tuple(b"[{"), tuple(b"]}")
_DEEPEST = 32  # all deeper levels count as one


@kernel
def count_values(text: Ints) -> tuple[int, int]:
    """About how many values there are: in all, and in the longest array or object."""
    counts, depth, total, longest = np.zeros(_DEEPEST + 1, np.int64), 0, 0, 0
    quoted = escaped = False
    for byte in text:
        if quoted:
            quoted, escaped = escaped or byte != QUOTE, not escaped and byte == ESCAPE
        elif byte == QUOTE:
            quoted = True
        elif byte in OPENING:
            depth += 1
            if depth < _DEEPEST:
                counts[depth] = 0
        elif byte in CLOSING:
            depth = max(depth - 1, 0)
        elif byte == COMMA:
            level = min(depth, _DEEPEST)
            counts[level] += 1
            total, longest = total + 1, max(longest, counts[level] + 1)
    return total, longest
