"""The log odds of a link between two segments: from their sounds, and from how often they were linked."""

import numpy as np

from wordkin.core.arrays import Floats, Ints
from wordkin.core.kernels import features
from wordkin.core.lazy import remembered
from wordkin.core.methods.adaptive import embedding
from wordkin.core.methods.adaptive.adaptation import Adaptation
from wordkin.core.methods.adaptive.inventory import Inventory
from wordkin.core.methods.adaptive.segments import COMMONNESS, WeighedWords
from wordkin.core.networks import Networks
from wordkin.core.work import slices

OPAQUE_LINK = -2.0  # a symbol with no known sound speaks against a pair, unless it meets itself
_ROWS_AT_ONCE = 256


def by_sound(source: WeighedWords, target: WeighedWords, networks: Networks) -> Floats:
    """What the sounds alone say, by source group and target group."""
    rows, columns = source.embedded, target.embedded
    parts = [
        networks["sounds"](features.sound_pairs(rows[run], columns))
        for run in slices(len(rows), _ROWS_AT_ONCE)
    ]
    log_odds = (parts[0] if len(parts) == 1 else np.concatenate(parts)).reshape(len(rows), len(columns))
    log_odds += OPAQUE_LINK * np.maximum(rows[:, embedding.OPAQUE, None], columns[:, embedding.OPAQUE])
    return log_odds


def adapted(log_odds: Floats, described: Floats, networks: Networks) -> Floats:
    """The log odds of some links by sound, corrected by their features."""
    described[:, features.PRIOR] = log_odds.ravel()
    return log_odds + networks["links"](described).reshape(log_odds.shape)


def counts_of(known: Adaptation, source: WeighedWords, target: WeighedWords) -> features.LinkCounts:
    """A copy of a model's links, tallied by letter and by class of sounds, for the groups of these words."""
    of_letters, of_classes = _tallies(known)
    by_letter = features.Tally(
        of_letters.copy(), known.source.rows(source.groups.keys), known.target.rows(target.groups.keys)
    )
    by_class = features.Tally(
        of_classes.copy(),
        *(
            np.array(list(map(embedding.sound_class, side.groups.members)), np.int64)
            for side in (source, target)
        ),
    )
    described = (side.traits[:, [COMMONNESS, embedding.VOWEL]].copy("C") for side in (source, target))
    return features.LinkCounts((by_letter, by_class), *described)


@remembered
def _tallies(known: Adaptation) -> tuple[Floats, Floats]:
    links = np.array(known.links).reshape(-1, 3)
    rows, columns, amounts = links[:, 0].astype(np.int64), links[:, 1].astype(np.int64), links[:, 2]
    # One more row and column stand for the letters that the model lacks.
    letters = len(known.source.letters) + 1, len(known.target.letters) + 1
    classes = embedding.CLASSES, embedding.CLASSES
    return (
        _with_sums(letters, rows, columns, amounts),
        _with_sums(classes, _classes(known.source)[rows], _classes(known.target)[columns], amounts),
    )


def _classes(inventory: Inventory) -> Ints:
    return np.array([letter.sound_class for letter in inventory.letters], np.int64)


def _with_sums(shape: tuple[int, int], rows: Ints, columns: Ints, amounts: Floats) -> Floats:
    """A table of counts, with their sums in one more row and column."""
    counts = np.zeros((shape[0] + 1, shape[1] + 1))
    np.add.at(counts, (rows, columns), amounts)
    counts[-1], counts[:, -1] = counts.sum(0), counts.sum(1)
    counts[-1, -1] = amounts.sum()
    return counts
