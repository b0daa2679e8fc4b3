"""Which stems translate each other: counted in the pairs that teach, and used to weigh any pair."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Bools, Floats, Ints, Pairs, offsets_of, spans
from wordkin.core.bitext.quality.traits import SentencePairs, Sentences, Traits
from wordkin.core.bitext.tokens import Lines
from wordkin.core.kernels import word_links
from wordkin.core.kernels.word_links import CAUTION, FREE_SLOT, NEW_LINKS, Counts, Taught, Tokens
from wordkin.core.methods.parallel_text import (
    Stems,
    WordLinks,
    counts_in,
    numbers_in,
    packed_counts,
    packed_numbers,
)
from wordkin.core.work import Work, slices_by_cost

LEAST_COUNT, MOST_LINKS = 0.02, 400_000  # of the links that a model keeps
FIRST_LINKED = 0.5  # the share of the tokens that are linked at the start, each with all others alike
COMMON_SHARE, COMMON_COUNT, FAR_COMMONER = 0.003, 5, 4  # of a function word
CELLS_AT_ONCE = 1 << 19
CELL_BYTES = 75  # of memory, for each two tokens of a teacher
_NO_LINKS = np.zeros(0, np.float32)
_NONE = Lines(np.zeros(0, np.int32), np.zeros(1, np.int64))
NOTHING_TAUGHT = Taught(*_NONE, *_NONE, _NO_LINKS, _NO_LINKS, _NONE.offsets)


def _empty_table(size: int) -> Ints:
    return np.full(1 << (3 * size // 2 + 1).bit_length(), FREE_SLOT)


def _counts(keys: Ints, links: Floats, source: Floats, target: Floats) -> Counts:
    """`source` and `target` have a row for each stem. They gain one for all that were never taught."""
    tokens = float(np.sqrt(source[:, 0].sum(dtype=float) * target[:, 0].sum(dtype=float)))
    stems = max(float(np.sqrt(len(source) * len(target))), 1.0)
    linked = (source[:, 1].sum(dtype=float) + NEW_LINKS * CAUTION * stems) / (tokens + CAUTION * stems)
    source, target = (np.vstack([side, (0, 0)], dtype=np.float32) for side in (source, target))
    return Counts(keys, links, source, target, tokens, stems, float(linked))


def _tokens(side: Sentences, stems: Ints, rows: slice) -> Tokens:
    traits = side.traits
    return Tokens(
        *side.lines.part(rows), stems, traits.spellings, traits.consonants, traits.is_number, traits.is_mark
    )


def cells_of(pairs: SentencePairs) -> Ints:
    """How many links each pair has to weigh."""
    x, y = (np.minimum(side.lines.lengths, word_links.MOST_TOKENS) for side in pairs.sides)
    cells: Ints = x * y
    return cells


@dataclass(frozen=True, eq=False)
class Wordbook:
    """A model's links, ready for use."""

    counts: Counts
    numbers: tuple[dict[str, int], dict[str, int]]  # of the stems

    @classmethod
    def of(cls, links: WordLinks) -> "Wordbook":
        pairs = Pairs(numbers_in(links.sources), numbers_in(links.targets))
        counts = np.zeros(len(keys := _empty_table(2 * pairs.size)), np.float32)
        counts[word_links.insert(keys, pairs.keys)] = counts_in(links.counts)
        sides = links.source, links.target
        source, target = ({stem: at for at, stem in enumerate(one.text.split("\n")[:-1])} for one in sides)
        by_stem = (counts_in(one.counts).reshape(-1, 2) for one in sides)
        return cls(_counts(keys, counts, *by_stem), (source, target))

    def stems_of(self, source: Traits, target: Traits, work: Work) -> tuple[Ints, Ints]:
        """The number of each word's stem."""
        unknown = len(self.counts.source) - 1, len(self.counts.target) - 1
        x, y = (
            np.array([numbers.get(stem, last) for stem in work.each(traits.stems)], np.int32)
            for traits, numbers, last in zip((source, target), self.numbers, unknown, strict=True)
        )
        return x, y

    def function_words(self, source: Traits, target: Traits, work: Work) -> tuple[Bools, Bools]:
        """For each word of each side, whether it is very common there and far less so on the other."""
        x, y = self.counts.source[:, 0], self.counts.target[:, 0]
        own, crossed = self.stems_of(source, target, work), self.stems_of(target, source, work)
        least = max(COMMON_SHARE * self.counts.tokens, COMMON_COUNT)
        sides = (source, x[own[0]], y[crossed[1]]), (target, y[own[1]], x[crossed[0]])
        first, second = (
            traits.is_word & (here > least) & (here > FAR_COMMONER * there) for traits, here, there in sides
        )
        return first, second


class Scales(NamedTuple):
    """Weighs the pairs of one text, whose words have these `stems`."""

    counts: Counts
    stems: tuple[Ints, Ints]
    taught: Taught = NOTHING_TAUGHT

    def weigh(self, pairs: SentencePairs, left_out: Lines, rows: slice, links: Floats = _NO_LINKS) -> Floats:
        """As the kernel does. `left_out` has for each pair the teachers that may not vouch for it."""
        source, target = (_tokens(*one, rows) for one in zip(pairs.sides, self.stems, strict=True))
        return word_links.weigh(self.counts, source, target, self.taught, left_out.part(rows).packed, links)


class Classroom:
    """Pairs that teach each other their links. Each is weighed by what all the others have counted."""

    def __init__(self, pairs: SentencePairs, related: Lines, work: Work) -> None:
        """`related` has for each pair those that may not vouch for it, itself among them."""
        self._pairs, self._related, cells = pairs, related, cells_of(pairs)
        work.reserve("the links of words", CELL_BYTES * cells.sum())
        self._names, self._stems = zip(*map(_numbered_stems, pairs.sides), strict=True)
        self._lines = x, y = tuple(
            Lines(stems[side.lines.tokens], side.lines.offsets)
            for side, stems in zip(pairs.sides, self._stems, strict=True)
        )
        self._cells, self._runs = cells, slices_by_cost(cells, CELLS_AT_ONCE)
        self._offsets, self._keys = offsets_of(cells), _empty_table(int(cells.sum()))

        def slots_of(rows: slice) -> Ints:
            tokens = slice(x.offsets[rows.start], x.offsets[rows.stop])
            lines = pairs.source.owners[tokens]
            sources = np.repeat(x.tokens[tokens].astype(np.int64), y.lengths[lines])
            targets = y.tokens[spans(y.offsets[lines], y.lengths[lines])]
            return word_links.insert(self._keys, Pairs(sources, targets).keys)

        self._slots = np.concatenate(list(map(slots_of, work.each(self._runs, 1))))
        self._chances = np.repeat(FIRST_LINKED / np.maximum(x.lengths, y.lengths), cells).astype(np.float32)

    @property
    def size(self) -> int:
        """The links that each round weighs."""
        return len(self._slots)

    def count(self, weights: Floats, work: Work) -> Scales:
        """Count the links that were last found, by the probability that each pair is a good one."""
        weights = weights.astype(np.float32)
        links = self._chances * np.repeat(weights, self._cells)
        (x, y), counts = self._lines, np.zeros(len(self._keys), np.float32)
        taught = Taught(*x, *y, weights, links, self._offsets)
        source, target = (np.zeros((len(names), 2)) for names in self._names)
        for rows in work.each(self._runs, 1):
            word_links.tally(taught, self._slots, (rows.start, rows.stop), counts, source, target)
        return Scales(_counts(self._keys, counts, source, target), self._stems, taught)

    def relink(self, scales: Scales, work: Work) -> Floats:
        """Find each pair's links anew. Gives what `Scales.weigh` does."""

        def weigh(rows: slice) -> Floats:
            links = self._chances[self._offsets[rows.start] : self._offsets[rows.stop]]
            return scales.weigh(self._pairs, self._related, rows, links)

        return np.concatenate(list(work.map(weigh, self._runs)))

    def kept(self, counts: Counts) -> WordLinks:
        """All stems, and the links that matter."""
        slots = np.flatnonzero(counts.links > LEAST_COUNT)
        slots = slots[np.argsort(-counts.links[slots], kind="stable")[:MOST_LINKS]]
        source, target = (
            Stems("".join(f"{name}\n" for name in names), packed_counts(by_stem[:-1]))
            for names, by_stem in zip(self._names, (counts.source, counts.target), strict=True)
        )
        sources, targets = map(packed_numbers, Pairs.from_keys(counts.keys[slots]))
        return WordLinks(source, target, sources, targets, packed_counts(counts.links[slots]))


def _numbered_stems(side: Sentences) -> tuple[list[str], Ints]:
    """The stems of some lines in alphabetical order, and the number of each word's."""
    used = np.flatnonzero(np.bincount(side.lines.tokens, minlength=len(side.traits.stems))).tolist()
    names = sorted({side.traits.stems[at] for at in used})
    numbers, stems = {name: at for at, name in enumerate(names)}, np.zeros(len(side.traits.stems), np.int32)
    stems[used] = [numbers[side.traits.stems[at]] for at in used]
    return names, stems
