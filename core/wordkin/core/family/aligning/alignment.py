"""Multiple alignment of cognate sets, by the correspondences that the sets themselves show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Floats, Ints, numbered, offsets_of, spans
from wordkin.core.errors import quoted
from wordkin.core.family.aligning import kinship, links
from wordkin.core.family.aligning.aligned import FREE, Alignment, Sets
from wordkin.core.family.aligning.kept import check_rows, keep, with_warning
from wordkin.core.family.aligning.kinship import Columns, Kinship
from wordkin.core.family.lists import SetList, read_family
from wordkin.core.kernels import columns as kernels
from wordkin.core.methods.family.company import Company
from wordkin.core.recipe import Info, Recipe
from wordkin.core.work import Work, slices_by_cost

ROUNDS = 2  # of learning from the last alignment
MANY_TOKENS = 200_000  # from here on one round has enough to learn from
# A larger set is aligned so many tokens at a time, each time with a sample of its words that are done.
TOKENS_AT_ONCE, SAMPLE_TOKENS = 512, 256
_TOKEN_BYTES, _JOB_BYTES = 150, 12 << 20  # of memory


@dataclass(frozen=True, eq=False)
class _Aligner:
    sets: Sets
    track: kernels.Track
    tables: kernels.Tables
    kept: Ints  # for each token, its column by the caller, or FREE
    spellings: Ints  # for each word, a number that follows from its set and its tokens, and sorts by them

    @classmethod
    def of(cls, sets: Sets, kept: Ints | None, work: Work) -> "_Aligner":
        tokens = sets.tokens
        largest = max((int(tokens.lengths[rows].sum()) for rows in sets.batches), default=0)
        work.reserve("the alignments", _TOKEN_BYTES * len(tokens.symbols))
        work.reserve("the sets at hand", work.threads * (_JOB_BYTES + kinship.VECTOR_BYTES * largest))
        kept = np.full(len(tokens.symbols), FREE) if kept is None else kept
        # The caller's alignments come first, and of the other words the longest.
        sounds = numbered(token[:4] for token in tokens.alphabet)[tokens.symbols]
        content = np.column_stack([sounds, kept]).astype(">i4")
        words = [
            (group, bool(kept[start] == FREE), start - end, content[start:end].tobytes())
            for group, (start, end) in work.each(
                zip(sets.groups.tolist(), pairwise(tokens.offsets.tolist()), strict=True)
            )
        ]
        ranks = {word: rank for rank, word in enumerate(sorted(set(words)))}
        spellings = np.array([ranks[word] for word in work.each(words)])
        return cls(sets, *links.bind(tokens, links.shipped(), work), kept, spellings)

    def align(self, company: Company, counted: Columns | None, work: Work) -> Ints:
        """The column of each token. Sets from which the company was `counted` do not vouch for themselves."""
        tokens, kin = self.sets.tokens, Kinship.bind(company, self.sets, work)
        columns = np.where(self.kept == FREE, spans(np.zeros_like(tokens.lengths), tokens.lengths), self.kept)
        batches = self.sets.batches

        def align_batch(rows: Ints) -> Ints:
            return self._batch(rows, kin.vectors(rows, counted), columns[tokens.places(rows)], work)

        for rows, found in zip(batches, work.map(align_batch, batches, "aligning"), strict=True):
            columns[tokens.places(rows)] = found
        return columns

    def _batch(self, rows: Ints, vectors: Floats, columns: Ints, work: Work) -> Ints:
        """Equal words of a set are aligned as one, with the mean of their company."""
        tokens = self.sets.tokens
        _, firsts, words, repeats = np.unique(
            self.spellings[rows], return_index=True, return_inverse=True, return_counts=True
        )
        distinct = rows[firsts]
        lengths, places = tokens.lengths[distinct], tokens.places(distinct)
        offsets = offsets_of(lengths)
        copies = spans(offsets[words], lengths[words])  # for each token, its place among the distinct words
        company = kinship.sums(copies, len(places), vectors)
        company /= np.repeat(repeats, lengths)[:, None]
        track, found = self.track.take(places, offsets, company), np.empty(len(places), np.int64)
        found[copies] = columns
        is_kept, groups = self.kept[tokens.offsets[distinct]] != FREE, self.sets.groups[distinct]
        for first, end in pairwise([0, *(np.flatnonzero(np.diff(groups)) + 1).tolist(), len(groups)]):
            for done, new in _steps(lengths, first, first + int(is_kept[first:end].sum()), end):
                work.check()
                _add(track, self.tables, found, done, new)
        return found[copies]


def _add(track: kernels.Track, tables: kernels.Tables, columns: Ints, done: Ints, new: Ints) -> None:
    """Align some `new` words with each other, and with `done`, a sample of the words before them."""
    words = np.concatenate([done, new])
    lengths = track.offsets[words + 1] - track.offsets[words]
    places, offsets = spans(track.offsets[words], lengths), offsets_of(lengths)
    chances = kernels.link_chances(track.take(places, offsets, track.company[places]), tables, len(done))
    owners = np.repeat(np.arange(len(words)), lengths)
    blocks = np.maximum(owners - max(len(done) - 1, 0), 0)  # those that are done stay together
    found, settled = columns[places], offsets[len(done)]
    if not settled:
        kernels.join(chances, owners, blocks, found)
        columns[places] = found
        return
    found[:settled] = np.unique(found[:settled], return_inverse=True)[1]
    kernels.join(chances, owners, blocks, found)
    # The sample may lack some columns. A new column goes right after the old one that it follows there.
    old = np.full(found.max() + 1, FREE)
    old[found[:settled]] = columns[places[:settled]]
    is_new, follows = old == FREE, np.maximum.accumulate(old)
    earlier = slice(track.offsets[done[0]], track.offsets[new[0]])
    columns[earlier] += np.searchsorted(follows[is_new], columns[earlier])
    columns[places[settled:]] = (follows + is_new.cumsum())[found[settled:]]


def _steps(lengths: Ints, first: int, free: int, end: int) -> Iterator[tuple[Ints, Ints]]:
    """A set's words from `free` on, in runs; each after a sample of the words before it."""
    if free == end or end - first == 1:
        return
    for run in slices_by_cost(lengths[free:end], TOKENS_AT_ONCE):
        done = np.arange(first, free + run.start)
        if len(done):
            done = done[:: -(-int(lengths[done].sum()) // SAMPLE_TOKENS)]
            done = done[lengths[done].cumsum() <= 2 * SAMPLE_TOKENS]
        yield done, np.arange(free + run.start, free + run.stop)


def learn(
    sets: Sets, work: Work, kept: Ints | None = None, rounds: int = ROUNDS
) -> tuple[Company, Alignment]:
    """Align sets by their own correspondences, and give those as plain data.

    `kept` has for each token the column that the caller gave it, or FREE; a word is all one or the other.
    """
    aligner, classes = _Aligner.of(sets, kept, work), kinship.classes_of(sets)
    columns = Columns(aligner.align(Company(), None, work), classes)
    for _ in range(rounds if len(sets.tokens.symbols) < MANY_TOKENS else min(rounds, 1)):
        columns = Columns(aligner.align(kinship.count(sets, columns, work), columns, work), classes)
    return kinship.count(sets, columns, work), Alignment(sets, columns.of_token)


def align(company: Company, sets: Sets, work: Work, kept: Ints | None = None) -> Alignment:
    """Align each set by what was learned before, and by nothing in the other sets."""
    return Alignment(sets, _Aligner.of(sets, kept, work).align(company, None, work))


class AlignedSets(NamedTuple):
    alignment: Alignment
    company: Company
    info: Info


def align_sets(recipe: Recipe, data: SetList, alignments: Sequence[str], work: Work) -> AlignedSets:
    """`alignments` is empty, or has for each word its own to keep, or a blank."""
    family = read_family(recipe, data, work)
    check_rows(alignments, len(family), work)
    sets, info = Sets.of(family, work), family.info
    if not (model := recipe.model.family):
        return align_given(sets, alignments, info, work)
    if strangers := sorted(set(family.names) - set(model.languages)):
        info = info.warning(
            f"the model lacks {len(strangers):,} of the languages, such as {quoted(strangers[0])}, "
            "so their words are aligned by their sounds alone"
        )
    kept = keep(sets, alignments, work)
    alignment = align(model.company, sets, work, kept.columns)
    return AlignedSets(alignment, model.company, with_warning(info, kept.stale))


def align_given(sets: Sets, alignments: Sequence[str], info: Info, work: Work) -> AlignedSets:
    kept = keep(sets, alignments, work)
    company, alignment = learn(sets, work, kept.columns)
    return AlignedSets(alignment, company, with_warning(info, kept.stale))
