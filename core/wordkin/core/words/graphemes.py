"""Finding a profile's graphemes in text. A pattern of thousands would hold the GIL while it tried each."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple


class _Rule(NamedTuple):
    rank: int  # the lowest wins
    at_start: bool
    at_end: bool


class Graphemes:
    """Graphemes in which ^ and $ stand for the ends of a word. The longest wins, with those signs counted."""

    def __init__(self, graphemes: Iterable[str], word_end: str, fold: Callable[[str], str] = str) -> None:
        self._word_end, self._fold = word_end, fold
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        self._sizes: dict[str, set[int]] = defaultdict(set)  # by first character
        for rank, grapheme in enumerate(sorted(graphemes, key=len, reverse=True)):
            if body := grapheme.removeprefix("^").removesuffix("$"):
                self._rules[fold(body)].append(_Rule(rank, grapheme.startswith("^"), grapheme.endswith("$")))
                self._sizes[fold(body[0])].add(len(body))
        # The characters that are a grapheme anywhere, and start no longer one.
        self.simple = {
            first
            for first, sizes in self._sizes.items()
            if sizes == {1} and any(not (rule.at_start or rule.at_end) for rule in self._rules[first])
        }

    def end(self, text: str, at: int) -> int:
        """Where the grapheme that starts here ends, or 0. Each word of the text lies between word ends."""
        best_rank, best_end = None, 0
        for size in self._sizes.get(self._fold(text[at]), ()):
            for rank, at_start, at_end in self._rules.get(self._fold(text[at : at + size]), ()):
                starts_well = not at_start or text[at - 1] == self._word_end
                ends_well = not at_end or text[at + size] == self._word_end
                if starts_well and ends_well and (best_rank is None or rank < best_rank):
                    best_rank, best_end = rank, at + size
        return best_end
