"""A predictor made ready for use. That is done once, and kept with it."""

import unicodedata
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256

import numpy as np

from wordkin.core.family.prediction import writing
from wordkin.core.family.prediction.columns import Table, word_weights
from wordkin.core.family.prediction.network import blank_network
from wordkin.core.family.prediction.writing import BOUNDARY, Shape
from wordkin.core.kernels.situations import FIRST_TOKEN, Senses
from wordkin.core.kernels.transducer import NO_NODE, Network
from wordkin.core.lazy import lazy, remembered
from wordkin.core.methods.family.predictor import NO_TOKEN, Predictor, numbers
from wordkin.core.words.notations import Reader, reader

_LONGEST_SEGMENT = 4  # in the pieces of plain text


@dataclass(frozen=True, eq=False)
class Tongue:
    """One language of a predictor, and how its words become the predictor's tokens."""

    reader: Reader
    segmented: bool
    own: dict[str, int]  # its tokens
    known: dict[str, int]  # those that the network has seen in words like its own
    traits: list[list[int]]  # of all tokens
    _shapes: dict[str, Shape] = field(default_factory=dict)

    @lazy
    def alphabet(self) -> bytes:
        """A digest of all that decides which token a text is read as."""
        described = [(text, token, self.traits[token]) for text, token in self.own.items()]
        return sha256(repr(described).encode()).digest()

    @lazy
    def _stand_ins(self) -> dict[Hashable, int]:
        return {
            likeness: token
            for text, token in sorted(
                self.own.items(), key=lambda item: -len(unicodedata.normalize("NFD", item[0]))
            )
            for likeness in _likenesses(text, self.traits[token])
        }

    def cut(self, form: str) -> list[str]:
        """A word's tokens. If the language came in segments and the word does not, those are sought."""
        pieces = writing.cut(form, self.reader)
        if not self.segmented or writing.is_segmented(form):
            return pieces
        texts, at = [], 0
        while at < len(pieces):
            ends = range(min(at + _LONGEST_SEGMENT, len(pieces)), at + 1, -1)
            end = next((end for end in ends if "".join(pieces[at:end]) in self.own), at + 1)
            texts.append("".join(pieces[at:end]))
            at = end
        return texts

    def shape(self, text: str) -> Shape:
        if (shape := self._shapes.get(text)) is None:
            shape = writing.shape_of(text, self.reader)
            if text in self.own:
                self._shapes[text] = shape
        return shape

    def stand_in(self, text: str, shape: Shape) -> int:
        """The language's token that is most like an unknown one. An unknown boundary has none."""
        if shape.kinds[0] == BOUNDARY:
            return NO_TOKEN
        found = map(self._stand_ins.get, _likenesses(text, list(shape.traits)))
        return next((token for token in found if token is not None), NO_TOKEN)


def _likenesses(text: str, traits: list[int]) -> Iterator[Hashable]:
    """What a token may share with another, the most telling first."""
    letter, (kind, _, last_kind, vowel) = unicodedata.normalize("NFD", text)[0], traits
    yield from ((letter, *traits), ("letter", letter, kind), tuple(traits), ("letter", letter))
    yield from (("kinds", kind, last_kind), ("kind", kind))
    if kind < writing.TONE:
        yield from (("vowel", bool(vowel)), "sound")


@dataclass(frozen=True, eq=False)
class Loaded:
    predictor: Predictor
    network: Network
    numbers: dict[str, int]  # of the languages
    _tongues: dict[int, Tongue]

    @lazy
    def table(self) -> Table:
        return Table.of(self.predictor.columns, len(self.numbers))

    @lazy
    def _tokens(self) -> dict[str, int]:
        return {text: token for token, text in enumerate(self.predictor.tokens, FIRST_TOKEN)}

    @lazy
    def _traits(self) -> list[list[int]]:
        return self.network.senses.traits.tolist()  # type: ignore[no-any-return]

    def text(self, token: int) -> str:
        return self.predictor.tokens[token - FIRST_TOKEN]

    def tongue(self, language: int) -> Tongue:
        if language not in self._tongues:
            stored = self.predictor.languages[language]
            tokens = np.flatnonzero(self.network.node_of[language, FIRST_TOKEN:] != NO_NODE) + FIRST_TOKEN
            own = {self.text(token): token for token in tokens.tolist()}
            self._tongues[language] = Tongue(
                reader(stored.reading.notation or "spelling", stored.reading.profile or ()),
                stored.segmented,
                own,
                own if len(self.numbers) == 2 else self._tokens,  # two languages share no weights
                self._traits,
            )
        return self._tongues[language]


def memory_of(predictor: Predictor) -> int:
    """The bytes that loading takes."""
    weights = len(predictor.rows.values) + len(predictor.direct.values)
    tables = len(predictor.languages) * (FIRST_TOKEN + len(predictor.tokens) + 2 * len(predictor.languages))
    return 4 * (weights + tables) + 8 * len(predictor.nodes) + 6 * len(predictor.columns.tokens) + (2 << 20)


@remembered
def load(predictor: Predictor) -> Loaded:
    count = len(predictor.languages)
    traits, closeness = numbers(predictor.traits).reshape(-1, 4), word_weights(predictor.closeness, count)
    network = blank_network(
        Senses(traits, predictor.reach, predictor.phrases, closeness),
        numbers(predictor.nodes).reshape(-1, 4),
        numbers(predictor.buckets),
        predictor.members,
        predictor.row_count,
        len(predictor.direct.values) // predictor.members,
    )
    predictor.rows.unpack(network.rows)
    predictor.direct.unpack(network.direct)
    return Loaded(predictor, network, {one.name: at for at, one in enumerate(predictor.languages)}, {})
