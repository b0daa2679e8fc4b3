"""Multiple alignment of one set's words.

Each two words give the chance that any two of their tokens are linked, summed over all their alignments.
The columns are then chosen to hold as much of that chance as they can, as in ProbCons (Do and others 2005).
"""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel
from wordkin.core.kernels.vector import load, total

ALONE, BOND_BEFORE, BOND_AFTER = range(3)  # the columns of a token's log odds
LINKS, KINSHIP, CREDIT = range(3)
NUCLEUS, MARGIN, OUTSIDE = range(SHAPES := 3)  # a vowel, a consonant, and a tone, a boundary or an edge
LEAST_KINSHIP = 0.1  # added to a ratio of kinship, so that no link is impossible for being new
# The log odds of two longer words shrink. With a bound on those of a link, their sums stay inside a double.
LONG_WORD, BEST_LINK = 24, 12.0
LEAST_CHANCE = 0.1  # two tokens that are less likely linked speak against a common column
REFINEMENTS = 3
_LEFT, _RIGHT, _OUT = range(3)  # the sides of a merge


class Track(NamedTuple):
    """Words, with an item for each token."""

    offsets: Ints
    sounds: Ints  # its row in the table of sounds
    places: Ints  # and in that of places
    letters: Ints  # equal for the same letter
    log_odds: Floats  # that it has any link, and that its link goes on from its neighbour's
    company: Floats  # a vector; the product of two is how much likelier than chance they share a column

    def take(self, places: Ints, offsets: Ints, company: Floats) -> "Track":
        own = self.sounds[places], self.places[places], self.letters[places], self.log_odds[places]
        return Track(offsets, *own, company)


class Tables(NamedTuple):
    """The log odds of a link."""

    sounds: Floats
    places: Floats
    same_letter: Floats  # by sound
    kinship: Floats  # the weight of the log of two tokens' company, by sound; the larger counts
    credit: Floats  # by two sounds, the share of a link's chance that counts for their column


@inlined
def _kinship(track: Track, x: int, y: int) -> float:
    ratio = total(load(track.company, x) * load(track.company, y))
    log_ratio: float = np.log(ratio + np.float32(LEAST_KINSHIP))
    return log_ratio


@inlined
def _weigh(track: Track, tables: Tables, a: int, b: int, odds: Floats, bonds: Floats) -> None:
    """The odds of each link of two words, and of their bonds. Both words get an edge at either end."""
    first, second = track.offsets[a], track.offsets[b]
    height, width = track.offsets[a + 1] - first, track.offsets[b + 1] - second
    scale = min(1.0, LONG_WORD / min(height, width))
    for i in range(height):
        x = first + i
        sound = track.sounds[x]
        for j in range(width):
            y = second + j
            score = tables.sounds[sound, track.sounds[y]] + tables.places[track.places[x], track.places[y]]
            score += track.log_odds[x, ALONE] + track.log_odds[y, ALONE]
            if track.letters[x] == track.letters[y]:
                score += tables.same_letter[sound]
            score += _kinship(track, x, y) * max(tables.kinship[sound], tables.kinship[track.sounds[y]])
            odds[i + 1, j + 1] = np.exp(np.float32(min(score, BEST_LINK) * scale))
    for side, (start, length) in enumerate(((first, height), (second, width))):
        for at in range(length):
            bonds[side, at] = np.exp(scale * track.log_odds[start + at, BOND_BEFORE])
        bonds[side, length] = np.exp(scale * track.log_odds[start + length - 1, BOND_AFTER])


@inlined
def _sweep(
    odds: Floats, bonds: Floats, height: int, width: int, back: bool, reach: Floats, sums: Floats
) -> float:
    """The odds of all alignments of two words. `reach` gets those of all the ways that lead to each link.

    A link is reached from any earlier one, and with the two words' bonds from the one just before it.
    """
    sums[: width + 2] = 1.0  # of the links so far, up to each column; the edges are always linked
    for step in range(1, height + 2):
        i, before_i = (height + 1 - step, height + 2 - step) if back else (step, step - 1)
        in_row, earlier = 0.0, sums[0]
        for pace in range(1, width + 2):
            j, before_j = (width + 1 - pace, width + 2 - pace) if back else (pace, pace - 1)
            if step > 1 and pace > 1:
                adjacent = reach[before_i, before_j] * odds[before_i, before_j]
            else:
                adjacent = 1.0 if step == pace else 0.0
            bond = bonds[0, min(i, before_i)] * bonds[1, min(j, before_j)]
            reach[i, j] = max(earlier - adjacent, 0.0) + bond * adjacent
            if step <= height and pace <= width:
                in_row += reach[i, j] * odds[i, j]
            earlier = sums[pace]
            sums[pace] += in_row
    whole: float = reach[0, 0] if back else reach[height + 1, width + 1]
    return whole


@inlined
def _chances(
    track: Track,
    tables: Tables,
    a: int,
    b: int,
    odds: Floats,
    forward: Floats,
    backward: Floats,
    bonds: Floats,
    sums: Floats,
) -> None:
    """Leave the chance of each link of two words in `forward`, counting their tokens from 1."""
    height, width = track.offsets[a + 1] - track.offsets[a], track.offsets[b + 1] - track.offsets[b]
    _weigh(track, tables, a, b, odds, bonds)
    whole = _sweep(odds, bonds, height, width, False, forward, sums)
    _sweep(odds, bonds, height, width, True, backward, sums)
    for i in range(1, height + 1):
        for j in range(1, width + 1):
            forward[i, j] = forward[i, j] / whole * odds[i, j] * backward[i, j]


@inlined
def _room(track: Track) -> int:
    size = 0
    for word in range(len(track.offsets) - 1):
        size = max(size, track.offsets[word + 1] - track.offsets[word] + 2)
    return size


@kernel
def link_chances(track: Track, tables: Tables, settled: int) -> Floats:
    """The credited chance of a link between each two tokens; but none among the first `settled` words."""
    offsets, size = track.offsets, _room(track)
    chances = np.zeros((offsets[-1], offsets[-1]), np.float32)
    odds, forward, backward = np.empty((size, size)), np.empty((size, size)), np.empty((size, size))
    bonds, sums = np.empty((2, size)), np.empty(size)
    for a in range(settled, len(offsets) - 1):
        for b in range(a):
            _chances(track, tables, a, b, odds, forward, backward, bonds, sums)
            for x in range(offsets[a], offsets[a + 1]):
                for y in range(offsets[b], offsets[b + 1]):
                    chance = forward[x - offsets[a] + 1, y - offsets[b] + 1]
                    chances[x, y] = chances[y, x] = chance * tables.credit[track.sounds[x], track.sounds[y]]
    return chances


@kernel
def link_evidence(track: Track, tables: Tables, shapes: Ints, sources: Ints, targets: Ints) -> Floats:
    """For some pairs of words, and each shape of token: the expected LINKS, and their KINSHIP and CREDIT."""
    offsets, size = track.offsets, _room(track)
    evidence = np.zeros((len(sources), SHAPES, 3))
    odds, forward, backward = np.empty((size, size)), np.empty((size, size)), np.empty((size, size))
    bonds, sums = np.empty((2, size)), np.empty(size)
    for pair in range(len(sources)):
        a, b = sources[pair], targets[pair]
        _chances(track, tables, a, b, odds, forward, backward, bonds, sums)
        for x in range(offsets[a], offsets[a + 1]):
            for y in range(offsets[b], offsets[b + 1]):
                if shapes[x] == shapes[y]:
                    chance, own = forward[x - offsets[a] + 1, y - offsets[b] + 1], evidence[pair, shapes[x]]
                    own[LINKS] += chance
                    own[KINSHIP] += chance * _kinship(track, x, y)
                    own[CREDIT] += chance * tables.credit[track.sounds[x], track.sounds[y]]
    return evidence


@inlined
def _gather(
    side: int, sides: Ints, owners: Ints, columns: Ints, tokens: Ints, renamed: Ints
) -> tuple[int, int]:
    """List the tokens of one side, and close up their columns. Gives how many there are of each."""
    count = width = 0
    renamed[:] = 0
    for token in range(len(owners)):
        if sides[owners[token]] == side:
            tokens[count], renamed[columns[token]] = token, 1
            count += 1
    for column in range(len(renamed)):
        renamed[column], width = width, width + renamed[column]
    for token in tokens[:count]:
        columns[token] = renamed[columns[token]]
    return count, width


@kernel
def _merge(chances: Floats, owners: Ints, sides: Ints, columns: Ints) -> None:
    """Align the columns of the left side with those of the right, for the highest total chance."""
    tokens, renamed = np.empty((2, len(owners)), np.int64), np.empty((2, len(owners)), np.int64)
    lefts, height = _gather(_LEFT, sides, owners, columns, tokens[_LEFT], renamed[_LEFT])
    rights, width = _gather(_RIGHT, sides, owners, columns, tokens[_RIGHT], renamed[_RIGHT])
    best = np.zeros((height + 1, width + 1))
    for x in tokens[_LEFT, :lefts]:
        for y in tokens[_RIGHT, :rights]:
            best[columns[x] + 1, columns[y] + 1] += chances[x, y] - LEAST_CHANCE
    for i in range(height):
        for j in range(width):
            best[i + 1, j + 1] = max(best[i, j] + best[i + 1, j + 1], best[i, j + 1], best[i + 1, j])

    i, j, from_end = height, width, 0
    while i or j:
        right_alone = not i or (j > 0 and best[i, j] == best[i, j - 1])
        left_alone = not right_alone and (not j or best[i, j] == best[i - 1, j])
        from_end += 1
        if not right_alone:
            i -= 1
            renamed[_LEFT, i] = from_end
        if not left_alone:
            j -= 1
            renamed[_RIGHT, j] = from_end
    for token in range(len(owners)):
        if sides[owners[token]] != _OUT:
            columns[token] = from_end - renamed[sides[owners[token]], columns[token]]


@inlined
def _closest(likeness: Floats, sizes: Floats) -> tuple[int, int]:
    best, pair = -1.0, (0, 0)
    for a in range(len(sizes)):
        for b in range(a if sizes[a] else 0):
            if sizes[b] and likeness[a, b] > best * sizes[a] * sizes[b]:
                best, pair = likeness[a, b] / (sizes[a] * sizes[b]), (b, a)
    return pair


@kernel
def _likeness(chances: Floats, owners: Ints) -> Floats:
    """For each two blocks, their expected links for each token."""
    blocks = owners[-1] + 1
    likeness, lengths = np.zeros((blocks, blocks)), np.zeros(blocks)
    for x in range(len(owners)):
        lengths[owners[x]] += 1
        for y in range(len(owners)):
            likeness[owners[x], owners[y]] += chances[x, y]
    for a in range(blocks):
        for b in range(blocks):
            likeness[a, b] /= lengths[a] + lengths[b]
    return likeness


@kernel
def join(chances: Floats, owners: Ints, columns: Ints) -> None:
    """Align some blocks, each a word or words that stay together.

    Each token has an owner, which is its block, and a column in that block, which is replaced. The likest
    blocks join first; then each branch of that tree is taken out and put back, until nothing moves.
    """
    likeness, blocks = _likeness(chances, owners), owners[-1] + 1
    roots, sides, sizes = np.arange(blocks), np.empty(blocks, np.int64), np.ones(blocks)
    branches = np.empty((2 * blocks - 2, blocks), np.int64)  # the sides of each, against all the rest
    for step in range(blocks - 1):
        a, b = _closest(likeness, sizes)
        for block in range(blocks):
            sides[block] = _LEFT if roots[block] == a else _RIGHT if roots[block] == b else _OUT
            branches[2 * step, block] = _LEFT if roots[block] == a else _RIGHT
            branches[2 * step + 1, block] = _LEFT if roots[block] == b else _RIGHT
            roots[block] = a if roots[block] == b else roots[block]
            likeness[a, block] = likeness[block, a] = likeness[a, block] + likeness[b, block]
        sizes[a], sizes[b] = sizes[a] + sizes[b], 0
        _merge(chances, owners, sides, columns)
    for _ in range(REFINEMENTS if blocks > 2 else 0):
        moved, before = False, columns.copy()
        for branch in range(len(branches) - 1):
            _merge(chances, owners, branches[branch], columns)
        for token in range(len(columns)):
            moved |= columns[token] != before[token]
        if not moved:
            break
