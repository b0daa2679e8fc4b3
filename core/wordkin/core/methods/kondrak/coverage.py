"""Hewson's search (1974): the pairs that a table of correspondences covers from end to end.

Fusing takes the longest run from the left and knows no nulls, so the score alone can miss such a pair.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from wordkin.core.arrays import KEY_BITS, Pairs
from wordkin.core.errors import check_limit
from wordkin.core.methods.correspondence import Correspondence
from wordkin.core.search.links import Link
from wordkin.core.words.encoding import Words
from wordkin.core.words.fusion import as_text, spell
from wordkin.core.work import Work
from wordkin.v1 import limits

_STATE_BYTES = 150  # of memory, for a beginning of a word in a set, beside its characters
_PAIR_BYTES = 80


class Coverage:
    def __init__(self, source: Words, target: Words, table: Sequence[Correspondence], work: Work) -> None:
        self._sources, self._targets = _texts(source, work), _texts(target, work)
        x = spell(source, {rule.source_key for rule in table}, work)
        y = spell(target, {rule.target_key for rule in table}, work)
        self._reflexes: dict[str, set[str]] = defaultdict(set)
        for rule in work.each(table):
            if rule.source_key in x and rule.target_key in y:
                self._reflexes[x[rule.source_key]].add(y[rule.target_key])
        self._sizes = sorted(set(map(len, self._reflexes)))

    def _runs(self, word: str, start: int) -> list[str]:
        """The left sides of the rules that apply at a place in a word, shortest first."""
        runs = (word[start : start + size] for size in self._sizes if start + size <= len(word))
        return [run for run in runs if run in self._reflexes]

    def _reach(self, x: str, y: str) -> list[int]:
        """For each beginning of `x`, how much of `y` the rules can make of it, as bits."""
        target, reach = _Target(y, self._reflexes), [0] * (len(x) + 1)
        reach[0] = 1
        for start in range(len(x) + 1):
            for run in self._runs(x, start) if reach[start] else ():
                if run:
                    reach[start + len(run)] |= target.after(run, reach[start])
                else:  # a sound that comes from nothing may do so again
                    while gained := target.after(run, reach[start]) & ~reach[start]:
                        reach[start] |= gained
        return reach

    def covers(self, source: int, target: int) -> bool:
        y = self._targets[target]
        return bool(self._reach(self._sources[source], y)[-1] >> len(y))

    def align(self, source: int, target: int) -> list[Link]:
        """The links that cover a pair, or none."""
        x, y = self._sources[source], self._targets[target]
        reach, links, i, j = self._reach(x, y), [], len(x), len(y)
        if not reach[-1] >> len(y):
            return []
        while i or j:
            # Of the rules that lead here, the one that takes the most segments.
            steps = [
                (height, width)
                for height in self._sizes
                for width in range(min(j, limits.RULE_SEGMENTS) + 1)
                if height <= i and reach[i - height] >> (j - width) & 1
                if height + width and y[j - width : j] in self._reflexes.get(x[i - height : i], ())
            ]
            height, width = max(steps, key=sum)
            links.append(
                Link(range(i - height, i), range(j - width, j), (height + width) / (len(x) + len(y)))
            )
            i, j = i - height, j - width
        return links[::-1]

    def pairs(self, work: Work) -> Pairs:
        """All covered pairs of the two vocabularies."""
        places = defaultdict(list)
        beginnings: set[str] = set()
        state_bytes = _STATE_BYTES + max(map(len, self._targets))
        for index, word in enumerate(self._targets):
            places[word].append(index)
            beginnings.update(word[:end] for end in range(len(word) + 1))
            work.reserve("the beginnings of the targets", state_bytes * len(beginnings))

        def keys() -> Iterator[int]:
            count = 0
            for index, word in enumerate(self._sources):
                for projected in self._project(word, beginnings, state_bytes, work):
                    count += len(found := places.get(projected, ()))
                    check_limit("model", count, limits.RESULTS, "covered pairs")
                    work.reserve("the covered pairs", _PAIR_BYTES * count)
                    yield from (index << KEY_BITS | target for target in found)

        return Pairs.from_keys(np.fromiter(keys(), np.int64))

    def _project(self, word: str, beginnings: set[str], state_bytes: int, work: Work) -> set[str]:
        """The beginnings of targets that the rules make of a whole word."""
        ahead: dict[int, set[str]] = defaultdict(set, {0: {""}})  # by how much of the word is used
        while (start := min(ahead, default=None)) is not None:
            work.reserve("the search by the rules", state_bytes * sum(map(len, ahead.values())))
            runs, waiting = self._runs(word, start), list(ahead[start])
            while waiting:
                work.check()
                projected = waiting.pop()
                for run in runs:
                    reached = beginnings.intersection([projected + reflex for reflex in self._reflexes[run]])
                    if not run:
                        waiting += reached - ahead[start]
                    if reached:
                        ahead[start + len(run)] |= reached
            done = ahead.pop(start)
            if start == len(word):
                return done
        return set()


class _Target:
    """A word, and where in it the reflexes of each run of the source stand. A set of places is bits."""

    def __init__(self, word: str, reflexes: dict[str, set[str]]) -> None:
        self._word, self._reflexes = word, reflexes
        self._places: dict[str, int] = {}  # of each reflex
        self._moves: dict[str, dict[int, int]] = {}  # for each run, the places of its reflexes by their size

    def after(self, run: str, places: int) -> int:
        """Where the reflexes of a run end that start at these places."""
        if run not in self._moves:
            moves = self._moves[run] = defaultdict(int)
            for reflex in self._reflexes[run]:
                if reflex in self._word:
                    moves[len(reflex)] |= self._places_of(reflex)
        ends = 0
        for size, starts in self._moves[run].items():
            ends |= (places & starts) << size
        return ends

    def _places_of(self, reflex: str) -> int:
        if reflex not in self._places:
            places, at = 0, -1
            while (at := self._word.find(reflex, at + 1)) >= 0:
                places |= 1 << at
            self._places[reflex] = places
        return self._places[reflex]


def _texts(words: Words, work: Work) -> list[str]:
    text, starts = as_text(words), (words.offsets + np.arange(1, len(words) + 2)).tolist()
    return [text[start : after - 1] for start, after in work.each(pairwise(starts))]
