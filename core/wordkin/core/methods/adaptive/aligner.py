"""Aligning two documents: a first pass on lengths and look-alikes, then passes that learn from the last."""

import numpy as np

from wordkin.core.arrays import Floats, Ints, Pairs, sigmoid, spans
from wordkin.core.evidence.bitext import matches, paths
from wordkin.core.evidence.bitext.document import Document
from wordkin.core.evidence.bitext.lengths import Lengths
from wordkin.core.evidence.bitext.matches import Classes, Matches
from wordkin.core.evidence.bitext.paths import Gaps, Path
from wordkin.core.evidence.hmm.embedding import sound_class
from wordkin.core.methods.adaptive.corpus import Corpus, Forms
from wordkin.core.words.encoding import Words
from wordkin.core.words.tokens import Lines
from wordkin.core.work import Work

FIRST_REACH, LATER_REACH, ANCHOR_STRIDE = 6, 4, 4
FIRST_SLACK = 12
WIDTHS = 4, 12, 36, 36, 36, 36, 36, 36  # of the later searches, for the root of the lines in doubt
LONG_GAP = 20  # lines
HOPELESS_LENGTHS = -7  # below this, a bead's tokens are not worth looking at
LEAST_SHARE = 0.3  # of their beads, that two words must have in common
CELLS_PER_LINE, SPARE_CELLS = 40, 500_000  # how far the band may be widened
PASSES = 3
CONFIDENT, LIKELY_LINK = 0.5, 0.5
MATCH_WEIGHT = 0.6  # tokens are not as independent as their model says
COGNATE_PAIRED, LEARNED_PAIRED = 0.7, 0.5
PRIOR_SHAPES, PRIOR_BREAKS = 20, 5
SAME_SUBJECT = 0.2  # the evidence for each line that it takes to be more than that
ALIKE_SOUNDS = 4
LONGEST_TEACHER = 200  # tokens in a bead that words are learned from


class Aligner:
    def __init__(
        self, source: Document, target: Document, forms: Forms | None, learns: bool, work: Work
    ) -> None:
        """Without `forms`, only identical tokens match. If it `learns`, the forms adapt to the documents."""
        self._documents, self._work = (source, target), work
        self._exact = classes = matches.by_keys(
            matches.exact_keys(source.words), matches.exact_keys(target.words)
        )
        if forms:
            sides = zip((forms.sounds.problem.source, forms.sounds.problem.target), forms.places, strict=True)
            keys = [_sound_keys(words, places) for words, places in sides]
            classes = matches.layered(classes, matches.by_keys(keys[0], keys[1], matches.SOUNDALIKE))
        self.matches = Matches(source, target, classes)
        self._joins: list[Floats] = [np.zeros(one.lines.size + 1) for one in self._documents]
        points = np.vstack(
            [(0, 0), paths.chain(self.matches.anchors()), (source.lines.size, target.lines.size)]
        )
        self._lengths, self.path, gaps = self._first_pass(points)
        self.translation_probability = self._translation_probability(gaps)
        self._cognates = self._find_cognates(forms, learns) if forms else None
        for _ in range(PASSES):
            shapes = self._learn()
            self.path = paths.find(paths.around(self.path.ends, LATER_REACH), shapes, self._evidence, work)

    def _first_pass(self, points: Ints) -> tuple[Lengths, Path, Gaps]:
        """The lengths, the path, and the kind of gaps that it assumes.

        If much is in doubt and one side is far longer, a passage may be missing. That would spoil the ratio
        of lengths between sparse anchors, so a second try takes that of the mean lines, and long gaps.
        """
        steps = points[:: max(1, len(points) // 12)] if len(points) > 40 else points[[0, -1]]
        x, y = (np.diff(one.characters[at]) + 1 for one, at in zip(self._documents, steps.T, strict=True))
        source, target = (float(one.characters[-1] / one.lines.size) for one in self._documents)
        by_lines = target / source
        by_anchors = float(np.clip(np.median(y / x), by_lines / 1.5, by_lines * 1.5))
        anchors, tried = np.vstack([points[:-1:ANCHOR_STRIDE], points[-1:]]), []
        shorter, surplus = points[-1].min(), np.ptp(points[-1])
        for ratio, gaps in ((by_anchors, paths.SHORT_GAPS), (by_lines, paths.LONG_GAPS)):
            self._lengths = Lengths(*self._documents, ratio)
            path, doubt = self._search(anchors, gaps)
            tried.append((self._lengths, path, gaps))
            if doubt < shorter / 4 or surplus < max(LONG_GAP, min(shorter / 10, 5 * LONG_GAP)):
                break
        return max(tried, key=lambda one: one[1].log_ratio)

    def _evidence(self, beads: Ints) -> Floats:
        evidence = self._lengths.evidence(beads)
        plausible = evidence > HOPELESS_LENGTHS
        evidence[plausible] += MATCH_WEIGHT * self.matches.evidence(beads.compress(plausible, 1))
        evidence[~plausible] += HOPELESS_LENGTHS
        for side, joins in enumerate(self._joins):
            evidence += joins[np.maximum(beads[2 * side + 1] - 1, 0)] - joins[beads[2 * side]]
        return evidence

    def _search(self, anchors: Ints, gaps: Gaps) -> tuple[Path, int]:
        """Start near the anchors. Where the path is in doubt, search ever more widely between firm ground.

        Gives the path, and the lines of the shorter side that are still in doubt.
        """
        budget = CELLS_PER_LINE * anchors[-1].max() + SPARE_CELLS
        band, doubt, spent = paths.around(anchors, FIRST_REACH, 1, FIRST_SLACK), 0, False
        for width in (*WIDTHS, 0):
            path = paths.find(band, paths.SIMPLE_SHAPES, self._evidence, self._work, gaps)
            points = paths.firm_ground(path, self._evidence)
            stretches = np.diff(points, axis=0).min(1)
            before, doubt = doubt, int(stretches[stretches > 2 * paths.FIRM_BEADS].sum())
            # A band that can be no wider moves on with the firm ground, for as long as that grows.
            if not width or stretches.max() <= 3 * width or (spent and doubt > 0.95 * before):
                break
            most = paths.MAX_REACH
            while (band := paths.around(points, LATER_REACH, width, most)).starts[-1] > budget and most:
                most = most * 3 // 4
            spent = most < paths.MAX_REACH or width == WIDTHS[-1]
        return path, doubt

    def _translation_probability(self, gaps: Gaps) -> float:
        """From the first pass, as the later ones could learn to see what is not there."""
        beads = self.path.beads[:, self.path.paired]
        covered = max(
            (beads[2 * side + 1] - beads[2 * side])
            @ self.path.probabilities[self.path.paired]
            / one.lines.size
            for side, one in enumerate(self._documents)
        )
        # Lone lines have a cost too, which should not count where one document is simply longer.
        surplus = abs(self._documents[0].lines.size - self._documents[1].lines.size) * -np.log(gaps.goes_on)
        # Texts on one subject share some names and numbers without being translations.
        margin = SAME_SUBJECT * min(one.lines.size for one in self._documents)
        return float(sigmoid(np.minimum((self.path.log_ratio + surplus - margin) / 2, 20 * (covered - 0.3))))

    def _learn(self) -> dict[tuple[int, int], float]:
        """Refit all evidence to the last path. Gives the shares of the shapes."""
        beads, weights = self.path.beads[:, self.path.paired], self.path.probabilities[self.path.paired]
        self._lengths = self._lengths.refitted(beads, weights)
        self._joins = [
            _joins(one, *beads[2 * side : 2 * side + 2]) for side, one in enumerate(self._documents)
        ]
        (source, target), sure = self._documents, self._confident()
        seen = source.grouped(*sure[:2]), target.grouped(*sure[2:])
        classes = (
            matches.layered(self._exact, self._linked(seen, self._cognates))
            if self._cognates
            else self._exact
        )
        self.matches = Matches(source, target, classes, seen)
        sizes = beads[1] - beads[0], beads[3] - beads[2]
        return {
            shape: (((sizes[0] == shape[0]) & (sizes[1] == shape[1])).sum() + PRIOR_SHAPES * share)
            / (len(weights) + PRIOR_SHAPES)
            for shape, share in paths.SHAPES.items()
        }

    def _confident(self) -> Ints:
        """The beads to learn words from."""
        beads = self.path.beads[:, self.path.paired]
        tokens = [
            np.diff(one.lines.offsets[beads[2 * side : 2 * side + 2]], axis=0)[0]
            for side, one in enumerate(self._documents)
        ]
        sure = (self.path.probabilities[self.path.paired] > CONFIDENT) & (
            np.maximum(*tokens) < LONGEST_TEACHER
        )
        return beads.compress(sure, 1)

    def _find_cognates(self, forms: Forms, learns: bool) -> tuple[Pairs, Floats]:
        """Pairs of stems of cognate words, and their strengths."""
        (source, target), beads = self._documents, self._confident()
        # Cognates are also sought in the lines next door, so that they can mend a wrong boundary.
        near = target.grouped(np.maximum(beads[2] - 1, 0), np.minimum(beads[3] + 1, target.lines.size))
        sides = source.grouped(*beads[:2]).only(forms.places[0] >= 0), near.only(forms.places[1] >= 0)
        corpus = Corpus(*sides, (len(source.words), len(target.words)), self._work, LEAST_SHARE)
        words = corpus.entries(corpus.learn(forms) if learns else forms)
        chances = np.cbrt(words.translation) * words.cognate
        stems = Pairs(source.stems[words.pairs.sources], target.stems[words.pairs.targets])
        return stems.take(chances > LIKELY_LINK), (chances * (words.counts + 0.5))[chances > LIKELY_LINK]

    def _linked(self, seen: tuple[Lines, Lines], cognates: tuple[Pairs, Floats]) -> Classes:
        """Classes of stems that are cognate, or that keep occurring together."""
        source, target = self._documents
        sizes = int(source.stems.max()) + 1, int(target.stems.max()) + 1
        sides = [
            Lines(one.stems[lines.tokens], lines.offsets)
            for one, lines in zip(self._documents, seen, strict=True)
        ]
        stems = Corpus(sides[0], sides[1], sizes, self._work, LEAST_SHARE).entries(None, least_lines=2)
        likely = stems.translation > LIKELY_LINK
        pairs = Pairs(*map(np.append, cognates[0], stems.pairs.take(likely)))
        order = np.argsort(-np.append(cognates[1], (stems.translation * stems.counts)[likely]), kind="stable")
        classes = _grouped(
            pairs.take(order), np.where(order < cognates[0].size, COGNATE_PAIRED, LEARNED_PAIRED), sizes
        )
        return classes._replace(source=classes.source[source.stems], target=classes.target[target.stems])


def _grouped(pairs: Pairs, shares: Floats, sizes: tuple[int, int]) -> Classes:
    """Put the words of each pair in one class, best pair first. Two classes never merge."""
    source, target = [-1] * sizes[0], [-1] * sizes[1]
    paired: list[float] = []
    for x, y, share in zip(pairs.sources.tolist(), pairs.targets.tolist(), shares.tolist(), strict=True):
        if source[x] < 0 and target[y] < 0:
            source[x] = target[y] = len(paired)
            paired.append(share)
        elif source[x] < 0 or target[y] < 0:
            source[x] = target[y] = max(source[x], target[y])
    return Classes(np.array(source), np.array(target), np.array(paired))


def _joins(document: Document, starts: Ints, ends: Ints) -> Floats:
    """Running totals of the log odds that a break lies inside a bead, as one at a semicolon often does."""
    kinds, count = document.breaks, document.breaks.max() + 1
    closing = np.bincount(kinds[ends - 1], minlength=count)
    inside = np.bincount(kinds[spans(starts, ends - starts - 1)], minlength=count)
    usual = (inside.sum() + 1) / (inside.sum() + closing.sum() + 10)
    odds = np.log(
        (inside + PRIOR_BREAKS * usual) / (closing + PRIOR_BREAKS * (1 - usual)) * (1 - usual) / usual
    )
    return np.append(0, odds[kinds].cumsum())


def _sound_keys(words: Words, places: Ints) -> list[str | None]:
    """For each token, the classes of its first sounds, with all vowels as one."""
    classes = np.array(
        [65 + (not segment.sound.syllabic) * sound_class(segment.sound) for segment in words.alphabet],
        np.uint32,
    )
    first = classes[words.symbols.take(words.offsets[:-1, None] + np.arange(ALIKE_SOUNDS + 1), mode="clip")]
    keys = np.where(words.lengths > ALIKE_SOUNDS, first.view(f"U{ALIKE_SOUNDS + 1}")[:, 0], "").tolist()
    return [keys[place] if place >= 0 else None for place in places.tolist()]
