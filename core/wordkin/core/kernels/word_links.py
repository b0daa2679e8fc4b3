"""What the words of two sentences say for their being translations, by the links that a corpus has taught.

A token is linked to at most one of the other side, or stands alone. The evidence sums over all such
matchings, by belief propagation, against the chance of the same tokens in unrelated sentences.
"""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import KEY_BITS, Bools, Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel

MOST_TOKENS = 256  # that are weighed of the longer side; a pair with more is judged by its beginning
ROUNDS = 3  # of belief propagation
CAUTION = 8.0  # a stem's own counts outweigh what is assumed of it after so many tokens
NEW_LINKS, LEAST_ALONE = 0.05, 0.1  # the share of an unseen stem's tokens that are linked; and never more
NUMBER_ALONE = 0.4  # the share of an unseen number's tokens that stand alone
# How much likelier than chance it is that two unseen words are linked, by how alike they are.
SAME_WORD, SAME_MARK, FOUR_CONSONANTS, THREE_CONSONANTS = 1500.0, 30.0, 300.0, 60.0
CONSONANT_BITS = 3
# A link's odds by its distance from the diagonal: a peak that falls at this rate, over a floor.
ON_DIAGONAL, DIAGONAL_PULL, OFF_DIAGONAL = 2.0, 8.0, 0.55
WHOLE, SOURCE_GAP, TARGET_GAP, OUTPUTS = range(4)
EMPTY = -1
_ROW = MOST_TOKENS + 16  # rows a power of two apart would crowd one another out of the cache
_SPREAD = np.uint64(0x9E3779B97F4A7C15)
_SEEN, _LINKED, _TRUST, _ALONE, _RISE, _FALL, _SUM = range(7)


class Tokens(NamedTuple):
    """Lines of word numbers, and what is known of each word."""

    words: Ints
    offsets: Ints
    stems: Ints  # a stem that was never taught has the last number
    spellings: Ints  # equal for words that are the same in both languages; 0 for one that is so by chance
    consonants: Ints  # the classes of the first four, or 0 if there are fewer than three
    numbers: Bools
    marks: Bools


class Counts(NamedTuple):
    """What was taught. `keys` is a hash table of pairs of stems, and `links` has the count in each slot."""

    keys: Ints
    links: Floats
    source: Floats  # for each stem its tokens, and how many of them were linked
    target: Floats
    tokens: float  # of one side
    stems: float  # the same
    linked_share: float


class Taught(NamedTuple):
    """The pairs that taught: their stems, their weights, and each pair's links as a matrix."""

    source: Ints
    source_offsets: Ints
    target: Ints
    target_offsets: Ints
    weights: Floats
    links: Floats
    link_offsets: Ints


@inlined
def _slot(keys: Ints, key: int) -> int:
    """Where a key is, or would go. The table's size is a power of two, and it is never full."""
    slot = np.int64((np.uint64(key) * _SPREAD) >> np.uint64(KEY_BITS)) & (len(keys) - 1)
    while keys[slot] != key and keys[slot] != EMPTY:
        slot = (slot + 1) & (len(keys) - 1)
    return slot  # type: ignore[return-value]


@kernel
def insert(keys: Ints, new: Ints) -> Ints:
    """Put keys in a hash table, and give the slot of each."""
    slots = np.empty(len(new), np.int32)
    for at in range(len(new)):
        slots[at] = _slot(keys, new[at])
        keys[slots[at]] = new[at]
    return slots


@kernel
def find_shared(words: Ints, offsets: Ints, other: Ints, other_offsets: Ints) -> Bools:
    """For each token of some lines, whether the line at the same index of the other side has it too."""
    shared = np.zeros(len(words), np.bool_)
    for line in range(len(offsets) - 1):
        theirs = other[other_offsets[line] : other_offsets[line + 1]]
        if len(theirs) > MOST_TOKENS:
            theirs = np.sort(theirs)
            for at in range(offsets[line], offsets[line + 1]):
                shared[at] = theirs[min(np.searchsorted(theirs, words[at]), len(theirs) - 1)] == words[at]
        else:
            for at in range(offsets[line], offsets[line + 1]):
                found = False
                for place in range(len(theirs)):
                    found |= theirs[place] == words[at]
                shared[at] = found
    return shared


@inlined
def _open(side: Tokens, words: Ints, counts: Floats, first: Ints, state: Floats) -> None:
    """Note where each stem first stands in the sentence, and its counts there."""
    for at in range(len(words) - 1, -1, -1):
        stem = side.stems[words[at]]
        first[stem], state[_SEEN, at], state[_LINKED, at] = at, counts[stem, 0], counts[stem, 1]


@inlined
def _forget(
    taught: Taught, teacher: int, firsts: tuple[Ints, Ints], states: tuple[Floats, Floats], own: Floats
) -> None:
    """Take what one teacher gave out of the counts of the stems at hand, and note its links in `own`."""
    x = taught.source[taught.source_offsets[teacher] : taught.source_offsets[teacher + 1]]
    y = taught.target[taught.target_offsets[teacher] : taught.target_offsets[teacher + 1]]
    cell = taught.link_offsets[teacher]
    for stem in y:
        if firsts[1][stem] >= 0:
            states[1][_SEEN, firsts[1][stem]] -= taught.weights[teacher]
    for stem in x:
        i = firsts[0][stem]
        if i >= 0:
            states[0][_SEEN, i] -= taught.weights[teacher]
        for other in y:
            j, link, cell = firsts[1][other], taught.links[cell], cell + 1
            if i >= 0:
                states[0][_LINKED, i] -= link
            if j >= 0:
                states[1][_LINKED, j] -= link
                if i >= 0:
                    own[i, j] += link


@inlined
def _describe(side: Tokens, words: Ints, first: Ints, state: Floats) -> None:
    """For each token: how far its counts are trusted, its chance to stand alone, and its place."""
    for at in range(len(words)):
        home = first[side.stems[words[at]]]
        seen, linked = max(state[_SEEN, home], 0), max(state[_LINKED, home], 0)
        assumed = NUMBER_ALONE if side.numbers[words[at]] else 1 - NEW_LINKS
        state[_TRUST, at] = 1 / (seen + CAUTION)
        state[_ALONE, at] = max((seen - linked + CAUTION * assumed) / (seen + CAUTION), LEAST_ALONE)
        state[_RISE, at] = np.exp(DIAGONAL_PULL * (at + 0.5) / len(words))
        state[_FALL, at] = 1 / state[_RISE, at]


@inlined
def _likeness(source: Tokens, x: int, target: Tokens, y: int) -> float:
    if source.spellings[x] and source.spellings[x] == target.spellings[y]:
        return SAME_MARK if source.marks[x] else SAME_WORD
    apart = source.consonants[x] ^ target.consonants[y]
    if not source.consonants[x] or apart >> CONSONANT_BITS:
        return 0.0
    has_four = source.consonants[x] & ((1 << CONSONANT_BITS) - 1)
    return FOUR_CONSONANTS if has_four and not apart else THREE_CONSONANTS


@inlined
def _propagate(odds: Floats, offers: Floats, columns: Floats, scratch: Floats, n: int, m: int) -> None:
    """Leave in `offers` the odds of each link given its row's other links, and their sums in `columns`."""
    one, answers, sums = np.float32(1), scratch[0], scratch[1]
    offers[:n, :m], columns[:m] = 0, one
    for _ in range(ROUNDS):
        sums[:m] = one
        for i in range(n):
            row, offered, total = odds[i], offers[i], one
            for j in range(m):
                answers[j] = row[j] / max(columns[j] - offered[j], one)
            for j in range(m):
                total += answers[j]
            for j in range(m):
                offered[j] = row[j] / max(total - answers[j], one)
                sums[j] += offered[j]
        for j in range(m):
            columns[j] = sums[j]


@inlined
def _widest_gap(state: Floats, count: int, usual: float) -> float:
    """The most that the first or the last tokens of a sentence say against their having a translation."""
    widest = before = after = 0.0
    for at in range(count):
        before -= np.log(state[_ALONE, at] * state[_SUM, at]) + usual
        after -= np.log(state[_ALONE, count - 1 - at] * state[_SUM, count - 1 - at]) + usual
        widest = max(widest, before, after)
    return widest


@kernel
def weigh(
    counts: Counts, source: Tokens, target: Tokens, taught: Taught, left_out: tuple[Ints, Ints], links: Floats
) -> Floats:
    """For each pair of lines a row: the log-likelihood ratio of its words, and the widest gap of each side.

    `left_out` has for each pair the teachers whose counts it may not use. Unless `links` is empty, it gets
    the probability of each link of each pair, row by row.
    """
    found, written = np.zeros((len(source.offsets) - 1, OUTPUTS), np.float32), 0
    firsts = np.full(len(counts.source), -1, np.int32), np.full(len(counts.target), -1, np.int32)
    rows, columns = np.empty((_SUM + 1, _ROW), np.float32), np.empty((_SUM + 1, _ROW), np.float32)
    odds, offers = np.empty((MOST_TOKENS, _ROW), np.float32), np.empty((MOST_TOKENS, _ROW), np.float32)
    scratch, assumed = np.empty((2, MOST_TOKENS), np.float32), CAUTION * NEW_LINKS / counts.stems
    for pair in range(len(found)):
        x = source.words[source.offsets[pair] : source.offsets[pair + 1]]
        y = target.words[target.offsets[pair] : target.offsets[pair + 1]]
        if not len(x) or not len(y):
            continue
        longest = max(len(x), len(y), MOST_TOKENS)
        n, m = max(len(x) * MOST_TOKENS // longest, 1), max(len(y) * MOST_TOKENS // longest, 1)
        x, y, size, own = x[:n], y[:m], np.sqrt(n * m), offers
        _open(source, x, counts.source, firsts[0], rows)
        _open(target, y, counts.target, firsts[1], columns)
        own[:n, :m] = 0
        for teacher in left_out[0][left_out[1][pair] : left_out[1][pair + 1]]:
            _forget(taught, teacher, firsts, (rows, columns), own)
        _describe(source, x, firsts[0], rows)
        _describe(target, y, firsts[1], columns)
        for j in range(m):
            scratch[0, j] = columns[_TRUST, j] / columns[_ALONE, j]
        for i in range(n):
            stem, by_row = source.stems[x[i]], rows[_TRUST, i] / rows[_ALONE, i] / size
            for j in range(m):
                other = target.stems[y[j]]
                seen = counts.links[_slot(counts.keys, np.int64(stem) << KEY_BITS | other)]
                by_counts = (max(seen - own[firsts[0][stem], firsts[1][other]], 0) + assumed) * counts.tokens
                by_looks = CAUTION**2 * _likeness(source, x[i], target, y[j])
                nearness = min(rows[_RISE, i] * columns[_FALL, j], rows[_FALL, i] * columns[_RISE, j])
                odds[i, j] = (
                    (by_counts + by_looks) * by_row * scratch[0, j] * (OFF_DIAGONAL + ON_DIAGONAL * nearness)
                )
        for word in x:
            firsts[0][source.stems[word]] = -1
        for word in y:
            firsts[1][target.stems[word]] = -1

        _propagate(odds, offers, columns[_SUM], scratch, n, m)
        evidence = counts.linked_share * size
        for j in range(m):
            evidence += np.log(columns[_ALONE, j] * columns[_SUM, j])
        for i in range(n):  # Bethe's approximation counts each link at both ends, and takes it off once
            row_sum = unlinked = 1.0
            for j in range(m):
                others = max(columns[_SUM, j] - offers[i, j], 1)
                row_sum += odds[i, j] / others
                unlinked *= others / (others + offers[i, j])
                if len(links):
                    links[written], written = offers[i, j] / (others + offers[i, j]), written + 1
            rows[_SUM, i] = row_sum
            evidence += np.log(rows[_ALONE, i] * row_sum * unlinked)
        found[pair, WHOLE] = evidence * longest / MOST_TOKENS
        found[pair, SOURCE_GAP] = _widest_gap(rows, n, counts.linked_share / 2)
        found[pair, TARGET_GAP] = _widest_gap(columns, m, counts.linked_share / 2)
    return found


@kernel
def tally(
    taught: Taught, slots: Ints, teachers: tuple[int, int], links: Floats, source: Floats, target: Floats
) -> None:
    """Add a run of teachers to the counts, as `Counts` has them. `slots` has the place of each link."""
    for teacher in range(teachers[0], teachers[1]):
        y = taught.target[taught.target_offsets[teacher] : taught.target_offsets[teacher + 1]]
        cell = taught.link_offsets[teacher]
        for other in y:
            target[other, _SEEN] += taught.weights[teacher]
        for stem in taught.source[taught.source_offsets[teacher] : taught.source_offsets[teacher + 1]]:
            source[stem, _SEEN] += taught.weights[teacher]
            for other in y:
                links[slots[cell]] += taught.links[cell]
                source[stem, _LINKED] += taught.links[cell]
                target[other, _LINKED] += taught.links[cell]
                cell += 1
