"""Correspondence patterns: columns in which the languages have the same reflexes, but for a few exceptions.

A cover of the columns with wholly compatible ones (List 2019) makes a new pattern of each exception, so that
among many languages hardly any recurs. Here an exception stays in its pattern, and is listed.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Bools, Floats, Ints, offsets_of, spans
from wordkin.core.family.aligning import links
from wordkin.core.family.laws.reflexes import Reflexes
from wordkin.core.family.tokens import Tokens
from wordkin.core.kernels.columns import MARGIN
from wordkin.core.kernels.patterns import LOST, NO_PATTERN, UNKNOWN, Sites, assign
from wordkin.core.methods.family.model import MOST_PATTERNS
from wordkin.core.work import Work, slices_by_cost

# The shared sounds for each exception: in a pattern's own column, and in a stray one.
STRICT, LOOSE = 3.0, 1.0
LEAST_COLUMNS = 2  # of a pattern
REGULAR_COUNT, REGULAR_SHARE = 3, 0.15  # from these on, a second reflex in a pattern is no exception
# It gets a pattern of its own, unless the columns have so many languages for each of its cases.
LANGUAGES_PER_CASE = 4
ROUNDS = 6
TEACHING_SITES = 30_000  # of more, the fullest find the patterns
MOST_CELLS = 400_000  # patterns times languages
_ENTRIES_AT_ONCE = 1 << 11
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Tally(NamedTuple):
    """How often each language has each reflex in each pattern. Its commonest reflex comes first."""

    patterns: Ints
    languages: Ints
    reflexes: Ints
    counts: Ints
    shares: Floats  # of that language's words in that pattern
    leads: Bools
    of_entry: Ints  # the place here of each entry that was counted

    @property
    def regular(self) -> Bools:
        return (self.counts >= REGULAR_COUNT) & (self.shares >= REGULAR_SHARE)


class Breaks(NamedTuple):
    """Words that lack the reflex that their language has in a pattern.

    Those among consonants come first, and then those of the firmest patterns.
    """

    rows: Ints
    columns: Ints  # of the word's alignment
    patterns: Ints
    found: list[str]
    expected: list[str]


@dataclass(frozen=True, eq=False)
class Patterns:
    """The commonest comes first."""

    reflexes: Ints  # by pattern and language
    support: Ints
    counts: Ints
    of_site: Ints  # or NO_PATTERN
    breaks: Breaks


def find_patterns(found: Reflexes, work: Work) -> Patterns:
    names, own = found.alignment.sets.names, ~found.repeated
    sites = Sites(offsets_of(np.bincount(found.sites[own])), found.languages[own], found.letters[own])
    ranks = np.argsort(sorted(range(len(names)), key=names.__getitem__))
    order = _fullest_first(sites, ranks)
    teachers, room = order[:TEACHING_SITES], min(MOST_PATTERNS, MOST_CELLS // len(names))

    chosen = np.full(len(teachers), NO_PATTERN)
    for turn in range(ROUNDS):
        if turn:
            chosen = _split(sites, teachers, chosen, ranks)
        table, _, sizes = _consensus(sites, teachers, _by_size(chosen, room), (len(names), room))
        chosen = _assign(sites, teachers, table, sizes, STRICT, work, grow=turn < ROUNDS - 1)
    table, _, sizes = _consensus(sites, teachers, _by_size(chosen, room), (len(names), room))
    chosen = _by_size(_assign(sites, order, table, sizes, STRICT, work), room)
    table, support, sizes = _consensus(sites, order, chosen, (len(names), room))

    of_site = np.empty_like(chosen)
    of_site[order] = chosen
    nearest, strays = of_site.copy(), np.flatnonzero(of_site == NO_PATTERN)
    nearest[strays] = _assign(sites, strays, table, sizes, LOOSE, work)
    count = np.count_nonzero(sizes)
    breaks = _breaks(found, nearest, table, support)
    return Patterns(table.T[:count], support.T[:count], sizes[:count].astype(np.int64), of_site, breaks)


def _fullest_first(sites: Sites, ranks: Ints) -> Ints:
    """An order of the sites that follows from their content, and not from the order of the words."""
    mixed = (ranks[sites.languages] << 32 | (sites.reflexes - UNKNOWN)).astype(np.uint64) * _MIXER
    mixed = (mixed ^ mixed >> np.uint64(29)) * _MIXER
    digests = np.diff(np.append(np.uint64(0), mixed.cumsum())[sites.offsets])
    sounds = np.diff(offsets_of(sites.reflexes != LOST)[sites.offsets])
    _, kinds, copies = np.unique(digests, return_inverse=True, return_counts=True)
    return np.lexsort((digests, -copies[kinds], -sounds))


def _assign(
    sites: Sites, which: Ints, table: Ints, sizes: Floats, strictness: float, work: Work, grow: bool = False
) -> Ints:
    runs = slices_by_cost(np.diff(sites.offsets)[which], _ENTRIES_AT_ONCE)
    return np.concatenate(
        [assign(sites, which[run], table, sizes, strictness, grow) for run in work.each(runs, 1)]
    )


def _by_size(chosen: Ints, room: int) -> Ints:
    """The patterns numbered from the commonest, less those that are too rare."""
    sizes = np.bincount(chosen - NO_PATTERN, minlength=1)[1:]
    ranks = np.argsort(-sizes, kind="stable").argsort()
    return np.append(np.where((sizes >= LEAST_COLUMNS) & (ranks < room), ranks, NO_PATTERN), NO_PATTERN)[
        chosen
    ]


def _entries(sites: Sites, which: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """The entries of those sites that have a pattern, and for each the place of its site in `which`."""
    placed = np.flatnonzero(chosen != NO_PATTERN)
    lengths = np.diff(sites.offsets)[which[placed]]
    return spans(sites.offsets[which[placed]], lengths), np.repeat(placed, lengths)


def _tally(patterns: Ints, languages: Ints, reflexes: Ints) -> Tally:
    cells = patterns << 16 | languages
    _, firsts, of_entry, counts = np.unique(
        cells << 32 | (reflexes - UNKNOWN), return_index=True, return_inverse=True, return_counts=True
    )
    order = np.lexsort((-counts, cells[firsts]))
    firsts, counts = firsts[order], counts[order]
    leads = np.diff(cells[firsts], prepend=-1) != 0
    cell = leads.cumsum() - 1
    shares = counts / np.bincount(cell, counts)[cell]
    return Tally(
        patterns[firsts],
        languages[firsts],
        reflexes[firsts],
        counts,
        shares,
        leads,
        order.argsort()[of_entry],
    )


def _consensus(sites: Sites, which: Ints, chosen: Ints, shape: tuple[int, int]) -> tuple[Ints, Ints, Floats]:
    """By language and pattern, the commonest reflex and its count; and the size of each pattern."""
    entries, owners = _entries(sites, which, chosen)
    tally = _tally(chosen[owners], sites.languages[entries], sites.reflexes[entries])
    table, support = np.full(shape, UNKNOWN, np.int32), np.zeros(shape, np.int64)
    cells = tally.languages[tally.leads], tally.patterns[tally.leads]
    table[cells], support[cells] = tally.reflexes[tally.leads], tally.counts[tally.leads]
    return table, support, np.bincount(chosen[chosen != NO_PATTERN], minlength=shape[1]).astype(np.float64)


def _split(sites: Sites, which: Ints, chosen: Ints, ranks: Ints) -> Ints:
    """From each pattern, take out the sites with its commonest second reflex, if that is regular."""
    entries, owners = _entries(sites, which, chosen)
    if not len(entries):
        return chosen
    tally = _tally(chosen[owners], ranks[sites.languages[entries]], sites.reflexes[entries])
    fullness = np.bincount(chosen[owners]) / np.bincount(chosen[chosen != NO_PATTERN]).clip(1)
    common = tally.counts * LANGUAGES_PER_CASE >= fullness[tally.patterns]
    seconds = np.flatnonzero(~tally.leads & tally.regular & common)
    seconds = seconds[np.argsort(-tally.counts[seconds], kind="stable")]
    best = seconds[np.unique(tally.patterns[seconds], return_index=True)[1]]
    leaving = np.zeros(len(chosen), bool)
    leaving[owners[np.isin(tally.of_entry, best)]] = True
    return np.where(leaving, chosen + chosen.max() + 1, chosen)


def _breaks(found: Reflexes, nearest: Ints, table: Ints, support: Ints) -> Breaks:
    entries = np.flatnonzero(nearest[found.sites] != NO_PATTERN)
    patterns, languages, letters = (
        nearest[found.sites[entries]],
        found.languages[entries],
        found.letters[entries],
    )
    tally = _tally(patterns, languages, letters)
    expected, firmness = table[languages, patterns], support[languages, patterns]
    odd = np.flatnonzero((letters != expected) & (firmness >= REGULAR_COUNT) & ~tally.regular[tally.of_entry])
    rarity = firmness[odd] / tally.counts[tally.of_entry[odd]]
    # Vowels have the firmest patterns, but often stray with stress or length, which no pattern knows.
    is_consonant = _consonants(found.alignment.sets.tokens)
    of_consonants = is_consonant[letters[odd]] & is_consonant[expected[odd]]
    odd = odd[np.lexsort((found.rows[entries[odd]], -rarity, ~of_consonants))]
    speakers = languages[odd].tolist()
    return Breaks(
        found.rows[entries[odd]],
        found.columns[entries[odd]],
        patterns[odd],
        list(map(found.label, speakers, letters[odd].tolist())),
        list(map(found.label, speakers, expected[odd].tolist())),
    )


def _consonants(tokens: Tokens) -> Bools:
    """Whether each letter is one. LOST indexes a last that is, so that the other sound of a break decides."""
    kinds = {token.key: links.kind_of(token) for token in tokens.alphabet}
    return np.append(links.SHAPE[[kinds[key] for key in tokens.keys]] == MARGIN, True)
