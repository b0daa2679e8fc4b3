"""Aligning two documents: a first pass on lengths and look-alikes, then passes that learn from the last."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Pairs
from wordkin.core.bitext import matches, paths
from wordkin.core.bitext.beads import Beads, Runs
from wordkin.core.bitext.cognates import TokenWords
from wordkin.core.bitext.corpus import Corpus, study
from wordkin.core.bitext.document import Document
from wordkin.core.bitext.evidence import BeadEvidence, identical_tokens, joins_of, soundalikes
from wordkin.core.bitext.first_pass import first_pass, translation_probability
from wordkin.core.bitext.matches import Classes, Matches
from wordkin.core.bitext.paths import BeadPath
from wordkin.core.bitext.tokens import Lines
from wordkin.core.recipe import Recipe
from wordkin.core.work import Work

PASSES = 3
CONFIDENT, LIKELY_LINK = 0.5, 0.5
LONGEST_TEACHER = 200  # tokens in a bead that words are learned from
LEAST_SHARE = 0.3  # of their beads, that two words must have in common
COGNATE_PAIRED, LEARNED_PAIRED = 0.7, 0.5  # the share of their tokens expected to come in pairs
COGNATE_LINES = 0.5  # what sounding alike is worth, in shared lines
PRIOR_SHAPES = 20  # the usual shares of the shapes count as so many beads


class Aligned(NamedTuple):
    path: BeadPath
    evidence: BeadEvidence
    translation_probability: float


class _Stems(NamedTuple):
    """Pairs of stems that translate each other, and the strength of each."""

    pairs: Pairs
    strengths: Floats


def align(
    recipe: Recipe, source: Document, target: Document, words: TokenWords | None, work: Work
) -> Aligned:
    """Without `words`, only identical tokens match."""
    identical = identical_tokens(source, target, work)
    classes = matches.layered(identical, soundalikes(words, work)) if words else identical
    first = first_pass(source, target, Matches(source, target, classes), work)
    evidence, path = first.evidence, first.path
    cognates = _find_cognates(recipe, source, target, words, path, work) if words else None
    for _ in range(PASSES):
        beads, chances = path.paired()
        work.check()
        sure = _confident(source, target, path)
        seen = source.grouped(sure.source), target.grouped(sure.target)
        if cognates:
            classes = matches.layered(identical, _linked(source, target, seen, cognates, work))
        work.check()
        evidence = BeadEvidence(
            evidence.lengths.refitted(beads, chances),
            Matches(source, target, classes, seen),
            (joins_of(source, beads.source), joins_of(target, beads.target)),
        )
        path = paths.find(paths.around(path.ends, paths.NEAR), _shares_of_shapes(beads), evidence.of, work)
    return Aligned(path, evidence, translation_probability(first))


def _shares_of_shapes(beads: Beads) -> dict[tuple[int, int], float]:
    heights, widths = beads.source.lengths, beads.target.lengths
    shares = {}
    for (height, width), usual in paths.SHAPES.items():
        seen = ((heights == height) & (widths == width)).sum()
        shares[height, width] = (seen + PRIOR_SHAPES * usual) / (beads.size + PRIOR_SHAPES)
    return shares


def _confident(source: Document, target: Document, path: BeadPath) -> Beads:
    """The beads to learn words from."""
    beads, chances = path.paired()
    tokens = np.maximum(beads.source.total(source.lines.offsets), beads.target.total(target.lines.offsets))
    return beads.only((chances > CONFIDENT) & (tokens < LONGEST_TEACHER))


def _find_cognates(
    recipe: Recipe, source: Document, target: Document, words: TokenWords, path: BeadPath, work: Work
) -> _Stems:
    beads = _confident(source, target, path)
    # Cognates are also sought in the lines next door, so that they can mend a wrong boundary.
    near = Runs(np.maximum(beads.target.starts - 1, 0), np.minimum(beads.target.ends + 1, target.lines.size))
    corpus = Corpus(
        source.grouped(beads.source).only(words.source_places >= 0),
        target.grouped(near).only(words.target_places >= 0),
        (len(source.words), len(target.words)),
        LEAST_SHARE,
    )
    found = corpus.partners(study(recipe, corpus, words, work), work)
    # With three lines to choose from, a link has more rivals than it should, which the root makes up for.
    chances = np.cbrt(found.translation) * found.cognate
    stems = Pairs(source.stems[found.pairs.sources], target.stems[found.pairs.targets])
    likely = chances > LIKELY_LINK
    return _Stems(stems.take(likely), (chances * (found.counts + COGNATE_LINES))[likely])


def _linked(
    source: Document, target: Document, seen: tuple[Lines, Lines], cognates: _Stems, work: Work
) -> Classes:
    """Classes of the words whose stems are cognate, or keep occurring together."""
    sizes = int(source.stems.max()) + 1, int(target.stems.max()) + 1
    source_lines, target_lines = (
        Lines(document.stems[lines.tokens], lines.offsets)
        for document, lines in zip((source, target), seen, strict=True)
    )
    found = Corpus(source_lines, target_lines, sizes, LEAST_SHARE).partners(None, work, least_lines=2)
    likely = found.translation > LIKELY_LINK
    pairs = Pairs(*map(np.append, cognates.pairs, found.pairs.take(likely)))
    strengths = np.append(cognates.strengths, (found.translation * found.counts)[likely])
    order = np.argsort(-strengths, kind="stable")
    shares = np.where(order < cognates.pairs.size, COGNATE_PAIRED, LEARNED_PAIRED)
    of_stems = matches.by_pairs(pairs.take(order), shares, sizes)
    return Classes(of_stems.source[source.stems], of_stems.target[target.stems], of_stems.paired)
