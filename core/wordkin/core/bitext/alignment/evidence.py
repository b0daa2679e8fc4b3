"""All that two documents say about any bead, with no aligner at work."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, spans
from wordkin.core.bitext.alignment import matches
from wordkin.core.bitext.alignment.bead_lengths import Lengths
from wordkin.core.bitext.alignment.beads import Beads, Runs
from wordkin.core.bitext.alignment.document import Document
from wordkin.core.bitext.alignment.matches import Classes, Matches
from wordkin.core.bitext.cognates import TokenWords
from wordkin.core.bitext.tokens import exact_keys
from wordkin.core.methods.adaptive.embedding import sound_class
from wordkin.core.words.encoding import Words
from wordkin.core.work import Work

MATCH_WEIGHT = 0.7  # tokens are not as independent as their model says
HOPELESS_LENGTHS = -7  # below this, a bead's tokens are not worth looking at, and count as much again
ALIKE_SOUNDS = 5  # that two words must begin with
# Until the documents show otherwise, one break in ten lies inside a bead; and each kind is like the rest.
USUAL_INSIDE, USUAL_BREAKS, PRIOR_BREAKS = 1, 10, 5


class BeadEvidence(NamedTuple):
    lengths: Lengths
    matches: Matches
    joins: tuple[Floats, Floats] | None = None  # for each side, as `joins_of` gives them

    def of_words(self, beads: Beads, work: Work) -> Floats:
        return MATCH_WEIGHT * self.matches.evidence(beads, work)

    def of(self, beads: Beads, work: Work) -> Floats:
        """The log-likelihood ratio of each bead against unrelated lines."""
        evidence = self.lengths.evidence(beads)
        plausible = evidence > HOPELESS_LENGTHS
        evidence[plausible] += self.of_words(beads.only(plausible), work)
        evidence[~plausible] += HOPELESS_LENGTHS
        if self.joins:
            for runs, joins in zip(beads.sides, self.joins, strict=True):
                evidence += joins[np.maximum(runs.ends - 1, 0)] - joins[runs.starts]
        evidence[self.matches.straddle(beads)] = -np.inf
        return evidence


def joins_of(document: Document, runs: Runs) -> Floats:
    """Running totals of the log odds that a break lies inside a bead, as one at a semicolon often does."""
    kinds, count = document.breaks, document.breaks.max() + 1
    closing = np.bincount(kinds[runs.ends - 1], minlength=count)
    inside = np.bincount(kinds[spans(runs.starts, runs.lengths - 1)], minlength=count)
    usual = (inside.sum() + USUAL_INSIDE) / (inside.sum() + closing.sum() + USUAL_BREAKS)
    odds = (inside + PRIOR_BREAKS * usual) / (closing + PRIOR_BREAKS * (1 - usual))
    return np.append(0, np.log(odds * (1 - usual) / usual)[kinds].cumsum())


def identical_tokens(source: Document, target: Document, work: Work) -> Classes:
    source_keys, target_keys = (exact_keys(work.each(side.words)) for side in (source, target))
    return matches.by_keys(source_keys, target_keys, work)


def soundalikes(words: TokenWords, work: Work) -> Classes:
    source = _sound_keys(words.sides.source, words.source_places, work)
    target = _sound_keys(words.sides.target, words.target_places, work)
    return matches.by_keys(source, target, work, matches.SOUNDALIKE)


def _sound_keys(words: Words, places: Ints, work: Work) -> list[str | None]:
    """For each token, the classes of its first sounds as letters, with all vowels as one."""
    classes = [0 if segment.sound.syllabic else sound_class(segment.sound) for segment in words.alphabet]
    letters = np.array(classes, np.uint32) + ord("A")
    first = letters[words.symbols.take(words.offsets[:-1, None] + np.arange(ALIKE_SOUNDS), mode="clip")]
    keys = np.where(words.lengths >= ALIKE_SOUNDS, first.view(f"U{ALIKE_SOUNDS}")[:, 0], "").tolist()
    return [keys[place] if place >= 0 else None for place in work.each(places.tolist())]
