"""What a model needs to predict words, as plain data. Arrays are kept as little-endian bytes."""

from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from wordkin.core.arrays import Floats, Ints
from wordkin.core.errors import InvalidInput, check_limit
from wordkin.core.kernels.situations import BUCKETS, FIRST_TOKEN, GAP, WIDEST_REACH
from wordkin.core.kernels.transducer import FIXED_ROWS, MOST_CHILDREN, NO_NODE
from wordkin.core.kernels.vector import LANES, WIDE
from wordkin.core.methods.family.company import Company
from wordkin.core.methods.settings import Reading
from wordkin.v1 import limits

MOST_MEMBERS, DEEPEST = 8, 12
NO_TOKEN = -1
_LARGEST_WEIGHT = 1e3
_COUNT_RANGE = 1 << 32  # of a reason in a reply
_Share = Annotated[float, Meta(ge=0, le=1)]
_Small = Annotated[float, Meta(ge=-100, le=100)]


class Calibration(Struct, frozen=True):
    """The weights that turn the evidence on a case's candidates into probabilities."""

    forward: _Small  # of a candidate's log-probability
    forward_per_word: _Small  # more of it, by the logarithm of the number of given words
    backward: _Small  # of that of the given words, if the candidate were right
    rest: _Small  # of the log-probability that is left for all other words
    rest_per_word: _Small
    rest_bias: _Small
    rest_per_slot: _Small


class Language(Struct, frozen=True):
    name: str
    reading: Reading
    segmented: bool  # whether most of its words came as segments
    capitals: _Share | None  # of its words that start with one; None if they are not in spelling
    calibration: Calibration


class Weights(Struct, frozen=True):
    """Runs of 64 signed bytes, each with a scale."""

    values: bytes
    scales: bytes

    @classmethod
    def of(cls, weights: Floats) -> "Weights":
        runs = weights.reshape(-1, LANES)
        scales = np.minimum(np.abs(runs).max(1, keepdims=True), _LARGEST_WEIGHT) / 127
        values = np.rint(runs / np.maximum(scales, 1e-12)).clip(-127, 127)
        return cls(values.astype(np.int8).tobytes(), scales.astype("<f4").tobytes())

    def unpack(self, into: Floats) -> None:
        values = np.frombuffer(self.values, np.int8).reshape(-1, LANES)
        np.multiply(values, np.frombuffer(self.scales, "<f4")[:, None], out=into.reshape(-1, LANES))

    def is_sound(self) -> bool:
        if len(self.values) % LANES or len(self.values) // LANES * 4 != len(self.scales):
            return False
        return bool((np.abs(np.frombuffer(self.scales, "<f4")) <= _LARGEST_WEIGHT).all())


class Columns(Struct, frozen=True):
    """The distinct columns of the aligned sets, sorted. Each lists languages and their tokens."""

    sizes: bytes
    counts: bytes
    languages: bytes
    tokens: bytes


class Predictor(Struct, frozen=True, dict=True):
    version: Literal[1]
    languages: list[Language]
    tokens: list[str]  # from `FIRST_TOKEN` on
    traits: bytes  # four for each token
    nodes: bytes  # for each node: its parent, its token, its own row and its shared one
    buckets: bytes  # those of the features with a row; theirs are the last rows
    members: Annotated[int, Meta(ge=1, le=MOST_MEMBERS)]
    reach: Annotated[int, Meta(ge=1, le=WIDEST_REACH)]
    phrases: bool
    rows: Weights
    direct: Weights
    closeness: bytes  # for each wanted and given language, a byte that grows with what the second tells
    company: Company
    columns: Columns

    @property
    def row_count(self) -> int:
        return len(self.rows.values) // (self.members * WIDE)

    def check(self) -> None:
        """Refuse whatever would send a kernel out of its arrays, or into a long loop."""
        names, tokens = {language.name for language in self.languages}, FIRST_TOKEN + len(self.tokens)
        check_limit("predictor", len(self.languages), limits.LANGUAGES, "languages")
        check_symbols("predictor", len(self.tokens), len(names))
        _require(2 <= len(names) == len(self.languages), "languages")
        for language in self.languages:
            language.reading.over(Reading())
        _require(all(0 < len(token) <= limits.WORD_CHARACTERS for token in self.tokens), "symbols")
        _require(len(self.traits) == 16 * tokens > 16 * FIRST_TOKEN, "traits")
        _require(len(self.closeness) == len(names) ** 2, "languages")
        self.company.check()
        self._check_weights()
        self._check_nodes(tokens)
        sizes, counts = _read(self.columns.sizes, "columns"), _read(self.columns.counts, "columns")
        languages, cells = _read(self.columns.languages, "columns"), _read(self.columns.tokens, "columns")
        _require(len(sizes) == len(counts) and sizes.sum() == len(languages) == len(cells), "columns")
        _require(_within(languages, 0, len(names)) and _within(cells, 0, tokens), "columns")
        _require(bool((sizes > 0).all() and (counts > 0).all()), "columns")
        _require(sizes @ counts.astype(float) < _COUNT_RANGE, "columns")

    def _check_weights(self) -> None:
        _require(self.rows.is_sound() and self.direct.is_sound(), "weights")
        _require(self.row_count * self.members * WIDE == len(self.rows.values), "weights")
        hashed, left = divmod(len(self.direct.values), self.members)
        hashed -= MOST_CHILDREN
        _require(not left and hashed >= LANES and hashed.bit_count() == 1, "weights")
        buckets = _read(self.buckets, "features")
        _require(FIXED_ROWS + len(buckets) <= self.row_count <= 1 << 16, "features")
        _require(_within(buckets, 0, BUCKETS), "features")

    def _check_nodes(self, token_count: int) -> None:
        roots = len(self.languages)
        _require(len(self.nodes) % 16 == 0 and len(self.nodes) > 16 * roots, "choices")
        nodes = numbers(self.nodes).reshape(-1, 4)
        parents, tokens = nodes[:, 0], nodes[:, 1]
        _require(
            _within(nodes[:, 2:], 0, self.row_count) and _within(tokens, NO_TOKEN, token_count), "choices"
        )
        # In breadth-first order, so that children are neighbours and no node is its own ancestor.
        _require(bool((parents[:roots] == NO_NODE).all() and (np.diff(parents) >= 0).all()), "choices")
        _require(parents[roots] >= 0 and bool((parents < np.arange(len(nodes))).all()), "choices")
        children = np.bincount(parents[roots:], minlength=len(nodes))
        ends = (children == 0) & (tokens != GAP)  # "move on" and "stay"
        _require(children.max() <= MOST_CHILDREN and children[:roots].all(), "choices")
        _require(bool((tokens[:roots] == NO_TOKEN).all() and (tokens[ends] == NO_TOKEN).all()), "choices")
        _require(bool((ends[roots:] == (tokens[parents[roots:]] >= FIRST_TOKEN)).all()), "choices")
        _require(bool((children[tokens >= FIRST_TOKEN] == 2).all()), "choices")
        _require(not children[(tokens != NO_TOKEN) & (tokens < FIRST_TOKEN)].any(), "choices")
        above = parents
        for _ in range(DEEPEST):
            above = parents[above[above != NO_NODE]]
        _require(not len(above), "choices")


def check_symbols(field: str, symbols: int, languages: int) -> None:
    check_limit(field, symbols, limits.PREDICTOR_SYMBOLS, "distinct symbols to predict")
    check_limit(field, symbols * languages, limits.LANGUAGE_SYMBOLS, "languages times symbols")


def packed(array: Ints) -> bytes:
    return array.astype("<i4").tobytes()


def numbers(content: bytes) -> Ints:
    return np.frombuffer(content, "<i4").astype(np.int32)


def _read(content: bytes, part: str) -> Ints:
    _require(len(content) % 4 == 0, part)
    return numbers(content)


def _within(values: Ints, least: int, end: int) -> bool:
    return bool(((least <= values) & (values < end)).all())


def _require(condition: object, part: str) -> None:
    if not condition:
        raise InvalidInput("predictor", f"its {part} do not fit the rest")
