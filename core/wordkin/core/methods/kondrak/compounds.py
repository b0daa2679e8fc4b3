"""Complex correspondences, by Melamed's search for non-compositional compounds (1997)."""

import numpy as np

from wordkin.core.arrays import Floats, Pairs
from wordkin.core.methods.correspondence import Correspondence
from wordkin.core.methods.kondrak.correspondences import Induction
from wordkin.core.words.encoding import Words
from wordkin.core.words.fusion import fuse, size
from wordkin.core.words.sounds import HIGH_VOWEL
from wordkin.core.work import Work

ITERATIONS = 12
MIN_OCCURRENCES = 2
MAX_SEGMENTS = 4
_TINY = 1e-9
_SEGMENT_BYTES, _CELL_BYTES = 50, 90  # of memory; a cell is a bigram against a sound of the other language


def induce_with_compounds(source: Words, target: Words, pairs: Pairs, work: Work) -> list[Correspondence]:
    """Method D, with consonant clusters fused where that predicts the other language better."""
    segments = source.lengths[pairs.sources].sum() + target.lengths[pairs.targets].sum()
    work.reserve("the search for compounds", _SEGMENT_BYTES * segments)
    words = [source.take(pairs.sources), target.take(pairs.targets)]
    pairs = Pairs.matched(pairs.size)
    accepted: list[set[str]] = [set(), set()]
    tried: list[set[str]] = [set(), set()]
    for iteration in range(ITERATIONS):
        for own, other in ((0, 1), (1, 0)):
            work.check()
            facing = fuse(words[other], accepted[other], work)
            base = Induction(fuse(words[own], accepted[own], work), facing, pairs, work)
            candidates = _candidates(base, tried[own], work)
            if not candidates:
                continue
            trial = Induction(fuse(words[own], accepted[own] | candidates.keys(), work), facing, pairs, work)
            before, after = _values(base), _values(trial)
            for compound, parts in candidates.items():
                change_in_parts = sum(after.get(part, 0) - before.get(part, 0) for part in parts)
                gain = after.get(compound, 0) + change_in_parts
                tried[own].add(compound)
                if gain > 0 and after.get(compound, 0) > 0:
                    accepted[own].add(compound)
        work.on_progress("learning", (iteration + 1) / ITERATIONS)
    return Induction(
        fuse(words[0], accepted[0], work), fuse(words[1], accepted[1], work), pairs, work
    ).table()


def _information(links: Floats, all_links: Floats) -> Floats:
    """Each row's part of the mutual information between the two languages' segments."""
    total = max(all_links.sum(), 1)
    expected = links.sum(1, keepdims=True) * all_links.sum(0) / total
    surprise = np.log(np.maximum(links, _TINY) / np.maximum(expected, _TINY))
    information: Floats = (links * surprise).sum(1) / total
    return information


def _values(model: Induction) -> dict[str | None, float]:
    """What each segment tells of the other language, by its key."""
    links = model.links * model.valid
    return dict(zip(model.rows.keys, _information(links, links).tolist(), strict=True))


def _candidates(base: Induction, tried: set[str], work: Work) -> dict[str, set[str]]:
    """Adjacent pairs whose estimated gain is positive, with their parts. No two share a part."""
    words, keys = base.source, base.rows.keys
    groups = base.rows.of_symbol[words.symbols]
    # Bigrams count from 1 here, and 0 is the end of a word.
    numbers = np.where(words.inner(), groups * len(keys) + np.roll(groups, -1) + 1, 0)
    tally = np.bincount(numbers)
    bigrams, counts = np.flatnonzero(tally) - 1, tally[tally > 0]
    starting = ((tally > 0).cumsum() - 1)[numbers]
    work.reserve("the bigrams", _CELL_BYTES * len(bigrams) * len(base.columns.keys))
    first, second = np.divmod(bigrams, len(keys))
    links = base.links_by(groups, len(keys), work)
    as_first, as_second = (
        base.links_by(starting, len(bigrams), work),
        base.links_by(np.roll(starting, 1), len(bigrams), work),
    )
    gain = -_information(links, links)[first] - _information(links, links)[second]
    for part in (as_first, links[first] - as_first, as_second, links[second] - as_second):
        work.check()
        gain += _information(np.maximum(part, 0), links)
    consonant = base.rows.feature("manner") > HIGH_VOWEL
    usable = (
        (bigrams >= 0) & (counts >= MIN_OCCURRENCES) & (gain > _TINY) & consonant[first] & consonant[second]
    )
    chosen: dict[str, set[str]] = {}
    for bigram in work.each(sorted(np.flatnonzero(usable).tolist(), key=lambda bigram: -gain[bigram])):
        x, y = keys[first[bigram]], keys[second[bigram]]
        if x is None or y is None or (key := f"{x} {y}") in tried or size(key) > MAX_SEGMENTS:
            continue
        if not any({x, y} & parts for parts in chosen.values()):
            chosen[key] = {x, y}
    return chosen
