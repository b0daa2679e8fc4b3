"""A beam search for the likeliest words by the network of `transducer.py`, freely or within a trie."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels import trie as tries
from wordkin.core.kernels.jit import inlined, kernel
from wordkin.core.kernels.situations import (
    GAP,
    HISTORY,
    LEAD,
    Sets,
    begin,
    mix,
    remember,
    see_history,
    see_slot,
)
from wordkin.core.kernels.transducer import (
    CHILDREN,
    FIRST_CHILD,
    NO_NODE,
    PARENT,
    TOKEN,
    Network,
    Scratch,
    enter_slot,
    think,
    weigh,
)

MOST_PER_SLOT = 8  # tokens
NOWHERE = -1
# A draft is a history, followed by these: a hash of its tokens, their number, its last step and the draft
# before that, and its edge of the trie.
_HASH, _LENGTH, _WRITTEN, _SLOT, _BEFORE, _EDGE, _FIELDS = range(HISTORY, HISTORY + 7)
_MOVED, _STAYING, _EXPANDING = range(3)  # the pools of drafts


class Search(NamedTuple):
    beam: int
    floor: float  # a draft is dropped if its chance is less than this share of the best one's
    longest: int
    trie: tries.Trie  # of tokens; with no edges, any word may be written
    ones: Floats  # a mask that drops no unit


class Found(NamedTuple):
    """Word `w` is `tokens[offsets[w]:offsets[w + 1]]`. The likeliest comes first."""

    tokens: Ints
    slots: Ints  # at which each token was written, on the word's likeliest path
    offsets: Ints
    log_chances: Floats  # summed over the paths that the search met
    entries: Ints  # each word's number in the trie

    def word(self, at: int) -> list[int]:
        return list(self.tokens[self.offsets[at] : self.offsets[at + 1]].tolist())


class _Drafts(NamedTuple):
    fields: Ints
    chances: Floats  # relative to the best draft at the start of the slot
    pools: Ints  # the first draft and the size of each
    bars: Floats  # for each pool, the chance that a draft must beat
    edge_of: Ints  # for each node, the edge of the trie that it takes
    opened: Ints  # for each node, the last draft that the trie lets take it
    stack: Ints
    stacked_chances: Floats


@inlined
def _branches(trie: tries.Trie, edge: int) -> range:
    alone = trie.edges[edge, tries.FIRST] < 0
    return range(
        edge if alone else trie.edges[edge, tries.FIRST], edge + 1 if alone else trie.edges[edge, tries.STOP]
    )


@inlined
def _symbol(trie: tries.Trie, edge: int, branch: int, depth: int) -> int:
    if branch == edge:
        return tries.symbol_at(trie, ~trie.edges[edge, tries.FIRST], depth)
    return trie.edges[branch, tries.SYMBOL]  # type: ignore[no-any-return]


@inlined
def _entry(trie: tries.Trie, edge: int, depth: int) -> int:
    """The word that ends at this edge, if any. Ends come first among the branches."""
    for branch in _branches(trie, edge):
        return (
            ~trie.edges[branch, tries.FIRST] if _symbol(trie, edge, branch, depth) == tries.END else NOWHERE
        )
    return NOWHERE


@inlined
def _open_branches(network: Network, trie: tries.Trie, drafts: _Drafts, draft: int, wanted: int) -> None:
    """Mark the nodes on the way to the tokens with which some word of the trie goes on."""
    edge, depth = drafts.fields[draft, _EDGE], drafts.fields[draft, _LENGTH]
    for branch in _branches(trie, edge):
        symbol = _symbol(trie, edge, branch, depth)
        node = NO_NODE if symbol == tries.END else network.node_of[wanted, symbol - 1]
        if node != NO_NODE:
            drafts.edge_of[node] = branch
        while node != NO_NODE and drafts.opened[node] != draft:
            drafts.opened[node], node = draft, network.nodes[node, PARENT]


@inlined
def _place_for(drafts: _Drafts, search: Search, pool: int, digest: int, chance: float) -> int:
    """Where a new draft goes, if anywhere. Drafts of the same tokens add up, and keep the better path."""
    start, size, chances = drafts.pools[pool, 0], drafts.pools[pool, 1], drafts.chances
    place = start
    for other in range(start, start + size):
        if drafts.fields[other, _HASH] == digest:
            better = chance > chances[other]
            chances[other] += chance
            return other if better else NOWHERE
        if chances[other] < chances[place]:
            place = other
    if size < search.beam:
        place, drafts.pools[pool, 1] = start + size, size + 1
    else:
        drafts.bars[pool] = max(drafts.bars[pool], chances[place])
        if chance <= chances[place]:
            return NOWHERE
    chances[place] = chance
    drafts.bars[pool] = max(drafts.bars[pool], chance * search.floor)
    return place  # type: ignore[no-any-return]


@inlined
def _extend(
    network: Network,
    search: Search,
    drafts: _Drafts,
    draft: int,
    leaf: int,
    chance: float,
    slot: int,
    last: bool,
    lead: int,
) -> None:
    """Offer the draft with one more step, which is a leaf of the tree."""
    fields, nodes, node = drafts.fields, network.nodes, network.nodes[leaf, PARENT]
    token = GAP if nodes[leaf, TOKEN] == GAP else nodes[node, TOKEN]
    stays = token != GAP and leaf != nodes[node, FIRST_CHILD]
    digest, length, edge = fields[draft, _HASH], fields[draft, _LENGTH], fields[draft, _EDGE]
    if token != GAP:
        digest, length, edge = mix(digest, token), length + 1, drafts.edge_of[node]
    ends = last and not stays
    if length > search.longest or (ends and not length):
        return
    if ends and len(search.trie.edges) and _entry(search.trie, edge, length) == NOWHERE:
        return
    place = _place_for(drafts, search, _STAYING if stays else _MOVED, digest, chance)
    if place != NOWHERE:
        for field in range(HISTORY):
            fields[place, field] = fields[draft, field]
        remember(network.senses, fields[place], lead, token, stays)
        fields[place, _HASH], fields[place, _LENGTH], fields[place, _EDGE] = digest, length, edge
        fields[place, _WRITTEN], fields[place, _SLOT], fields[place, _BEFORE] = token, slot, draft


@kernel
def decode(network: Network, case: Sets, wanted: int, search: Search, scratch: Scratch) -> Found:
    """Predict from one set of up to `MOST_GIVEN` words, the closest first. It has no column of gaps alone."""
    count, nodes, seen = case.starts[1], network.nodes, scratch.seen
    given, slots = scratch.given[: len(case.languages)], scratch.slots[:count]
    for word in range(len(given)):
        given[word] = word
    for slot in range(count):
        slots[slot] = slot
    room, bound = 1 + count * (MOST_PER_SLOT + 1) * search.beam, len(search.trie.edges) > 0
    drafts = _Drafts(
        np.empty((room, _FIELDS), np.int64),
        np.empty(room),
        np.zeros((3, 2), np.int64),
        np.zeros(3),
        np.zeros(len(nodes), np.int32),
        np.full(len(nodes), NOWHERE, np.int32),
        np.empty(len(nodes), np.int32),
        np.empty(len(nodes)),
    )
    fields, pools = drafts.fields, drafts.pools
    begin(fields[0])
    fields[0, _HASH], fields[0, _LENGTH], fields[0, _BEFORE], fields[0, _EDGE] = 0, 0, NOWHERE, tries.ROOT
    drafts.chances[0], pools[_MOVED, 1], free, log_scale = 1, 1, 1, 0.0
    for slot in range(count):
        see_slot(network.senses, case, given, slots, slot, wanted, seen)
        start = enter_slot(network, scratch)
        free = _pass_on(drafts, _MOVED, free, search.beam)
        for written in range(MOST_PER_SLOT):
            if written:
                free = _pass_on(drafts, _STAYING, free, search.beam)
            else:
                pools[_STAYING, 0], pools[_STAYING, 1], drafts.bars[_STAYING], free = (
                    free,
                    0,
                    0,
                    free + search.beam,
                )
            for draft in range(pools[_EXPANDING, 0], pools[_EXPANDING, 0] + pools[_EXPANDING, 1]):
                if drafts.chances[draft] <= drafts.bars[_MOVED]:
                    continue
                see_history(network.senses, fields[draft], wanted, seen)
                think(network, scratch, start, search.ones, 0)
                if bound:
                    _open_branches(network, search.trie, drafts, draft, wanted)
                drafts.stack[0], drafts.stacked_chances[0], height = wanted, drafts.chances[draft], 1
                while height:
                    height -= 1
                    node, chance = drafts.stack[height], drafts.stacked_chances[height]
                    if chance <= drafts.bars[_MOVED]:
                        continue
                    if not nodes[node, CHILDREN]:
                        if nodes[node, TOKEN] != GAP or not written:
                            _extend(
                                network,
                                search,
                                drafts,
                                draft,
                                node,
                                chance,
                                slot,
                                slot == count - 1,
                                seen.sizes[LEAD],
                            )
                        continue
                    scratch.chances[0] = 1
                    if nodes[node, CHILDREN] > 1:
                        weigh(network, scratch, wanted, node)
                    height = _push_children(
                        network, drafts, scratch.chances, node, chance, height, draft if bound else NOWHERE
                    )
            if not pools[_STAYING, 1]:
                break
        log_scale += _rescale(drafts)
    return _found(drafts, search, log_scale)


@inlined
def _push_children(
    network: Network, drafts: _Drafts, shares: Floats, node: int, chance: float, height: int, bound_draft: int
) -> int:
    """Stack the children worth trying, with the likeliest on top, since it raises the bar for the others."""
    nodes, bottom = network.nodes, height
    for child in range(nodes[node, CHILDREN]):
        below, reached = nodes[node, FIRST_CHILD] + child, chance * shares[child]
        allowed = bound_draft == NOWHERE or not nodes[below, CHILDREN] or drafts.opened[below] == bound_draft
        if allowed and reached > drafts.bars[_MOVED]:
            at = height
            while at > bottom and drafts.stacked_chances[at - 1] > reached:
                drafts.stack[at], drafts.stacked_chances[at] = (
                    drafts.stack[at - 1],
                    drafts.stacked_chances[at - 1],
                )
                at -= 1
            drafts.stack[at], drafts.stacked_chances[at], height = below, reached, height + 1
    return height


@inlined
def _pass_on(drafts: _Drafts, pool: int, free: int, beam: int) -> int:
    """Have a pool's drafts expanded, and start it anew at `free`. Gives the next free draft."""
    pools = drafts.pools
    pools[_EXPANDING, 0], pools[_EXPANDING, 1] = pools[pool, 0], pools[pool, 1]
    pools[pool, 0], pools[pool, 1], drafts.bars[pool] = free, 0, 0
    return free + beam


@inlined
def _rescale(drafts: _Drafts) -> float:
    """Keep the chances of long words within range. Gives the logarithm of what they were divided by."""
    start, size, best = drafts.pools[_MOVED, 0], drafts.pools[_MOVED, 1], 1e-300
    for draft in range(start, start + size):
        best = max(best, drafts.chances[draft])
    for draft in range(start, start + size):
        drafts.chances[draft] /= best
    return np.log(best)  # type: ignore[no-any-return]


@kernel
def _found(drafts: _Drafts, search: Search, log_scale: float) -> Found:
    start, size, fields = drafts.pools[_MOVED, 0], drafts.pools[_MOVED, 1], drafts.fields
    offsets, log_chances, entries = np.zeros(size + 1, np.int64), np.empty(size), np.full(size, NOWHERE)
    tokens, slots = np.empty(size * search.longest, np.int32), np.empty(size * search.longest, np.int32)
    for word in range(size):
        draft = start
        for other in range(start, start + size):
            if drafts.chances[other] > drafts.chances[draft]:
                draft = other
        log_chances[word], drafts.chances[draft] = np.log(drafts.chances[draft]) + log_scale, -1
        at = offsets[word + 1] = offsets[word] + fields[draft, _LENGTH]
        if len(search.trie.edges):
            entries[word] = _entry(search.trie, fields[draft, _EDGE], fields[draft, _LENGTH])
        while at > offsets[word]:
            if fields[draft, _WRITTEN] != GAP:
                at -= 1
                tokens[at], slots[at] = fields[draft, _WRITTEN], fields[draft, _SLOT]
            draft = fields[draft, _BEFORE]
    return Found(tokens[: offsets[size]], slots[: offsets[size]], offsets, log_chances, entries)


@kernel
def completed(case: Sets, wanted: int, found: Found, count: int) -> Sets:
    """For each of the first words found, the case with that word as its last.

    The first token of a slot shares its column, and each later one gets a column of its own.
    """
    words, slots = len(case.languages) + 1, case.starts[1]
    cells = np.full(words * (count * slots + found.offsets[count]), GAP, np.int32)
    starts, languages = np.zeros(count * words + 1, np.int64), np.full(count * words, wanted, np.int64)
    for number in range(count):
        first, end, width = found.offsets[number], found.offsets[number + 1], slots
        for at in range(first + 1, end):
            width += found.slots[at] == found.slots[at - 1]
        for word in range(number * words, (number + 1) * words):
            starts[word + 1] = starts[word] + width
        own, column, at = starts[(number + 1) * words - 1], 0, first
        for slot in range(slots):
            for word in range(words - 1):
                cells[starts[number * words + word] + column] = case.cells[case.starts[word] + slot]
                languages[number * words + word] = case.languages[word]
            taken = 0
            while at < end and found.slots[at] == slot:
                cells[own + column + taken], taken, at = found.tokens[at], taken + 1, at + 1
            column += max(taken, 1)
    return Sets(cells, starts, languages, np.arange(count + 1) * words)
