"""Words packed into integer arrays."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple
from zlib import crc32

import numpy as np

from wordkin.core.arrays import Bools, Floats, Ints, numbered, offsets_of, spans
from wordkin.core.errors import InvalidInput, LimitExceeded, check_limit, quoted
from wordkin.core.lazy import lazy
from wordkin.core.words.anatomy import Anatomy, dissect
from wordkin.core.words.letters import Segment, undotted, without_points
from wordkin.core.words.notations import SPELLED, WORD_END, Reader, first_with_synonyms
from wordkin.core.words.sounds import Sound
from wordkin.core.work import STRIDE, UNLIMITED, Work, slices_by_cost
from wordkin.v1 import limits

# Up to this many symbols, each has its own row in a table of scores.
OWN_ROWS = 256
# The powers of a large odd number, which wrap around.
_PLACE_FACTORS = np.full(limits.WORD_SEGMENTS, 0x9E3779B97F4A7C15, np.uint64).cumprod()
BATCH_CHARACTERS = 1 << 15  # patterns and normalisation hold the GIL, for some milliseconds on so many
PROFILE_BATCH = 1 << 12  # at each character, a profile may have graphemes of 64 lengths to try
# Bytes of memory: for each segment and each word; and for a distinct piece, a symbol and their characters.
_SEGMENT_BYTES, _WORD_BYTES, _PIECE_BYTES, _SYMBOL_BYTES, _CHARACTER_BYTES = 8, 60, 200, 700, 12


class Groups(NamedTuple):
    """The rows of a table of scores. Rare symbols that sound alike share one, so tables stay small."""

    of_symbol: Ints
    keys: list[str | None]  # None for a shared row
    members: Sequence[Sound] = ()

    @property
    def sounds(self) -> Floats:
        """A column for each feature."""
        return np.array(self.members, np.float64).reshape(-1, len(Sound._fields))

    def feature(self, name: str) -> Floats:
        return self.sounds[:, Sound._fields.index(name)]


@dataclass(frozen=True, eq=False)
class Words:
    """Word `w` is `symbols[offsets[w]:offsets[w + 1]]`, and a symbol is an index into `alphabet`."""

    symbols: Ints
    offsets: Ints
    alphabet: list[Segment]
    forms: Sequence[str]
    reader: Reader
    several: str | None = None  # the first text that looks like more than one word

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @lazy
    def lengths(self) -> Ints:
        return self.offsets[1:] - self.offsets[:-1]

    @lazy
    def counts(self) -> Ints:
        return np.bincount(self.symbols, minlength=len(self.alphabet))

    @lazy
    def in_spelling(self) -> bool:
        """Whether the words are in ordinary spelling, by their notation or each by its own mark."""
        return self.reader.notation == "spelling" or all(form.startswith(SPELLED) for form in self.forms)

    def oddities(self) -> list[str]:
        """A warning if some text was read as one word, and looks like several."""
        if self.reader.notation == "symbols" or not self.several:
            return []
        return [f"{quoted(self.several)} looks like two words, but was read as one; give each on its own"]

    @lazy
    def digests(self) -> Ints:
        """A number for each word that looks random, and depends on its segments alone."""
        letters = np.array([crc32(segment.key.encode()) for segment in self.alphabet], np.uint64)
        places = np.arange(len(self.symbols)) - np.repeat(self.offsets[:-1], self.lengths)
        sums = np.append(np.uint64(0), (letters[self.symbols] * _PLACE_FACTORS[places]).cumsum())
        return np.diff(sums[self.offsets])

    def memory(self, own_forms: bool) -> int:
        """Its bytes. The forms count unless something else holds them."""
        arrays = self.symbols.nbytes + 2 * self.offsets.nbytes  # the lengths too
        forms = _WORD_BYTES * len(self) + _SEGMENT_BYTES * len(self.symbols) if own_forms else 0
        return arrays + forms + _SYMBOL_BYTES * len(self.alphabet)

    def inner(self) -> Bools:
        """For each segment, whether another follows it in its word."""
        inner = np.ones(len(self.symbols), bool)
        inner[self.offsets[1:] - 1] = False
        return inner

    def word(self, index: int) -> Ints:
        return self.symbols[self.offsets[index] : self.offsets[index + 1]]

    def anatomy(self, index: int) -> Anatomy:
        """A word's segments in the caller's own letters, with their places, tones and boundaries."""
        return dissect(self.forms[index], self.reader)

    def label(self, symbol: int) -> str:
        """How a symbol appears in a table of correspondences."""
        shown, key = self.alphabet[symbol].shown, self.alphabet[symbol].key
        shown = undotted(shown.lower()) if self.reader.notation == "spelling" else shown
        return self.reader.label(key, shown, key)

    def take(self, indices: Ints) -> "Words":
        symbols, offsets = take(self.symbols, self.offsets, indices)
        return replace(
            self, symbols=symbols, offsets=offsets, forms=[self.forms[i] for i in indices.tolist()]
        )

    @lazy
    def first(self) -> "Words":
        return self.take(np.zeros(1, np.int64))

    def compact(self) -> "Words":
        """The same words, over only the symbols that they use."""
        used = np.flatnonzero(self.counts)
        places = np.zeros(len(self.alphabet), np.int32)
        places[used] = np.arange(len(used))
        return replace(
            self, symbols=places[self.symbols], alphabet=[self.alphabet[at] for at in used.tolist()]
        )

    def unpointed(self) -> "Words":
        """The same words, in which a Hebrew or Arabic letter is one symbol whatever its points."""
        bare = [segment._replace(key=without_points(segment.key)) for segment in self.alphabet]
        if bare == self.alphabet:
            return self
        numbers = numbered(segment.identity for segment in bare).astype(np.int32)
        alphabet = list({segment.identity: segment for segment in bare}.values())
        return replace(self, symbols=numbers[self.symbols], alphabet=alphabet)

    def alphabetised(self) -> "Words":
        """The same words, with their symbols numbered in an order that does not depend on the words'."""
        order = sorted(range(len(self.alphabet)), key=lambda symbol: self.alphabet[symbol].identity)
        numbers = np.argsort(order).astype(np.int32)
        return replace(self, symbols=numbers[self.symbols], alphabet=[self.alphabet[at] for at in order])

    def unknown(self, uses: Ints | None = None) -> Counter[str]:
        """How often each unknown symbol occurs, in the words or in `uses`, which has each at least once."""
        unknown = [symbol for symbol, segment in enumerate(self.alphabet) if segment.unknown]
        if not unknown:
            return Counter()
        counts = self.counts
        if uses is not None and len(self) < len(uses):
            weights = np.repeat(np.bincount(uses, minlength=len(self)), self.lengths)
            counts = np.bincount(self.symbols, weights, len(self.alphabet)).astype(np.int64)
        found: Counter[str] = Counter()
        for symbol in unknown:  # a symbol alone and inside a word is shown alike
            found[self.alphabet[symbol].shown] += int(counts[symbol])
        return found

    @lazy
    def frequent(self) -> set[str]:
        """The keys of the symbols that are worth learning about."""
        order = np.argsort(-self.counts, kind="stable")[:OWN_ROWS]
        return {self.alphabet[symbol].key for symbol in order.tolist()}

    @lazy
    def rows(self) -> int:
        """At most how many rows a table of scores has for these words."""
        if len(self.alphabet) <= OWN_ROWS:
            return len(self.alphabet)
        sounds = len({segment.sound for segment in self.alphabet})
        return min(len(self.alphabet), OWN_ROWS + sounds, limits.SOUNDS)

    def groups(self, apart: Collection[str] = ()) -> Groups:
        """Rows for a table of scores, in which the symbols with the keys `apart` share with no other."""
        small = len(self.alphabet) <= OWN_ROWS
        rows: dict[tuple[str | None, Sound], int] = {}
        of_symbol = [
            rows.setdefault(
                (segment.key if small or segment.key in apart else None, segment.sound), len(rows)
            )
            for segment in self.alphabet
        ]
        check_limit("words", len(rows), limits.SOUNDS, "distinct sounds")
        return Groups(np.array(of_symbol, np.int64), [key for key, _ in rows], [sound for _, sound in rows])


def take(symbols: Ints, offsets: Ints, indices: Ints) -> tuple[Ints, Ints]:
    """Some runs of a packed array, packed again."""
    lengths = offsets[indices + 1] - offsets[indices]
    return symbols[spans(offsets[indices], lengths)], offsets_of(lengths)


def joined(parts: Sequence[Words], work: Work) -> Words:
    """Lists one after another, over one alphabet. The reader is that of the first."""
    numbers: dict[tuple[str, Sound], int] = {}
    alphabet: list[Segment] = []
    symbols = []
    for part in work.each(parts, 1):
        for segment in part.alphabet:
            if numbers.setdefault(segment.identity, len(numbers)) == len(alphabet):
                alphabet.append(segment)
        check_limit("words", len(alphabet), limits.SYMBOLS, "distinct symbols")
        symbols.append(np.array([numbers[one.identity] for one in part.alphabet], np.int32)[part.symbols])
    return Words(
        np.concatenate(symbols),
        offsets_of(np.concatenate([part.lengths for part in parts])),
        alphabet,
        [form for part in parts for form in part.forms],
        parts[0].reader,
        next((part.several for part in parts if part.several), None),
    )


def twins(source: Words, target: Words) -> Ints:
    """For each target symbol, the source symbol that is the same letter, or -1."""
    symbols = {segment.identity: symbol for symbol, segment in enumerate(source.alphabet)}
    return np.array([symbols.get(segment.identity, -1) for segment in target.alphabet], np.int64)


class _Codes(dict[int | str, str]):
    """From a piece of text to its symbols, each written as the character with that number plus one."""

    def __init__(self, reader: Reader, work: Work) -> None:
        self[ord(WORD_END)] = "\0"
        self.reader, self._work, self.characters = reader, work, 0
        self.alphabet: list[Segment] = []
        self._numbers: dict[tuple[str, Sound], str] = {}

    def __missing__(self, piece: int | str) -> str:
        self._work.check()
        code, text = "", chr(piece) if isinstance(piece, int) else piece
        self.characters += len(text)
        for segment in self.reader.read(text):
            if (number := self._numbers.get(segment.identity)) is None:
                self.alphabet.append(segment)
                check_limit("words", len(self.alphabet), limits.SYMBOLS, "distinct symbols")
                number = self._numbers[segment.identity] = chr(len(self.alphabet))
            code += number
        self[piece] = code
        return code

    @property
    def memory(self) -> int:
        return (
            _PIECE_BYTES * len(self) + _SYMBOL_BYTES * len(self.alphabet) + _CHARACTER_BYTES * self.characters
        )

    def packed(self, forms: Sequence[str]) -> tuple[Ints, Ints]:
        """Symbols and offsets. Python sees each distinct piece once, and never each character."""
        parts = self.reader.split(WORD_END.join(["", *forms, ""]))
        parts[1::2] = map(self.__getitem__, parts[1::2])
        parts[::2] = [run.translate(self) for run in parts[::2]]
        return unpack("".join(parts))


def pack(
    forms: Sequence[str],
    reader: Reader,
    field: str = "words",
    work: Work = UNLIMITED,
    longest: float = math.inf,
) -> Words:
    """Encode words a batch at a time, and stop at the first batch with one that is longer than `longest`."""
    codes, batch = _Codes(reader, work), PROFILE_BATCH if reader.has_profile else BATCH_CHARACTERS
    if len(forms) <= STRIDE and sum(map(len, forms)) <= batch:
        symbols, offsets = codes.packed(forms)
        if len(symbols) > longest:
            _check_lengths(field, np.diff(offsets), longest)
        return Words(symbols, offsets, codes.alphabet, forms, reader, first_with_synonyms(forms))

    characters = np.fromiter(map(len, work.each(forms)), np.int64, len(forms))
    most_segments = limits.SPARE_SEGMENTS + limits.SEGMENTS_PER_CHARACTER * int(characters.sum())
    batches, lengths, segments, several = [], np.empty_like(characters), 0, None
    for run in slices_by_cost(characters + 1, batch):
        symbols, offsets = codes.packed(forms[run])
        batches.append(symbols)
        several = several or first_with_synonyms(forms[run])
        lengths[run], segments = np.diff(offsets), segments + len(symbols)
        _check_lengths(field, lengths[run], longest, run.start)
        check_limit(field, segments, most_segments, "segments from this much text")
        work.reserve(
            f"reading the {field}", _SEGMENT_BYTES * segments + _WORD_BYTES * len(forms) + codes.memory
        )
    return Words(np.concatenate(batches), offsets_of(lengths), codes.alphabet, forms, reader, several)


def _check_lengths(field: str, lengths: Ints, longest: float, first: int = 0) -> None:
    if len(long := np.flatnonzero(lengths > longest)):
        raise LimitExceeded(field, f"is over the limit of {longest} segments", (first + long).tolist())


def unpack(text: str) -> tuple[Ints, Ints]:
    """Symbols and offsets, from their codes with a zero before and after each word."""
    numbers = np.array([text]).view(np.int32)
    ends = (numbers == 0).nonzero()[0]
    return numbers[numbers > 0] - 1, ends - np.arange(len(ends))


def encode(forms: Sequence[str], reader: Reader, field: str, work: Work = UNLIMITED) -> Words:
    """Encode words, and refuse those that are empty or too long."""
    if max(map(len, work.each(forms)), default=0) > limits.WORD_CHARACTERS:
        long = [index for index, form in enumerate(work.each(forms)) if len(form) > limits.WORD_CHARACTERS]
        raise LimitExceeded(field, f"is over the limit of {limits.WORD_CHARACTERS:,} characters", long)
    words = pack(forms, reader, field, work, limits.WORD_SEGMENTS)
    if not words.lengths.all():
        reason = f"is empty, or has no sound in the notation {reader.notation}"
        raise InvalidInput(field, reason, np.flatnonzero(words.lengths == 0).tolist())
    return words


def encode_distinct(forms: Sequence[str], reader: Reader, field: str, work: Work) -> tuple[Words, Ints]:
    """Encode each distinct word once. Also gives the index of each form among them."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    indices = np.fromiter(map(numbers.__getitem__, work.each(forms)), np.int64, len(forms))
    try:
        return encode(list(numbers), reader, field, work), indices
    except InvalidInput as error:
        if error.violations[0].index is None:
            raise
        bad = np.isin(indices, np.array(error.indices))
        raise type(error)(field, error.violations[0].reason, np.flatnonzero(bad).tolist()) from None
