"""Names that do not clash."""

from collections.abc import Callable
from itertools import count


class Names:
    """Gives out each name once. Two names are the same if their `key` is."""

    def __init__(self, key: Callable[[str], str] = str.lower, separator: str = "") -> None:
        self._key, self._separator = key, separator
        self._taken: set[str] = set()

    def claim(self, wanted: str) -> str:
        """The name itself if it is free, or else with the first number from 2 that makes it so."""
        name, numbers = wanted, count(2)
        while self._key(name) in self._taken:
            name = f"{wanted}{self._separator}{next(numbers)}"
        self._taken.add(self._key(name))
        return name
