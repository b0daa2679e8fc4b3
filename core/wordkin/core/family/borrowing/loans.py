"""Finding the words that languages have taken from some donors, with no labels."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components

from wordkin.core.arrays import Bools, Floats, Ints
from wordkin.core.errors import InvalidInput, check_limit, quoted
from wordkin.core.family.borrowing.contact import BASIC_LEANING, Contact, Lexicon
from wordkin.core.family.borrowing.descent import Descent
from wordkin.core.family.borrowing.fields import Fields
from wordkin.core.family.borrowing.odds import UNLISTED, Borrowers, Odds, Origins
from wordkin.core.family.borrowing.tallies import sums_by
from wordkin.core.family.lists import Family, FamilyList, read_family
from wordkin.core.family.relations.relatedness import Comparer
from wordkin.core.family.senses import Senses
from wordkin.core.methods.lesson import MIN_PAIRS
from wordkin.core.recipe import Info, Recipe
from wordkin.core.work import Work
from wordkin.v1 import limits

NO_SOURCE = -1
BRANCH_DISTANCE = 0.7  # closer languages share native words, and so their chance likenesses to a donor's
FIELD_WEIGHT, FIELD_ROUNDS = 1.3, 2  # of the loans among neighbouring meanings; chosen on the training lists
RELATIVE_SHARE = 0.08  # of cognates in basic meanings; with more, the caller is warned
_KEPT_BYTES = 96  # of memory, for an origin and its copy


class Loans(NamedTuple):
    """For each word. The donors' own have NaN and `NO_SOURCE`."""

    probabilities: Floats  # that it is a loan from one of the donors
    sources: Ints  # the likeliest of the donors' words
    source_probabilities: Floats  # that it is a loan of that very word
    info: Info


def find_loans(recipe: Recipe, data: FamilyList, donors: Sequence[str], work: Work) -> Loans:
    """The marks of loans in `data` are ignored."""
    family = read_family(recipe, data, work)
    is_donor = _check(family, donors)
    senses, rows = Senses(data.meanings, work), np.flatnonzero(~is_donor[family.languages])
    fields = Fields(senses, work)
    origins, borrowed, info = _origins(family, is_donor, senses, fields, work)
    origins = origins._replace(words=np.searchsorted(rows, origins.words))
    languages, meanings = family.languages[rows], family.groups[rows]
    odds = Odds(
        origins, Borrowers(languages, _branches(family, is_donor, senses, work)[languages], meanings), work
    )

    leanings = BASIC_LEANING * senses.is_basic[meanings]
    chances = borrowed * odds.weigh(origins.log_ratios, leanings, work)
    for _ in range(FIELD_ROUNDS):
        found = sums_by(origins.words, chances)
        rates = np.bincount(languages, found)[languages] / np.bincount(languages)[languages]
        by_field = FIELD_WEIGHT * fields.leanings(meanings, found, rates)[meanings]
        chances = borrowed * odds.weigh(origins.log_ratios, leanings + by_field, work)

    loans = Loans(
        np.full(len(family), np.nan), np.full(len(family), NO_SOURCE), np.full(len(family), np.nan), info
    )
    best = _likeliest(origins, chances)
    loans.probabilities[rows] = np.minimum(np.bincount(origins.words, chances), 1)
    loans.sources[rows], loans.source_probabilities[rows] = origins.sources[best], chances[best]
    return loans


def _check(family: Family, donors: Sequence[str]) -> Bools:
    """Whether each language is a donor."""
    if family.recipe.prior:
        raise InvalidInput("prior", "has no part in finding loans; each language's share is learned")
    if not donors:
        raise InvalidInput("donors", "must name at least one language")
    check_limit("donors", len(donors), limits.LANGUAGES, "languages")
    known, named = set(family.names), set(donors)
    if strangers := [name for name in donors if name not in known]:
        raise InvalidInput("donors", f"{quoted(strangers[0])} is not one of the languages")
    if named == known:
        raise InvalidInput("donors", "names every language, so none is left to have borrowed")
    is_donor = np.array([name in named for name in family.names])
    takers = int((~is_donor[family.languages]).sum())
    check_limit("donors", takers * len(named), limits.PAIRS, "other languages' words times donors")
    given = int(family.words.lengths[is_donor[family.languages]].sum())
    check_limit("words", given * (len(family.words.symbols) - given), limits.CELLS, "pairs of segments")
    return is_donor


def _origins(
    family: Family, is_donor: Bools, senses: Senses, fields: Fields, work: Work
) -> tuple[Origins, Floats, Info]:
    """The origins that are worth weighing, by the rows of the family.

    With each comes the chance that a word which goes with it is a loan, and not inherited.
    """
    lexicons = [
        Lexicon(language, words, family.groups[rows])
        for language, (words, rows) in enumerate(zip(family.lists(work), family.members, strict=True))
    ]
    couples = list(product(np.flatnonzero(~is_donor).tolist(), np.flatnonzero(is_donor).tolist()))
    quietly, parts, kept, related = replace(work, on_progress=lambda stage, share: None), [], 0, []
    descent, borrowed = Descent(senses), []
    for done, (taker, donor) in enumerate(couples):
        work.on_progress("comparing", done / len(couples))
        contact = Contact(family.recipe, lexicons[taker], lexicons[donor], senses, quietly)
        found, heritage = contact.trace(fields, descent, quietly)
        is_kept = (found.log_ratios > 0) | (found.sources == UNLISTED)
        is_kept[_likeliest(found, found.log_ratios + np.log(found.priors + np.finfo(np.float64).tiny))] = True
        found = found.take(is_kept)
        borrowed.append(heritage.borrowed[is_kept])
        sources = np.where(found.sources == UNLISTED, UNLISTED, family.members[donor][found.sources])
        parts.append(found._replace(words=family.members[taker][found.words], sources=sources))
        work.reserve("the sources that were found", _KEPT_BYTES * (kept := kept + len(sources)))
        if heritage.cognates > RELATIVE_SHARE:
            related.append((family.names[taker], family.names[donor]))
    origins = Origins(*map(np.concatenate, zip(*parts, strict=True)))
    return origins, np.concatenate(borrowed), _with_warning(family.info, related)


def _with_warning(info: Info, related: list[tuple[str, str]]) -> Info:
    if not related:
        return info
    taker, donor = map(quoted, min(related))
    others = f"; so are {len(related) - 1:,} more pairs" if related[1:] else ""
    return info.warning(
        f"loans are hard to tell from inherited words where the donor seems to be a relative, "
        f"as {taker} and {donor} are{others}"
    )


def _likeliest(origins: Origins, scores: Floats) -> Ints:
    """The place of each word's best origin among those that are listed."""
    order = np.lexsort((-scores, origins.sources == UNLISTED, origins.words))
    best: Ints = order[np.unique(origins.words[order], return_index=True)[1]]
    return best


def _branches(family: Family, is_donor: Bools, senses: Senses, work: Work) -> Ints:
    """A number for each language, which its close relatives share."""
    distances, _, shared = Comparer(family, senses, ~is_donor[family.languages], work).tables(
        work, tested=False
    )
    branches: Ints = connected_components(
        (distances < BRANCH_DISTANCE) & (shared >= MIN_PAIRS), directed=False
    )[1]
    return branches.astype(np.int64)
