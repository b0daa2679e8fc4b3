"""The words of many languages as the caller sent them, and the one value that all family tasks start from."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from wordkin.core.arrays import Bools, Ints, numbered, positions_of
from wordkin.core.errors import InvalidInput, check_length, check_limit, quoted
from wordkin.core.lazy import lazy
from wordkin.core.methods.settings import Reading
from wordkin.core.recipe import Info, Recipe, brief_table
from wordkin.core.words.anatomy import Anatomy, dissect
from wordkin.core.words.encoding import Words, encode, joined
from wordkin.core.words.notations import Reader, reader
from wordkin.core.words.text import Text
from wordkin.core.work import Work
from wordkin.v1 import limits

NO_SET = 0
Readings = Mapping[str, Reading]  # by language; the others are read by the request's options
_NO_READINGS: Readings = MappingProxyType({})
_SEGMENT_BYTES = 30  # of memory


class FamilyList(NamedTuple):
    """Words with their meanings, as columns. `loans` is empty, or marks each word that is borrowed."""

    words: Text
    languages: Sequence[str]
    meanings: Sequence[str]
    loans: Sequence[bool] = ()
    readings: Readings = _NO_READINGS


class SetList(NamedTuple):
    """Words with their cognate sets, as columns. A word with the id `NO_SET` stands alone."""

    words: Text
    languages: Sequence[str]
    set_ids: Ints
    loans: Sequence[bool] = ()
    readings: Readings = _NO_READINGS


@dataclass(frozen=True, eq=False)
class Family:
    """A list that has been checked and read. A row is a word, in the caller's order.

    Languages and groups count from 0, in order of first appearance, and every number is used.
    """

    recipe: Recipe  # with nothing left open about the reading
    words: Words  # over one alphabet; for a word's own reader, see `anatomy` and `lists`
    names: Sequence[str]  # of the languages
    readings: Sequence[Reading]  # of the languages, with nothing left open
    languages: Ints
    groups: Ints  # each word's meaning, or its set
    loans: Bools

    def __len__(self) -> int:
        return len(self.words)

    @lazy
    def readers(self) -> list[Reader]:
        made = {reading: _reader(reading) for reading in set(self.readings)}
        return [made[reading] for reading in self.readings]

    def anatomy(self, row: int) -> Anatomy:
        return dissect(self.words.forms[row], self.readers[self.languages[row]])

    @lazy
    def members(self) -> list[Ints]:
        """The rows of each language, in order of their groups."""
        return [rows[self.groups[rows].argsort(kind="stable")] for rows in positions_of(self.languages)]

    def lists(self, work: Work) -> list[Words]:
        """The words of each language's `members`, with its own reader and alphabet."""
        return [
            replace(self.words.take(rows).compact(), reader=own)
            for rows, own in work.each(zip(self.members, self.readers, strict=True), 1)
        ]

    def take(self, rows: Ints) -> "Family":
        """Some rows, at least one. Their languages and groups are numbered anew."""
        kept = list(dict.fromkeys(self.languages[rows].tolist()))
        return Family(
            self.recipe,
            self.words.take(rows),
            [self.names[language] for language in kept],
            [self.readings[language] for language in kept],
            numbered(self.languages[rows].tolist()),
            numbered(self.groups[rows].tolist()),
            self.loans[rows],
        )

    def regrouped(self, set_ids: Ints) -> "Family":
        """The same words, grouped by these sets."""
        return replace(self, groups=numbered_sets(set_ids))

    @property
    def info(self) -> Info:
        usual = _usual_reading(self.recipe)
        own = {name: one for name, one in zip(self.names, self.readings, strict=True) if one != usual}
        signature = self.recipe.signature + (f"|readings:{brief_table(own)}" if own else "")
        unknown: Counter[str] = self.words.unknown()
        return Info(signature, self.recipe.prior, self.words.oddities(), unknown)


def read_family(recipe: Recipe, data: FamilyList | SetList, work: Work) -> Family:
    """Check and read a list. Its groups are its meanings, or its sets."""
    _check_options(recipe)
    count = len(data.words.forms)
    if not count:
        raise InvalidInput("words", "has no words")
    check_limit("words", count, limits.WORDS, "words")
    languages = _numbered_names("languages", data.languages, count, work)
    check_limit("languages", int(languages.max()) + 1, limits.LANGUAGES, "languages")
    groups = _groups(data, count, work)
    if len(data.loans):
        check_length("loans", len(data.loans), count)
    loans = np.array(data.loans, bool) if len(data.loans) else np.zeros(count, bool)

    recipe = recipe.for_texts(data.words, data.words)
    names = list(dict.fromkeys(work.each(data.languages)))
    if strangers := sorted(set(data.readings) - set(names)):
        raise InvalidInput("profiles", f"{quoted(strangers[0])} is not one of the languages")
    usual = _usual_reading(recipe)
    readings = [data.readings.get(name, usual).over(usual) for name in work.each(names, 1)]
    words = encode_each(data.words, languages, readings, work)
    work.reserve("the words of each language", _SEGMENT_BYTES * len(words.symbols))
    return Family(recipe, words, names, readings, languages, groups, loans)


def encode_each(text: Text, languages: Ints, readings: Sequence[Reading], work: Work) -> Words:
    """Words over one alphabet, each read in the way of its language."""
    forms, sharing = text.marked(work), defaultdict(list)
    for language, reading in enumerate(readings):
        sharing[reading].append(language)
    if len(sharing) == 1:
        return encode(forms, _reader(readings[0]), text.field, work)
    parts, places = [], []
    for reading, users in sharing.items():
        places.append(rows := np.flatnonzero(np.isin(languages, users)))
        own = [forms[row] for row in work.each(rows.tolist())]
        try:
            parts.append(encode(own, _reader(reading), text.field, work))
        except InvalidInput as error:
            raise error.moved(rows.tolist()) from None
        work.reserve("the words of each language", _SEGMENT_BYTES * sum(len(part.symbols) for part in parts))
    return joined(parts, work).take(np.concatenate(places).argsort())


def _reader(reading: Reading) -> Reader:
    return reader(reading.notation or "spelling", reading.profile or ())


def _usual_reading(recipe: Recipe) -> Reading:
    return Reading(recipe.settings.source_notation, recipe.settings.source_profile)


def _check_options(recipe: Recipe) -> None:
    recipe.require("family")
    if recipe.stored:
        raise InvalidInput("model", "is about two languages; each two of these learn their own")
    settings = recipe.settings
    if settings.target_profile or settings.target_notation != settings.source_notation:
        raise InvalidInput("notation", "all words are read one way: give notation, and source_profile if any")


def _numbered_names(field: str, names: Sequence[str], count: int, work: Work) -> Ints:
    check_length(field, len(names), count)
    if blank := [index for index, name in enumerate(work.each(names)) if not name.strip()]:
        raise InvalidInput(field, "is blank", blank)
    return numbered(work.each(names))


def numbered_sets(set_ids: Ints) -> Ints:
    return numbered(set_id if set_id != NO_SET else (row,) for row, set_id in enumerate(set_ids.tolist()))


def _groups(data: FamilyList | SetList, count: int, work: Work) -> Ints:
    """A number for each word's meaning or set, if they are within the limits."""
    if isinstance(data, FamilyList):
        field, kind, groups = "meanings", "meaning", _numbered_names("meanings", data.meanings, count, work)
    else:
        check_length("set_ids", len(data.set_ids), count)
        field, kind, groups = "set_ids", "set", numbered_sets(data.set_ids)
    check_groups(field, groups, "words", kind)
    return groups


def check_groups(field: str, groups: Ints, items: str, kind: str) -> None:
    sizes = np.bincount(groups)
    check_limit(field, int(sizes.max()), limits.SYNONYMS, f"{items} with one {kind}")
    check_limit(field, int(sizes @ (sizes - 1)) // 2, limits.RELATED_PAIRS, f"pairs with the same {kind}")
