"""Hewson's search (1974): the pairs that a table of correspondences covers from end to end.

Fusing takes the longest run from the left and knows no nulls, so the score alone can miss such a pair.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from wordkin.core.arrays import KEY_BITS, Bools, Pairs
from wordkin.core.errors import check_limit
from wordkin.core.methods.correspondence import Correspondence
from wordkin.core.search.links import Link
from wordkin.core.words.encoding import Words
from wordkin.core.words.fusion import as_text, spell
from wordkin.core.work import Work
from wordkin.v1 import limits

State = tuple[int, str]  # how much of the source word is used, and the target so far


class Coverage:
    def __init__(self, source: Words, target: Words, table: Sequence[Correspondence]) -> None:
        self._sources, self._targets = (as_text(words).split("\0")[1:-1] for words in (source, target))
        x, y = (
            spell(source, [rule.source_key for rule in table]),
            spell(target, [rule.target_key for rule in table]),
        )
        self._reflexes = defaultdict(list)
        for rule in table:
            if rule.source_key in x and rule.target_key in y:
                self._reflexes[x[rule.source_key]].append(y[rule.target_key])
        self._sizes = sorted(set(map(len, self._reflexes)))

    def _project(self, word: str, possible: Callable[[str], bool]) -> dict[State, State]:
        """Every state that the rules reach while the target stays `possible`, each with the one before it."""
        reached = {(0, ""): (0, "")}
        waiting = [(0, "")]
        while waiting:
            state = used, start = waiting.pop()
            for size in self._sizes:
                for reflex in (
                    self._reflexes.get(word[used : used + size], ()) if used + size <= len(word) else ()
                ):
                    if (step := (used + size, start + reflex)) not in reached and possible(step[1]):
                        reached[step] = state
                        waiting.append(step)
        return reached

    def covers(self, pairs: Pairs) -> Bools:
        return np.array([bool(self.align(*pair)) for pair in zip(*pairs, strict=True)], bool)

    def align(self, source: int, target: int) -> list[Link]:
        """The links that cover a pair, or none."""
        x, y = self._sources[source], self._targets[target]
        reached, links, state = self._project(x, y.startswith), [], (len(x), y)
        while state in reached and state != (0, ""):
            (i, start), (end, projected) = reached[state], state
            share = (end - i + len(projected) - len(start)) / (len(x) + len(y))
            links.append(Link(range(i, end), range(len(start), len(projected)), share))
            state = i, start
        return links[::-1]

    def pairs(self, work: Work) -> Pairs:
        """All covered pairs of the two vocabularies."""
        places = defaultdict(list)
        for index, word in enumerate(self._targets):
            places[word].append(index)
        beginnings = {word[:end] for word in places for end in range(len(word) + 1)}

        def keys() -> Iterator[int]:
            count = 0
            for index, word in enumerate(self._sources):
                work.check()
                for used, projected in self._project(word, beginnings.__contains__):
                    found = places.get(projected, ()) if used == len(word) else ()
                    check_limit("model", count := count + len(found), limits.RESULTS, "covered pairs")
                    yield from (index << KEY_BITS | target for target in found)

        return Pairs.from_keys(np.fromiter(keys(), np.int64))
