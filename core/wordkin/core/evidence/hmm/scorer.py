"""Scoring pairs by the HMM: blind, knowing the two languages, or knowing their correspondences too."""

from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from wordkin.core.arrays import Floats, Ints, Pairs, offsets_of, sigmoid, spans
from wordkin.core.evidence.hmm import embedding
from wordkin.core.evidence.hmm.edges import Edge
from wordkin.core.evidence.hmm.language import Language
from wordkin.core.evidence.measure import Link, unaligned
from wordkin.core.evidence.network import Networks
from wordkin.core.kernels import features, hmm
from wordkin.core.lazy import lazy
from wordkin.core.words.encoding import Words, twins
from wordkin.core.words.letters import WHOLE
from wordkin.core.work import Work, slices

Place = Annotated[int, Meta(ge=0)]

# A symbol with no known sound speaks against a pair, unless it meets itself.
TWIN_BONUS, OPAQUE_TWIN_BONUS, OPAQUE_LINK = 0.1, 4.0, -2.0
WHOLE_TOKEN = 12.0  # the score of a number or a punctuation mark against itself
LENGTHS = 17  # longer words count as this long, less one
MIN_COUNT = 0.005
_WORDS_AT_ONCE = 2048
_NONE = np.empty(0, np.float32)
_NO_SUMS = np.empty(0)


class Adaptation(Struct, frozen=True):
    """What is known of two languages. A link is two places among their letters, and a count."""

    source: Language
    target: Language
    links: list[tuple[Place, Place, Annotated[float, Meta(ge=0, le=1e12)]]] = []
    edges: Annotated[list[Edge], Meta(max_length=2)] = []

    def __post_init__(self) -> None:
        if any(a >= len(self.source.letters) or b >= len(self.target.letters) for a, b, _ in self.links):
            raise ValueError("a link names a letter that is not there")
        if len(self.edges) == 1:
            raise ValueError("a word has two edges")


class Cells(NamedTuple):
    """Every source segment of some pairs against every target segment."""

    offsets: Ints  # of each pair's cells
    sources: Ints  # each cell's place among the source segments
    targets: Ints


class Side:
    """One language's words, with what the HMM makes of each segment."""

    def __init__(
        self, words: Words, language: Language | None, learned: bool, networks: Networks, work: Work
    ) -> None:
        self.words, self.language = words, language
        self.groups = words.groups({letter.key for letter in language.letters} if language else ())
        sounds = self.groups.members
        self.embedded = embedding.embed(sounds, words.in_spelling)
        self.classes = np.array([embedding.sound_class(sound) for sound in sounds if language], np.int64)
        self._traits = np.zeros((len(sounds), embedding.SIZE + 4), np.float32)
        self._traits[:, : embedding.SIZE] = self.embedded
        if language:
            self._traits[:, -4:] = np.column_stack(
                [language.traits(self.groups.keys), np.tile((1, learned), (len(sounds), 1))]
            )
        whole = [segment.key.startswith(WHOLE) and segment.key != WHOLE for segment in words.alphabet]
        self.whole = np.array(whole)[words.symbols[words.offsets[:-1]]] if any(whole) else None
        self._network, self.placed = networks["places"], self.groups.of_symbol[words.symbols]
        parts = list(work.map(self._outputs, slices(len(words), _WORDS_AT_ONCE)))
        self.outputs = parts[0] if len(parts) == 1 else np.concatenate(parts)

    def _outputs(self, run: slice) -> Floats:
        return self._network(
            features.places(self.placed, self.words.offsets[run.start : run.stop + 1], self._traits)
        )

    def track(self, letters: Ints) -> hmm.Track:
        traits, biases = hmm.settle(self.outputs, sigmoid(self.outputs), self.words.offsets)
        np.exp(traits[hmm.GAP :], out=traits[hmm.GAP :])
        return hmm.Track(self.words.offsets, self.placed.astype(np.uint32), letters, traits, biases)

    @property
    def rarity_and_vowel(self) -> Floats:
        return self._traits[:, [embedding.SIZE, 0]].copy("C")


class Scorer:
    def __init__(
        self, source: Words, target: Words, known: Adaptation | None, networks: Networks, work: Work
    ) -> None:
        self.known, self._networks = known, networks
        learned = bool(known and known.links)
        self.source = Side(source, known.source if known else None, learned, networks, work)
        self.target = Side(target, known.target if known else None, learned, networks, work)
        self.tracks = (
            self.source.track(source.symbols),
            self.target.track(twins(source, target).astype(np.int32)[target.symbols]),
        )
        rows, columns = self.source.embedded, self.target.embedded
        self.twin_bonus = TWIN_BONUS + OPAQUE_TWIN_BONUS * rows[:, embedding.OPAQUE]
        parts = [
            networks["sounds"](features.sound_pairs(rows[run], columns)) for run in slices(len(rows), 256)
        ]
        self.prior = (parts[0] if len(parts) == 1 else np.concatenate(parts)).reshape(len(rows), len(columns))
        self.prior += OPAQUE_LINK * np.maximum(rows[:, embedding.OPAQUE, None], columns[:, embedding.OPAQUE])

    @lazy
    def _link_context(self) -> tuple[tuple[features.Tally, features.Tally], Floats, Floats]:
        assert self.known
        languages, links = (self.known.source, self.known.target), np.array(self.known.links).reshape(-1, 3)
        places = links[:, :2].astype(np.int64).T
        classes = [
            np.array([letter.sound_class for letter in one.letters], np.int64)[at]
            for one, at in zip(languages, places, strict=True)
        ]
        tallies = []
        for shape, cells, rows, columns in (
            (
                [len(one.letters) + 1 for one in languages],
                places,
                languages[0].rows(self.source.groups.keys),
                languages[1].rows(self.target.groups.keys),
            ),
            ([embedding.CLASSES] * 2, classes, self.source.classes, self.target.classes),
        ):
            counts = np.zeros((shape[0] + 1, shape[1] + 1))
            np.add.at(counts, tuple(cells), links[:, 2])
            counts[-1], counts[:, -1] = counts.sum(0), counts.sum(1)
            counts[-1, -1] = links[:, 2].sum()
            tallies.append(features.Tally(counts, rows, columns))
        return (tallies[0], tallies[1]), self.source.rarity_and_vowel, self.target.rarity_and_vowel

    def _adapted(self, described: Floats, prior: Floats) -> Floats:
        described[:, 0] = prior
        return prior + self._networks["links"](described)[:, 0]

    @lazy
    def table(self) -> Floats:
        """The log odds of a link, by source group and target group."""
        if not self.known:
            return self.prior
        return self._adapted(features.links_in_table(*self._link_context), self.prior.ravel()).reshape(
            self.prior.shape
        )

    def left_out(self, cells: Cells, own: Floats) -> Floats:
        """The same for each cell of some pairs, as if their `own` counts had not been seen."""
        rows, columns = self.source.placed[cells.sources], self.target.placed[cells.targets]
        return self._adapted(
            features.links_left_out(*self._link_context, rows, columns, own, cells.offsets),
            self.prior[rows, columns],
        )

    def cells(self, pairs: Pairs) -> Cells:
        x, y = self.source.words, self.target.words
        heights, widths = x.lengths[pairs.sources], y.lengths[pairs.targets]
        row_widths = np.repeat(widths, heights)
        sources = np.repeat(spans(x.offsets[pairs.sources], heights), row_widths)
        return Cells(
            offsets_of(heights * widths),
            sources,
            spans(np.repeat(y.offsets[pairs.targets], heights), row_widths),
        )

    def odds(self, pairs: Pairs, links: Floats = _NONE) -> Floats:
        """The odds of each cell, from the table or from scores of their own."""
        odds = np.empty(
            self.source.words.lengths[pairs.sources] @ self.target.words.lengths[pairs.targets], np.float32
        )
        hmm.fill(*self.tracks, *pairs, self.prior if len(links) else self.table, self.twin_bonus, links, odds)
        return np.exp(odds, out=odds)

    def sums(self, pairs: Pairs, odds: Floats) -> tuple[Floats, Floats, Floats]:
        """The odds of each pair; and for each cell, of the alignments that end in it and that start in it."""
        ending, starting = np.empty((2, len(odds)))
        hmm.sum_alignments(*self.tracks, *pairs, odds, -1, starting)
        return hmm.sum_alignments(*self.tracks, *pairs, odds, 1, ending), ending, starting

    def log_ratios(self, pairs: Pairs, totals: Floats) -> Floats:
        """From the HMM's odds to log-likelihood ratios. The lengths set the slope and the offset."""
        lengths = np.empty((pairs.size, 3), np.float32)
        x, y = self.source.words.lengths[pairs.sources], self.target.words.lengths[pairs.targets]
        lengths[:, 0], lengths[:, 1] = _LOG_LENGTHS[np.minimum(x, y)], _LOG_LENGTHS[np.maximum(x, y)]
        lengths[:, 2] = bool(self.known) + bool(self.known and self.known.links) - 1
        line = self._networks["lengths"](lengths)
        biases = self.tracks[0].biases[pairs.sources] + self.tracks[1].biases[pairs.targets]
        scores: Floats = 2 * sigmoid(line[:, 0]) * (np.log(totals) + biases) + line[:, 1]
        return scores

    def score(self, pairs: Pairs, links: Floats = _NONE) -> Floats:
        totals = hmm.sum_alignments(*self.tracks, *pairs, self.odds(pairs, links), 1, _NO_SUMS)
        scores = self.log_ratios(pairs, totals)
        if self.source.whole is not None or self.target.whole is not None:
            sides = zip((self.source, self.target), self.tracks, pairs, strict=True)
            x, y = (
                np.where(False if one.whole is None else one.whole[at], track.letters[track.offsets[at]], -2)
                for one, track, at in sides
            )
            scores = np.where(np.maximum(x, y) > -2, np.where(x == y, WHOLE_TOKEN, -WHOLE_TOKEN), scores)
        return scores

    def chances(self, pairs: Pairs, cells: Cells) -> Floats:
        """The chance that each cell is a link, if its pair is cognate."""
        totals, ending, starting = self.sums(pairs, odds := self.odds(pairs))
        return ending / np.repeat(totals, np.diff(cells.offsets)) * starting / odds

    def align(self, source: int, target: int) -> list[Link]:
        """The likeliest links, each with its log odds."""
        pairs = Pairs(np.array([source]), np.array([target]))
        totals, ending, starting = self.sums(pairs, odds := self.odds(pairs))
        height, width = self.source.words.lengths.item(source), self.target.words.lengths.item(target)
        scores, links, i, j = np.log(odds).tolist(), [], 0, 0
        for x, y in reversed(hmm.likeliest_links((ending / totals * starting / odds).reshape(height, width))):
            links += [
                *unaligned(range(i, x), range(j, y)),
                Link(range(x, x + 1), range(y, y + 1), scores[x * width + y]),
            ]
            i, j = x + 1, y + 1
        return links + unaligned(range(i, height), range(j, width))

    def adapt(self, cells: Cells, counts: Floats, weights: Floats) -> Adaptation:
        """What these counts of links show. `weights` has each pair's probability."""
        assert self.known
        rows = self.known.source.rows(self.source.groups.keys)[self.source.placed[cells.sources]]
        columns = self.known.target.rows(self.target.groups.keys)[self.target.placed[cells.targets]]
        shape = len(self.known.source.letters) + 1, len(self.known.target.letters) + 1
        table = np.bincount(rows * shape[1] + columns, counts, shape[0] * shape[1]).reshape(shape)
        languages, sizes = [], np.diff(cells.offsets)
        for language, places, other_places, linked in (
            (self.known.source, rows, cells.targets, table.sum(1)),
            (self.known.target, columns, cells.sources, table.sum(0)),
        ):
            # A segment has a cell for each segment of the other word.
            other_lengths = other_places[cells.offsets[1:] - 1] - other_places[cells.offsets[:-1]] + 1
            seen = np.bincount(places, np.repeat(weights / other_lengths, sizes), len(linked))
            surplus = (linked - seen * linked.sum() / max(seen.sum(), 1e-9)) / (seen + 5)
            letters = [
                replace(letter, linked=share)
                for letter, share in zip(language.letters, surplus.round(4).tolist(), strict=False)
            ]
            languages.append(replace(language, letters=letters))
        a, b = np.nonzero(table[:-1, :-1] >= MIN_COUNT)
        return Adaptation(
            languages[0],
            languages[1],
            list(zip(a.tolist(), b.tolist(), table[a, b].round(4).tolist(), strict=True)),
        )


_LOG_LENGTHS = 2 * np.log(np.clip(np.arange(257), 1, LENGTHS - 1)) - 3
