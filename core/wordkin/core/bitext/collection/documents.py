"""Finding the documents that translate each other, and aligning their sentences."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple
from zlib import crc32

import numpy as np

from wordkin.core.arrays import Ints, Pairs
from wordkin.core.bitext.alignment.batch import Batch, PairAlignment, Tokens, has_words, unaligned
from wordkin.core.bitext.collection.pairing import Shelves
from wordkin.core.bitext.quality.judge import LIKELY
from wordkin.core.bitext.reading import Part
from wordkin.core.errors import InvalidInput, check_length, check_limit
from wordkin.core.methods.parallel_text import ParallelText
from wordkin.core.recipe import Info, Recipe
from wordkin.core.work import Work, slices_by_cost
from wordkin.v1 import limits

BATCH_CHARACTERS = 4_000_000  # of the pairs that learn together; more would teach little more
SEED_ROUNDS, SEED_CHARACTERS = 2, 500_000  # the surest pairs teach the words by which the others are found
ATTEMPTS = 3  # a document whose partner fails tries the next

Documents = Sequence[Sequence[str]]


class Collections(NamedTuple):
    sources: Documents
    targets: Documents
    tokenized: bool = False

    def texts(self, pairs: Pairs) -> list[Part]:
        return [(self.sources[source], self.targets[target]) for source, target in pairs.each()]


class AlignedDocuments(NamedTuple):
    pairs: Pairs  # by their sources
    alignments: list[PairAlignment]
    info: Info


def align_documents(
    recipe: Recipe, given: Collections, paired: bool, min_probability: float | None, work: Work
) -> AlignedDocuments:
    """By default all pairs that are given, or else the likely ones."""
    recipe.require("bitext")
    recipe, least = (
        recipe.for_texts(),
        (0 if paired else LIKELY) if min_probability is None else min_probability,
    )
    if not 0 <= least <= 1:
        raise InvalidInput("min_probability", "must be from 0 to 1")
    for field, documents in (("sources", given.sources), ("targets", given.targets)):
        check_limit(field, max(map(len, documents), default=0), limits.DOCUMENT_LINES, "lines in a document")
    if paired:
        check_length("targets", len(given.targets), len(given.sources))
    # From here on the documents are in an order of their own, so that the caller's changes nothing.
    sources, targets = _in_own_order(given.sources, work), _in_own_order(given.targets, work)
    if paired:
        targets = sources = sources[
            np.lexsort((targets.argsort()[sources], _digests(given.sources, work)[sources]))
        ]
    ordered = given._replace(
        sources=[given.sources[at] for at in sources.tolist()],
        targets=[given.targets[at] for at in targets.tolist()],
    )
    if paired:
        pairs = Pairs.matched(len(sources))
        found = dict(zip(pairs.each(), _aligned(recipe, ordered, pairs, work)[0], strict=True))
    else:
        found = _find_partners(recipe, ordered, work)
    kept = sorted(
        ((sources[i], targets[j]), one)
        for (i, j), one in found.items()
        if one.translation_probability >= least
    )
    pairs = Pairs(*np.array([pair for pair, _ in kept], np.int64).reshape(-1, 2).T)
    return AlignedDocuments(pairs, [one for _, one in kept], recipe.info())


def _digests(documents: Documents, work: Work) -> Ints:
    return np.array([crc32("\n".join(lines).encode()) for lines in work.each(documents, 16)], np.int64)


def _in_own_order(documents: Documents, work: Work) -> Ints:
    return _digests(documents, work).argsort(kind="stable")


def _find_partners(recipe: Recipe, given: Collections, work: Work) -> dict[tuple[int, int], PairAlignment]:
    """Each pair that is proposed is aligned, and stays if its documents prove to say the same."""
    found: dict[tuple[int, int], PairAlignment] = {}
    if not (given.sources and given.targets):
        return found
    shelves = Shelves.of(recipe, given[:2], given.tokenized, work)
    free = shelves.source.lines.lengths > 0, shelves.target.lines.lengths > 0
    tried, known = Pairs.matched(0), recipe.model.sentences
    for _ in range(0 if known else SEED_ROUNDS):
        surest = shelves.propose(known, free, tried, work)
        sizes = _sizes(given.texts(surest), work)
        if (
            seeds := surest.take((sizes <= SEED_CHARACTERS) & (sizes.cumsum() - sizes < SEED_CHARACTERS))
        ).size > 1:
            known = _aligned(recipe, given, seeds, work)[1]
    for attempt in range(ATTEMPTS):
        pairs = Pairs.from_keys(np.sort(shelves.propose(known, free, tried, work).keys))
        # The few pairs of a later attempt go by what the first has taught.
        alignments, taught = _aligned(recipe.knowing(known) if attempt else recipe, given, pairs, work)
        tried, known = tried.union(pairs), taught or known
        for (source, target), alignment in zip(pairs.each(), alignments, strict=True):
            if alignment.same_text >= LIKELY:
                found[source, target], free[0][source], free[1][target] = alignment, False, False
    return found


def _sizes(texts: Sequence[Part], work: Work) -> Ints:
    return np.array(
        [sum(len(line) + 1 for lines in pair for line in lines) for pair in work.each(texts, 16)], np.int64
    )


def _aligned(
    recipe: Recipe, given: Collections, pairs: Pairs, work: Work
) -> tuple[list[PairAlignment], ParallelText | None]:
    """The alignment of each pair, and what the first batch of them taught."""
    texts, tokens = given.texts(pairs), Tokens(given.tokenized)
    usable = [has_words(pair, tokens, work) for pair in texts]
    with_words = [pair for pair, has in zip(texts, usable, strict=True) if has]
    sizes = _sizes(with_words, work)
    runs = slices_by_cost(sizes, sizes.sum() // math.ceil((sizes.sum() + 1) / BATCH_CHARACTERS) + 1)
    jobs = [(run.start == 0, with_words[run]) for run in runs if with_words]
    batches = list(work.spread(partial(_align_batch, recipe.portable(), tokens), jobs, "aligning documents"))
    aligned = (alignment for alignments, _ in batches for alignment in alignments)
    alignments = [next(aligned) if has else unaligned(pair) for pair, has in zip(texts, usable, strict=True)]
    return alignments, batches[0][1] if batches else None


def _align_batch(
    recipe: Recipe, tokens: Tokens, job: tuple[bool, list[Part]], work: Work
) -> tuple[list[PairAlignment], ParallelText | None]:
    is_first, texts = job
    batch = Batch.of(recipe, texts, tokens, work)
    return batch.alignments(work), batch.aligned.known if is_first else None
