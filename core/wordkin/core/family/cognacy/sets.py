"""Finding the cognate sets of a word list in many languages: of whole words, or of their morphemes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Bools, Floats, Ints, Pairs, distinct, offsets_of, positions_of
from wordkin.core.errors import InvalidInput, check_length, check_limit
from wordkin.core.family.aligning.aligned import Sets
from wordkin.core.family.aligning.alignment import learn
from wordkin.core.family.aligning.kept import check_rows, keep, with_warning
from wordkin.core.family.cognacy import clustering, comparison, joins
from wordkin.core.family.cognacy.joins import Meaning
from wordkin.core.family.cognacy.morphemes import Morphemes
from wordkin.core.family.lists import NO_SET, Family, check_groups, numbered_sets, read_family
from wordkin.core.family.lists import FamilyList as FamilyList
from wordkin.core.family.tokens import Tokens, tokenize
from wordkin.core.family.tones import tones_of
from wordkin.core.recipe import Info, Recipe
from wordkin.core.work import Work

NOBODY = -1
_LARGEST_ID = 2**31
_CELL_BYTES, _MEANING_BYTES = 8, 1000  # of memory: for each two words with one meaning, and for a meaning


class Neighbours(NamedTuple):
    """For each word, the likest of some others with its meaning: of another language, if there is one."""

    rows: Ints  # or NOBODY
    probabilities: Floats  # of the two words alone; NaN within a language, where none is worked out
    likeness: Floats  # with third languages counted, which is what formed the sets


class CognateSets(NamedTuple):
    """Each column has an entry for each word; or, of partial cognates, for each morpheme."""

    ids: Ints
    confidences: Floats
    fellows: Neighbours  # in its set
    outsiders: Neighbours
    info: Info
    alignments: Iterator[list[str]] | None = None  # always for each word


class PartialCognates(NamedTuple):
    morphemes: CognateSets
    counts: Ints  # of the morphemes of each word
    ids: Ints  # equal for words whose morphemes are in the same sets, in the same order
    confidences: Floats  # that of each word's least sure morpheme


class SetOptions(NamedTuple):
    align: bool = False
    alignments: Sequence[str] = ()  # empty, or for each word its own to keep, or a blank
    without_loans: bool = False  # marked loans are compared with nothing, and get no set unless it is known


_PLAIN = SetOptions()
_NO_IDS: Ints = np.empty(0, np.int64)


def find_cognate_sets(
    recipe: Recipe, data: FamilyList, known: Ints, work: Work, options: SetOptions = _PLAIN
) -> CognateSets:
    """`known` is empty, or has for each word the set that it keeps, or 0."""
    family, tokens = _read(recipe, data, options, work)
    known = _checked("known_sets", known, len(family))
    sets = Sets(tokens, family.names, family.languages, family.groups, family.loans)
    found = _find(family, sets, np.ones(len(family), bool), None, known, options, work)
    if not options.align:
        return found
    sets = _regrouped(sets, found.ids)
    kept = keep(sets, options.alignments, work)
    alignment = learn(sets, work, kept.columns)[1]
    return found._replace(alignments=alignment.rows(work), info=with_warning(found.info, kept.stale))


def find_partial_cognates(
    recipe: Recipe,
    data: FamilyList,
    known: Ints,
    known_counts: Ints,
    work: Work,
    options: SetOptions = _PLAIN,
    known_words: Ints = _NO_IDS,
) -> PartialCognates:
    """`known` has the set that each morpheme keeps, or 0, and `known_counts` how many each word has there.

    Both may be empty, and a word may have none. `known_words` are sets that whole words keep.
    """
    family, tokens = _read(recipe, data, options, work)
    known_words = _checked("known_sets", known_words, len(family))
    morphemes = Morphemes.of(family, tokens, work)
    owners, counts = morphemes.owners, morphemes.counts
    known = _checked("known_morphemes", _by_morpheme(known, known_counts, counts), len(owners))
    sets = Sets(
        morphemes.tokens, family.names, family.languages[owners], family.groups[owners], family.loans[owners]
    )
    found = _find(morphemes.family, sets, morphemes.sounding, owners, known, options, work)
    if options.align:
        sets = _regrouped(sets, found.ids)
        kept = keep(sets, morphemes.split(options.alignments, work), work)
        alignments = morphemes.rows(learn(sets, work, kept.columns)[1], work)
        found = found._replace(
            alignments=alignments, info=with_warning(found.info, distinct(owners[kept.stale]).tolist())
        )
    starts = offsets_of(counts)
    word_ids = _word_sets(found.ids.tolist(), starts.tolist(), known_words.tolist(), work)
    return PartialCognates(found, counts, word_ids, np.minimum.reduceat(found.confidences, starts[:-1]))


def _word_sets(morpheme_ids: list[int], starts: list[int], known: list[int], work: Work) -> Ints:
    """A word with no `known` set goes with the words that have the same morphemes in the same order."""
    words = [tuple(morpheme_ids[start:end]) for start, end in work.each(pairwise(starts))]
    numbers = defaultdict[tuple[int, ...], int](count(max(known) + 1).__next__)
    for word, own in work.each(zip(words, known, strict=True)):
        if own:
            numbers[word] = min(own, numbers.get(word, own))
    rows = work.each(zip(words, known, strict=True))
    return np.array([own or (numbers[word] if any(word) else NO_SET) for word, own in rows])


def _read(recipe: Recipe, data: FamilyList, options: SetOptions, work: Work) -> tuple[Family, Tokens]:
    family = read_family(recipe, data, work)
    check_rows(options.alignments, len(family), work)
    return family, tokenize(family.words, family.readers, family.languages, work)


def _checked(field: str, known: Ints, size: int) -> Ints:
    if not len(known):
        return np.zeros(size, np.int64)
    check_length(field, len(known), size)
    check_limit(field, int(known.max()), _LARGEST_ID, "as an id")
    if known.min() < 0:
        raise InvalidInput(field, "is below 0", np.flatnonzero(known < 0).tolist())
    return known


def _by_morpheme(known: Ints, known_counts: Ints, counts: Ints) -> Ints:
    """An id for each morpheme. A word may come without any."""
    if len(known_counts):
        check_length("known_morphemes", len(known_counts), len(counts))
        if len(wrong := np.flatnonzero((known_counts != 0) & (known_counts != counts))):
            raise InvalidInput(
                "known_morphemes", "needs an id for each morpheme of its word, or none", wrong.tolist()
            )
    check_length("known_morphemes", len(known), int(known_counts.sum()))
    ids = np.zeros(counts.sum(), np.int64)
    if len(known):
        ids[np.repeat(known_counts > 0, counts)] = known
    return ids


def _regrouped(sets: Sets, ids: Ints) -> Sets:
    groups = numbered_sets(ids)
    check_groups("known_sets", groups, "words", "set")  # a known set may span meanings
    return replace(sets, groups=groups)


def _find(
    family: Family,
    sets: Sets,
    sounding: Bools,
    owners: Ints | None,
    known: Ints,
    options: SetOptions,
    work: Work,
) -> CognateSets:
    """The sets of words, or of morphemes with their `owners`. The family has only the `sounding` ones."""
    info, size = family.info, len(known)
    left_out = sets.loans & options.without_loans
    rows = np.flatnonzero(sounding & ~left_out)
    if 0 < len(rows) < len(family):
        family = family.take(np.flatnonzero(~left_out[sounding]))
    if not len(rows) or len(distinct(Pairs(family.languages, family.groups).keys)) == family.groups.max() + 1:
        info = info.warning("no two languages share a meaning, so there was nothing to compare")

    fellows, outsiders = (
        Neighbours(np.full(size, NOBODY), np.full(size, np.nan), np.zeros(size)) for _ in range(2)
    )
    ids, confidences, new_ids = known.copy(), np.ones(size), count(int(known.max()) + 1)
    if len(rows):
        unmarked = np.zeros_like(family.loans)  # a loan that is not left out counts like any word
        compared = Sets(sets.tokens.take(rows), family.names, family.languages, family.groups, unmarked)
        meanings = meanings_of(
            family, compared.tokens, known[rows], None if owners is None else owners[rows], work
        )
        decided = joins.decide(meanings, compared, work, of_morphemes=owners is not None)
        for meaning, clusters in work.each(zip(meanings, decided, strict=True), 1):
            own, together = rows[meaning.rows], clusters[:, None] == clusters
            for members in positions_of(clusters):
                ids[own[members]] = known[own[members]].max() or next(new_ids)
            confidences[own] = np.where(known[own], 1, clustering.confidences_of(meaning.alike, clusters))
            _note_likest(fellows, own, meaning, together & ~np.eye(len(own), dtype=bool))
            _note_likest(outsiders, own, meaning, ~together)
    for row in np.flatnonzero((ids == NO_SET) & ~left_out).tolist():
        ids[row] = next(new_ids)
    return CognateSets(ids, confidences, fellows, outsiders, info)


def meanings_of(
    family: Family, tokens: Tokens, known: Ints, owners: Ints | None, work: Work
) -> list[Meaning]:
    """The words of each meaning, compared. Morphemes of one word stay apart, unless they sound the same."""
    sizes = np.bincount(family.groups)
    work.reserve("the largest meaning", clustering.CELL_BYTES * int(sizes.max()) ** 2)
    work.reserve("the likeness of the words", _CELL_BYTES * int(sizes @ sizes) + _MEANING_BYTES * len(sizes))
    parts = None if owners is None else comparison.Parts(np.bincount(owners)[owners], tones_of(tokens))
    chances = comparison.by_meaning(family.groups, comparison.compare(family, work, parts), work)
    meanings = []
    for rows, direct in zip(positions_of(family.groups), chances, strict=True):
        work.check()
        alike, apart = clustering.with_third_languages(direct, work), np.zeros(direct.shape, bool)
        if owners is not None:
            digests, languages = family.words.digests[rows], family.languages[rows]
            same = (digests[:, None] == digests) & (languages[:, None] == languages)
            alike[same], apart = 1, (owners[rows, None] == owners[rows]) & ~same
        tree = clustering.tree_of(alike, known[rows], apart, work)
        meanings.append(Meaning(rows, direct.astype(np.float32), alike.astype(np.float32), tree))
    return meanings


def _note_likest(neighbours: Neighbours, rows: Ints, meaning: Meaning, among: Bools) -> None:
    words = np.flatnonzero(among.any(1))
    likest = np.where(among, meaning.alike + ~np.isnan(meaning.direct), -1).argmax(1)[words]
    neighbours.rows[rows[words]] = rows[likest]
    neighbours.probabilities[rows[words]] = meaning.direct[words, likest]
    neighbours.likeness[rows[words]] = meaning.alike[words, likest]
