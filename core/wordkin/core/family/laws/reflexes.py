"""What each inherited word has in each column of its set: a sound, a tone, or nothing where one was lost."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from wordkin.core.arrays import Bools, Ints, offsets_of, spans
from wordkin.core.family.aligning.aligned import NO_TOKEN, Alignment
from wordkin.core.family.tokens import GAP, sound_of
from wordkin.core.kernels.patterns import LOST, UNKNOWN
from wordkin.core.words.letters import undotted
from wordkin.core.work import Work

AFFIX_COLUMNS = 3  # so many gaps at the edge of a word are a morpheme that it lacks, and no lost sounds
_CELL_BYTES = 200  # of memory, for a word in a column


@dataclass(frozen=True, eq=False)
class Reflexes:
    """An entry is a word in a site, which is a column with words of several languages. They go by site."""

    alignment: Alignment
    sites: Ints  # numbered from 0
    rows: Ints
    columns: Ints
    tokens: Ints  # the entry's place among all tokens, or NO_TOKEN
    letters: Ints  # or LOST
    languages: Ints
    repeated: Bools  # whether an earlier word of that language has the same letter there
    labels: dict[tuple[int, int], str]  # by language and letter

    def label(self, language: int, letter: int) -> str:
        return GAP if letter == LOST else "" if letter == UNKNOWN else self.labels[language, letter]


def reflexes_of(alignment: Alignment, work: Work) -> Reflexes:
    sets, tokens = alignment.sets, alignment.sets.tokens
    teachers = np.flatnonzero(sets.teaching)
    widths = alignment.widths[sets.groups[teachers]]
    work.reserve("the columns", _CELL_BYTES * widths.sum())
    starts, places = offsets_of(widths), tokens.places(teachers)
    rows, columns = np.repeat(teachers, widths), spans(np.zeros_like(widths), widths)
    found = np.full(len(rows), NO_TOKEN)
    found[np.repeat(starts[:-1], tokens.lengths[teachers]) + alignment.columns[places]] = places
    sites = offsets_of(alignment.widths)[sets.groups[rows]] + columns
    work.check()

    before = alignment.columns[tokens.offsets[rows]]
    after = np.repeat(widths, widths) - 1 - alignment.columns[tokens.offsets[rows + 1] - 1]
    in_affix = (columns < before) & (before >= AFFIX_COLUMNS)
    in_affix |= (np.repeat(widths, widths) - columns <= after) & (after >= AFFIX_COLUMNS)
    heard = (found != NO_TOKEN) & (tokens.with_role("sound") | tokens.with_role("tone"))[found]
    kept = np.flatnonzero(heard | ((found == NO_TOKEN) & ~in_affix & (np.bincount(sites, heard)[sites] > 0)))
    work.check()

    letters, languages = np.where(heard, tokens.letters[found], LOST), sets.languages[rows]
    speakers = sites * len(sets.names) + languages
    keys = speakers * (len(tokens.keys) + 1) + letters - LOST
    kept = kept[keys[kept].argsort(kind="stable")]
    work.check()
    counts = np.bincount(sites[kept], _is_first(speakers[kept]))
    kept = kept[counts[sites[kept]] > 1]
    return Reflexes(
        alignment,
        _is_first(sites[kept]).cumsum() - 1,
        rows[kept],
        columns[kept],
        found[kept],
        letters[kept],
        languages[kept],
        ~_is_first(keys[kept]),
        _labels(alignment, work),
    )


def _is_first(ordered: Ints) -> Bools:
    return np.diff(ordered, prepend=-1).astype(bool)


def _labels(alignment: Alignment, work: Work) -> dict[tuple[int, int], str]:
    """How each language most often writes each letter."""
    sets, tokens = alignment.sets, alignment.sets.tokens
    found = sets.languages[tokens.owners] * len(tokens.alphabet) + tokens.symbols
    uses: Counter[tuple[int, int, str]] = Counter()
    for one, first, count in work.each(
        zip(*(part.tolist() for part in np.unique(found, return_index=True, return_counts=True)), strict=True)
    ):
        language, symbol = divmod(one, len(tokens.alphabet))
        token = tokens.alphabet[symbol]
        label = sound_of(token.label)
        uses[language, int(tokens.letters[first]), undotted(label.lower()) if token.spelled else label] += (
            count
        )
    rarest_first = sorted(uses, key=lambda use: (uses[use], use[2]))
    return {(language, letter): label for language, letter, label in work.each(rarest_first)}
