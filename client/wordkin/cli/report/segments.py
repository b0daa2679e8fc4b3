"""The segments of alignments, with keys by which a page finds the links of a correspondence."""

import unicodedata
from collections.abc import Sequence

import regex

LATER_SOUND = "·"  # of the letter before it, in an alignment
# In a correspondence: one segment in brackets, with the place of a letter's later sound; or a whole letter.
_RULE_PART = regex.compile(r"\[(?P<segment>[^\]]+?)(?P<place>\d*)\]|(?P<letter>\X)")
_TONE = regex.compile(r"(?<=[aeiouyæøœɐɑɒɔəɛɜɤɨɪɯʉʊʌ]\p{M}*)[\u0300-\u0302\u030b\u030c\u030f\u1dc4-\u1dc8]")


class Segments:
    """Numbers the distinct segments of a page.

    An alignment echoes the caller's text, and a correspondence names its letters in lower case. A run of
    links shows a correspondence if the keys of its segments, joined, are the key of the rule.
    In IPA, a vowel is the same under any tone.
    """

    def __init__(self, in_ipa: bool) -> None:
        self._in_ipa = in_ipa
        self.texts: list[str] = []
        self.keys: list[str] = []
        self._numbers: dict[tuple[str, str, int], int] = {}
        self._later_sounds: dict[str, int] = {}

    def number(self, texts: Sequence[str]) -> list[int]:
        """The number of each segment on one side of an alignment."""
        numbers, letter, place = [], "", 0
        for text in texts:
            if text == LATER_SOUND:
                place += 1
            elif text:
                letter, place = text, 0
            segment = (text, letter, place) if text else ("", "", 0)
            if segment not in self._numbers:
                self._add(*segment)
            numbers.append(self._numbers[segment])
        return numbers

    def key_of_rule(self, label: str) -> str:
        """The key of one side of a correspondence, once all alignments are numbered."""
        keys = []
        for part in _RULE_PART.finditer(label.replace(" ", "")):
            if letter := part["letter"]:
                sounds = 1 + self._later_sounds.get(self._folded(letter), 0)
                keys += [self._key(letter, place) for place in range(sounds)]
            else:
                keys.append(self._key(part["segment"], int(part["place"] or 0)))
        return "".join(keys)

    def _add(self, text: str, letter: str, place: int) -> None:
        self._numbers[text, letter, place] = len(self.texts)
        self.texts.append(text)
        self.keys.append(self._key(letter, place))
        folded = self._folded(letter)
        self._later_sounds[folded] = max(place, self._later_sounds.get(folded, 0))

    def _key(self, letter: str, place: int) -> str:
        folded = self._folded(letter)
        if len(letter) == 1 and folded.isascii() and place < len(folded):  # ß and ligatures are two letters
            return folded[place]
        return folded + (str(place) if place else "")

    def _folded(self, letter: str) -> str:
        folded = unicodedata.normalize("NFKD", letter).casefold().replace("i\u0307", "i")  # from Turkish İ
        return _TONE.sub("", folded) if self._in_ipa else folded
