"""Things that follow from an immutable value, and are worked out when they are first wanted.

They never use the thread pool. Two threads may both compute one, and get the same.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, Generic, TypeVar

Owner = TypeVar("Owner")
Value = TypeVar("Value")


class lazy(Generic[Value]):
    """As `functools.cached_property`, which in Python 3.11 makes all instances wait on one lock."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute = compute

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        if instance is None:
            return self  # type: ignore[return-value]
        value = instance.__dict__[self._compute.__name__] = self._compute(instance)
        return value


def remembered(derive: Callable[[Owner], Value]) -> Callable[[Owner], Value]:
    """As `lazy`, for a function that its argument's class does not know. The result lives as long as that."""
    name = f"{derive.__module__}.{derive.__qualname__}"

    @wraps(derive)
    def recall(owner: Owner) -> Value:
        known = vars(owner)
        if name not in known:
            known[name] = derive(owner)
        value: Value = known[name]
        return value

    return recall
