"""Words cut at the caller's `+`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from wordkin.core.arrays import Bools, Ints, offsets_of
from wordkin.core.errors import InvalidInput, check_limit
from wordkin.core.family.aligning.aligned import Alignment
from wordkin.core.family.lists import Family, check_groups
from wordkin.core.family.tokens import GAP, MORPHEME_BOUNDARY, Tokens
from wordkin.core.work import Work
from wordkin.v1 import limits


@dataclass(frozen=True, eq=False)
class Morphemes:
    """The morphemes of all words, in order. Two boundaries with nothing between them are one."""

    tokens: Tokens
    owners: Ints  # the word of each
    sounding: Bools  # one that is only a tone is compared with nothing
    family: Family  # a row for each that is sounding

    @classmethod
    def of(cls, family: Family, tokens: Tokens, work: Work) -> "Morphemes":
        is_cut = np.array([token.label == MORPHEME_BOUNDARY for token in tokens.alphabet])[tokens.symbols]
        if len(bare := np.flatnonzero(np.logical_and.reduceat(is_cut, tokens.offsets[:-1]))):
            raise InvalidInput("words", f"has no morpheme, only {MORPHEME_BOUNDARY}", bare.tolist())
        starts = np.roll(is_cut, 1)
        starts[tokens.offsets[:-1]] = True
        firsts = np.flatnonzero(starts[~is_cut])
        check_limit("words", len(firsts), limits.WORDS, "morphemes")
        symbols, owners = tokens.symbols[~is_cut], tokens.owners[~is_cut][firsts]
        sizes = np.array([token.sounds for token in tokens.alphabet])[tokens.symbols]
        sounds = np.add.reduceat(sizes[~is_cut], firsts)
        encoded = family.words.symbols[np.repeat(~is_cut, sizes)]  # in `symbols`, a boundary is one of them
        rows = owners[sounds > 0]
        check_groups("meanings", family.groups[rows], "morphemes", "meaning")
        forms = [family.words.forms[row] for row in work.each(rows.tolist())]
        return cls(
            replace(tokens, symbols=symbols, offsets=np.append(firsts, len(symbols))),
            owners,
            sounds > 0,
            replace(
                family,
                words=replace(
                    family.words, symbols=encoded, offsets=offsets_of(sounds[sounds > 0]), forms=forms
                ),
                languages=family.languages[rows],
                groups=family.groups[rows],
                loans=family.loans[rows],
            ),
        )

    @property
    def counts(self) -> Ints:
        """The number of morphemes in each word."""
        return np.bincount(self.owners)

    def split(self, alignments: Sequence[str], work: Work) -> list[str]:
        """The words' alignments, as those of their morphemes. One with other boundaries fits none of them."""
        parts: list[str] = []
        for row, count in work.each(zip(alignments, self.counts.tolist(), strict=False), 64):
            runs = groupby(row.split(), MORPHEME_BOUNDARY.__eq__)
            own = [" ".join(cells) for is_cut, cells in runs if not is_cut]
            parts += own if len(own) == count else [GAP if own else ""] * count
        return parts

    def rows(self, alignment: Alignment, work: Work) -> Iterator[list[str]]:
        """For each word, its morphemes' alignments with `+` between them, as EDICTOR and LingRex have it."""
        aligned = alignment.rows(work)
        return (
            [cell for _ in range(count) for cell in (MORPHEME_BOUNDARY, *next(aligned))][1:]
            for count in self.counts.tolist()
        )
