"""Multiple alignment of one set's words.

Each two words give the chance that any two of their tokens are linked, summed over all their alignments.
The columns are then chosen to hold as much of that chance as they can, as in ProbCons (Do and others 2005).
"""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels.jit import inlined, kernel
from wordkin.core.kernels.vector import load, total

# A token's log odds: that it has any link; that its link goes on from its neighbour's, or from the edge of
# the word; and that it has the first link, or the last.
ALONE, BOND_BEFORE, BOND_AFTER, LEAD, TRAIL = range(5)
LINKS, KINSHIP, CREDIT = range(3)
NUCLEUS, MARGIN, OUTSIDE = range(SHAPES := 3)  # a vowel, a consonant, and a tone, a boundary or an edge
LEAST_KINSHIP = 0.1  # added to a ratio of kinship, so that no link is impossible for being new
# The log odds of two longer words shrink. With a bound on those of a link, their sums stay inside a double.
LONG_WORD, BEST_LINK = 24, 12.0
LEAST_CHANCE = 0.1  # two tokens that are less likely linked speak against a common column
# Two words have a say in the columns by a power of their likeness, since near relatives align more surely.
LEAST_LIKENESS, LIKENESS_POWER = 0.05, 3
REFINEMENTS = 3
_LEFT, _RIGHT, _OUT = range(3)  # the sides of a merge


class Track(NamedTuple):
    """Words, with an item for each token."""

    offsets: Ints
    sounds: Ints  # its row in the table of sounds
    places: Ints  # and in that of places
    letters: Ints  # equal for the same letter
    closes: Ints  # for a tone or a boundary, the number of sounds right before it
    log_odds: Floats
    company: Floats  # a vector; the product of two is how much likelier than chance they share a column

    def take(self, places: Ints, offsets: Ints, company: Floats) -> "Track":
        own = self.sounds[places], self.places[places], self.letters[places], self.closes[places]
        return Track(offsets, *own, self.log_odds[places], company)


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


class _Room(NamedTuple):
    """For one pair of words at a time."""

    odds: Floats  # of each link
    reach: Floats  # of all the ways to each link, from the start and from the end
    tokens: Floats  # the `log_odds` of each word's tokens, as odds
    sums: Floats


@kernel
def _room_for(track: Track) -> _Room:
    size = 0
    for word in range(len(track.offsets) - 1):
        size = max(size, track.offsets[word + 1] - track.offsets[word])
    return _Room(
        np.empty((size, size)), np.empty((2, size, size)), np.empty((2, size, TRAIL + 1)), np.empty(size)
    )


@inlined
def _weigh(track: Track, tables: Tables, a: int, b: int, room: _Room) -> None:
    first, second = track.offsets[a], track.offsets[b]
    height, width = track.offsets[a + 1] - first, track.offsets[b + 1] - second
    scale = min(1.0, LONG_WORD / min(height, width))
    for x in range(first, first + height):
        sound = track.sounds[x]
        for y in range(second, second + width):
            score = tables.sounds[sound, track.sounds[y]] + tables.places[track.places[x], track.places[y]]
            score += track.log_odds[x, ALONE] + track.log_odds[y, ALONE]
            if track.letters[x] == track.letters[y]:
                score += tables.same_letter[sound]
            score += _kinship(track, x, y) * max(tables.kinship[sound], tables.kinship[track.sounds[y]])
            room.odds[x - first, y - second] = np.exp(np.float32(min(score, BEST_LINK) * scale))
    for side, (start, length) in enumerate(((first, height), (second, width))):
        for at in range(length):
            for trait in range(BOND_BEFORE, TRAIL + 1):
                room.tokens[side, at, trait] = np.exp(np.float32(scale * track.log_odds[start + at, trait]))


@inlined
def _sweep(room: _Room, height: int, width: int, back: int) -> float:
    """Sum the ways to each link, from the start or `back` from the end. Gives the odds of all alignments.

    A link is the first, or follows any earlier one; and the one just before it with the two words' bonds.
    """
    odds, reach, rows, columns, sums = room.odds, room.reach[back], room.tokens[0], room.tokens[1], room.sums
    bond, opening, closing = (BOND_AFTER, TRAIL, LEAD) if back else (BOND_BEFORE, LEAD, TRAIL)
    sums[:width] = 0.0  # of the links in earlier rows, up to each column
    whole, step = 1.0, -1 if back else 1  # the alignment with no link has odds of 1
    for row in range(height):
        i, in_row, earlier = height - 1 - row if back else row, 0.0, 0.0
        for column in range(width):
            j = width - 1 - column if back else column
            adjacent = reach[i - step, j - step] * odds[i - step, j - step] if row and column else 0.0
            ways = max(earlier - adjacent, 0.0) + adjacent * rows[i, bond] * columns[j, bond]
            ways += (
                rows[i, opening]
                * columns[j, opening]
                * (1 if row or column else rows[i, bond] * columns[j, bond])
            )
            reach[i, j], earlier = ways, sums[column]
            in_row += ways * odds[i, j]
            sums[column] += in_row
            ending = ways * odds[i, j] * rows[i, closing] * columns[j, closing]
            if row == height - 1 and column == width - 1:
                ending *= (
                    rows[i, BOND_BEFORE + BOND_AFTER - bond] * columns[j, BOND_BEFORE + BOND_AFTER - bond]
                )
            whole += ending
    return whole


@inlined
def _follow_syllables(track: Track, a: int, b: int, chances: Floats) -> None:
    """Two tones, or two boundaries, are linked as far as the sounds that they close are."""
    first, second = track.offsets[a], track.offsets[b]
    for i in range(track.offsets[a + 1] - first):
        for j in range(track.offsets[b + 1] - second if track.closes[first + i] else 0):
            height, width = track.closes[first + i], track.closes[second + j]
            if width and track.sounds[first + i] == track.sounds[second + j]:
                linked = 0.0
                for x in range(i - height, i):
                    for y in range(j - width, j):
                        linked += chances[x, y]
                chances[i, j] = linked / min(height, width)


@inlined
def _chances(track: Track, tables: Tables, a: int, b: int, room: _Room) -> None:
    """Leave the chance of each link of two words in the place of its odds."""
    height, width = track.offsets[a + 1] - track.offsets[a], track.offsets[b + 1] - track.offsets[b]
    _weigh(track, tables, a, b, room)
    for back in range(2):
        whole = _sweep(room, height, width, back)
    for i in range(height):
        for j in range(width):
            room.odds[i, j] *= room.reach[0, i, j] / whole * room.reach[1, i, j]
    _follow_syllables(track, a, b, room.odds)


@kernel
def link_chances(track: Track, tables: Tables, settled: int) -> Floats:
    """The credited chance of a link between each two tokens; but none among the first `settled` words."""
    offsets, room = track.offsets, _room_for(track)
    chances = np.zeros((offsets[-1], offsets[-1]), np.float32)
    for a in range(settled, len(offsets) - 1):
        for b in range(a):
            _chances(track, tables, a, b, room)
            for x in range(offsets[a], offsets[a + 1]):
                for y in range(offsets[b], offsets[b + 1]):
                    chance = room.odds[x - offsets[a], y - offsets[b]]
                    chances[x, y] = chances[y, x] = chance * tables.credit[track.sounds[x], track.sounds[y]]
    return chances


@kernel
def link_evidence(track: Track, tables: Tables, shapes: Ints, sources: Ints, targets: Ints) -> Floats:
    """For some pairs of words, and each shape of token: the expected LINKS, and their KINSHIP and CREDIT."""
    offsets, room = track.offsets, _room_for(track)
    evidence = np.zeros((len(sources), SHAPES, 3))
    for pair in range(len(sources)):
        a, b = sources[pair], targets[pair]
        _chances(track, tables, a, b, room)
        for x in range(offsets[a], offsets[a + 1]):
            for y in range(offsets[b], offsets[b + 1]):
                if shapes[x] == shapes[y]:
                    chance, own = room.odds[x - offsets[a], y - offsets[b]], evidence[pair, shapes[x]]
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
def _merge(gains: Floats, owners: Ints, sides: Ints, columns: Ints) -> None:
    """Align the columns of the left side with those of the right, for the highest total gain."""
    tokens, renamed = np.empty((2, len(owners)), np.int64), np.empty((2, len(owners)), np.int64)
    lefts, height = _gather(_LEFT, sides, owners, columns, tokens[_LEFT], renamed[_LEFT])
    rights, width = _gather(_RIGHT, sides, owners, columns, tokens[_RIGHT], renamed[_RIGHT])
    best = np.zeros((height + 1, width + 1))
    for x in tokens[_LEFT, :lefts]:
        for y in tokens[_RIGHT, :rights]:
            best[columns[x] + 1, columns[y] + 1] += gains[x, y]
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
def _into_gains(chances: Floats, words: Ints) -> None:
    say = _likeness(chances, words)
    for a in range(len(say)):
        for b in range(len(say)):
            say[a, b] = (2 * say[a, b] + LEAST_LIKENESS) ** LIKENESS_POWER
    for x in range(len(words)):
        for y in range(len(words)):
            chances[x, y] = (chances[x, y] - LEAST_CHANCE) * say[words[x], words[y]]


@kernel
def join(chances: Floats, words: Ints, owners: Ints, columns: Ints) -> None:
    """Align some blocks, each a word or words that stay together. The `chances` are used up.

    Each token has a word, an owner, which is its block, and a column in that block, which is replaced. The
    likest blocks join first; then each branch of that tree is taken out and put back, until nothing moves.
    """
    likeness, blocks = _likeness(chances, owners), owners[-1] + 1
    _into_gains(chances, words)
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
