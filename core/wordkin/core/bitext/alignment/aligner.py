"""Aligning two documents: a pass on lengths and look-alikes, passes that learn from the last, a judge."""

from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, look_up
from wordkin.core.bitext.alignment import belonging, matches, paths
from wordkin.core.bitext.alignment.beads import Beads, Runs
from wordkin.core.bitext.alignment.document import Document, corners_of
from wordkin.core.bitext.alignment.evidence import BeadEvidence, identical_tokens, joins_of, soundalikes
from wordkin.core.bitext.alignment.first_pass import first_pass
from wordkin.core.bitext.alignment.judging import BeadJudge
from wordkin.core.bitext.alignment.matches import Classes, Matches
from wordkin.core.bitext.alignment.paths import BeadPath, Evidence, Gaps
from wordkin.core.bitext.cognates import TokenWords
from wordkin.core.bitext.lexicon.corpus import Corpus, study
from wordkin.core.bitext.quality.judge import EMPTY
from wordkin.core.bitext.tokens import Lines
from wordkin.core.methods.parallel_text import ParallelText
from wordkin.core.recipe import Recipe
from wordkin.core.work import Work

PASSES = 2
LINKS_WEIGHT, CLASSES_DISCOUNT = 0.3, 0.1  # the links of the judge say much the same as the classes
NO_CONTENDER = -50.0  # the evidence of any other bead; a band may have no path without some
CONFIDENT, LIKELY_LINK = 0.5, 0.5
LONGEST_TEACHER = 200  # tokens in a bead that words are learned from
LEAST_SHARE = 0.3  # of their beads, that two words must have in common
COGNATE_PAIRED, LEARNED_PAIRED = 0.7, 0.5  # the share of their tokens expected to come in pairs
COGNATE_LINES = 0.5  # what sounding alike is worth, in shared lines
USUAL_START, PRIOR_GAPS = 0.005, 10
PRIOR_SHAPES = 20  # the usual shares of the shapes count as so many beads


class Aligned(NamedTuple):
    path: BeadPath
    evidence: BeadEvidence
    probabilities: Floats  # that each bead of the path is right, and if it has two sides, a translation
    problems: Ints
    same_text: Floats  # for each pair of documents
    translation_probabilities: Floats
    known: ParallelText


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
        seen = source.lines.grouped(*sure.source), target.lines.grouped(*sure.target)
        if cognates:
            classes = matches.layered(identical, _linked(source, target, seen, cognates, work))
        work.check()
        evidence = BeadEvidence(
            evidence.lengths.refitted(beads, chances),
            Matches(source, target, classes, seen),
            (joins_of(source, beads.source), joins_of(target, beads.target)),
        )
        path = _find_near(path, source, target, evidence.of, work)

    judge = BeadJudge.of(recipe, source, target, path.paired()[0], work)
    if words:
        path = _find_near(path, source, target, _with_links(evidence, judge, path, work), work)
    if recipe.model.sentences or len(source.bounds) > 2:
        same = belonging.same_text(path, source, target, judge.judge.known.habits.agreement)
    else:  # a lone pair of documents could learn to see what is not there
        same = belonging.same_text(first.path, source, target)
    beads, is_paired = path.paired()[0], path.beads.paired
    verdicts = judge.verdicts(
        beads, evidence.of_words(beads, work), same[source.owners[beads.source.starts]], work
    )
    probabilities, problems = path.probabilities.copy(), np.full(len(is_paired), EMPTY)
    probabilities[is_paired] *= verdicts.probabilities
    problems[is_paired] = verdicts.problems
    translations = same * belonging.translated(path, source, verdicts.copies)
    return Aligned(path, evidence, probabilities, problems, same, translations, judge.judge.known)


def _find_near(
    path: BeadPath, source: Document, target: Document, evidence: Evidence, work: Work
) -> BeadPath:
    band = paths.around(path.ends, corners_of(source, target), paths.NEAR)
    return paths.find(band, _shares_of_shapes(path.paired()[0]), evidence, work, _gaps_of(path))


def _with_links(evidence: BeadEvidence, judge: BeadJudge, path: BeadPath, work: Work) -> Evidence:
    """The evidence with the judge's view of the words, which takes too long for any but the contenders."""
    rows = np.hstack([path.contenders.rows, path.paired()[0].rows])
    keys, firsts = np.unique(Beads(rows).keys, return_index=True)
    beads = Beads(rows.take(firsts, 1))
    by_words = LINKS_WEIGHT * judge.words(beads, work) - CLASSES_DISCOUNT * evidence.of_words(beads, work)
    totals = evidence.of(beads, work) + by_words
    return lambda asked, _: np.where(
        evidence.matches.straddle(asked), -np.inf, look_up(keys, totals, asked.keys, NO_CONTENDER)
    )


def _shares_of_shapes(beads: Beads) -> dict[tuple[int, int], float]:
    heights, widths = beads.source.lengths, beads.target.lengths
    shares = {}
    for (height, width), usual in paths.SHAPES.items():
        seen = ((heights == height) & (widths == width)).sum()
        shares[height, width] = (seen + PRIOR_SHAPES * usual) / (beads.size + PRIOR_SHAPES)
    return shares


def _gaps_of(path: BeadPath) -> Gaps:
    """How often a line with no translation comes after a pair, and after another such line."""
    alone, usual = ~path.beads.paired, paths.SHORT_GAPS
    starts, go_on = (alone[1:] & ~alone[:-1]).sum(), (alone[1:] & alone[:-1]).sum()
    start = (starts + PRIOR_SHAPES * 2 * USUAL_START) / (2 * ((~alone).sum() + PRIOR_SHAPES))
    return usual._replace(
        start=start, goes_on=(go_on + PRIOR_GAPS * usual.goes_on) / (alone.sum() + PRIOR_GAPS)
    )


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
        source.lines.grouped(*beads.source).only(words.source_places >= 0),
        target.lines.grouped(*near).only(words.target_places >= 0),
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
