"""What one piece of text, a letter with its marks, stands for in each notation."""

import re
import unicodedata
from functools import reduce
from typing import NamedTuple

from anyascii import anyascii

from wordkin.core.words.numbers import plain_number
from wordkin.core.words.sounds import DIACRITICS, LETTERS, OPAQUE, Sound, blend, is_vowel


class Segment(NamedTuple):
    shown: str  # the caller's own letters
    key: str  # two segments are the same letter if their keys are equal; a key holds no space
    sound: Sound
    unknown: bool = False

    @property
    def identity(self) -> tuple[str, Sound]:
        """What two segments share if they are one symbol."""
        return self.key, self.sound


Segments = tuple[Segment, ...]


def _table(entries: str) -> dict[str, str]:
    return dict(entry.split("=") for entry in entries.split())


CONTINUED = "·"  # shown for the later sounds of a letter that has several
WHOLE = "="  # starts the key of a token that matches only as a whole
TIES = "\u0361\u035c"
APOSTROPHES = "'’ʼ"
LENGTH_SIGNS = ":·•∙"
BOUNDARIES = '-‐‑–—_+=#.,;|‖‿/\\()[]{}<>*^~∼"“”„«»∅≠，、،&'
STRESS = "ˈˌ"
TONES = STRESS + "˥˦˧˨˩ꜛꜜ↗↘⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉⁻₋⁺⁽⁾꜀꜁꜂꜃꜄꜅꜆꜇꜈꜉꜊꜋꜌꜍꜎꜏꜐꜑꜒꜓꜔꜕꜖"
TONE_MARKS = "\u0300\u0301\u0302\u030b\u030c\u030f\u1dc4\u1dc5\u1dc6\u1dc7\u1dc8"
# The points of Hebrew, Arabic and Syriac, as ranges. Most text omits them, so they are marks, not sounds.
POINTS = r"\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u065f\u0670\u06d6-\u06dc\u0730-\u074a"
_POINT = re.compile(f"[{POINTS}]")
# Half-width and spacing signs of kana, as the combining ones.
_KANA_SIGNS = str.maketrans("ﾞﾟ゛゜ｰ", "\u3099\u309a\u3099\u309aー")

# Ligatures, look-alikes and Americanist letters: other ways to write the same sound.
_SAME_SOUND = _table(
    "ɡ=g ʧ=tʃ ʤ=dʒ ʦ=ts ʣ=dz ʨ=tɕ ʥ=dʑ ꭧ=ʈʂ č=tʃ ǰ=dʒ ǯ=dʒ ǧ=dʒ š=ʃ ž=ʒ ñ=ɲ ň=ɲ ȼ=ts ¢=ts ƛ=tɬ ƚ=ɬ ł=ɫ ǝ=ə "
    "ɩ=ɪ ɷ=ʊ ɚ=ə˞ ɝ=ɜ˞ ᴀ=a ᴐ=ɔ ƞ=ŋ ɂ=ʔ Ɂ=ʔ ʻ=ʔ ʾ=ʔ ʿ=ʕ ‘=ʔ `=ʔ ´=ʔ '=ʔ ’=ʔ ʼ=ʔ ˀ=ʔ ǥ=ɣ ๅ=ɿ ″=ə"
)
_IPA_LOOK_ALIKES = _SAME_SOUND | _table("γ=ɣ ε=ɛ φ=ɸ α=ɑ δ=ð η=ŋ λ=ʎ ß=β ı=ɯ 7=ʔ ä=æ ö=ø ü=y")
_SAME_MARK = _table(
    "\u0304=ː \u0328=\u0303 \u030a=\u0325 \u030d=\u0329 \u0311=\u032f ʸ=ʲ ʹ=ʲ ′=ʲ ˁ=ˤ '=ʼ ’=ʼ ʼ=ʼ "
    ":=ː ·=ː •=ː ∙=ː"
)
# Letters of ordinary spelling that keep their identity, and whose sound anyascii or the IPA gets wrong.
_SPELLED = _table(
    "y=j ä=æ ö=ø ü=y å=ɔ ı=ɯ ç=ts þ=θ đ=ð ş=ʃ ș=ʃ ţ=ts ț=ts ś=ɕ ź=ʑ ż=ʒ ć=tɕ ń=ɲ ğ=ɣ ă=ə ý=i ő=øː ű=yː "
    "ъ=ə ь=j ы=ɨ щ=ɕː х=x й=j я=aʲ ю=uʲ ё=oʲ є=eʲ ї=iʲ э=ɛ ј=j љ=ʎ њ=ɲ ћ=tɕ ђ=dʑ џ=dʒ ў=w ә=æ ө=ø ү=y "
    "υ=u γ=g δ=d φ=f η=i ا=aː آ=aː أ=ʔ إ=ʔ ء=ʔ ع=ʕ ة=a ى=aː خ=x غ=ɣ ث=θ ذ=ð א=ʔ ע=ʕ ח=ħ ー=ː っ=ʔ ッ=ʔ"
)
_ROMANISED = _table("sh=ʃ zh=ʒ ch=tʃ ng=ŋ ts=ts dz=dz y=j j=dʒ")
_ROMANISED_SOUND = re.compile("sh|zh|ch|ng|ts|dz|[ptkbdg]h|[a-z]")
_ASJP = _table('E=ɛ 3=ə 8=θ 4=n̪ 5=ɲ 7=ʔ c=ts S=ʃ Z=ʒ C=tʃ j=dʒ T=c N=ŋ G=ɢ X=χ L=ʎ y=j !=ǃ "=ʼ *=\u0303')
_ASJP_LETTERS = "ieEauo3pbmfv84tdszcnSZCjT5kgxNqGX7hlLwyr!"


def is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc", "Me", "Lm", "Sk") or character in _SAME_MARK


def _is_script_sign(character: str) -> bool:
    """A mark of one script, such as an Indic vowel sign, as against a diacritic for any letter."""
    return unicodedata.category(character) in ("Mn", "Mc") and "\u0590" <= character < "\u1ab0"


def _is_diacritic(character: str) -> bool:
    return unicodedata.category(character)[0] == "M" and not _is_script_sign(character)


def _is_silent(character: str) -> bool:
    return character.isspace() or character in BOUNDARIES + TONES or unicodedata.category(character) == "Cf"


def _decomposed(text: str, readings: dict[str, str]) -> str:
    """Text as plain IPA letters and marks."""
    letters = ""
    for character in unicodedata.normalize("NFC", text):
        if letters and character in _SAME_MARK:
            letters += _SAME_MARK[character]
        elif character in readings:
            letters += readings[character]
        else:
            base, *marks = list(unicodedata.normalize("NFD", character))
            # ç is the one letter of the chart that decomposes.
            base, marks = (character, []) if character in LETTERS else (readings.get(base, base), marks)
            letters += base + "".join(_SAME_MARK.get(mark, mark) for mark in marks)
    return "".join(letter for letter in letters if letter not in TIES and not _is_silent(letter))


def _sound(letters: str) -> Sound:
    """The sound of plain IPA letters and marks that make one segment."""
    bases = [LETTERS.get(letter, OPAQUE) for letter in letters if letter in LETTERS or not is_mark(letter)]
    sound = reduce(blend, bases) if bases else OPAQUE
    for mark in letters if not sound.opaque else "":
        if mark in DIACRITICS and (mark != "\u032f" or len(bases) == 1):
            sound = DIACRITICS[mark](sound)
    return sound


def _without_sound(piece: str) -> bool:
    return all(_is_silent(one) or (is_mark(one) and not _is_script_sign(one)) for one in piece)


def _split_apostrophe(piece: str) -> tuple[str, str]:
    """After a vowel an apostrophe is a glottal stop; after a consonant it stays a mark on it."""
    body = piece.rstrip(APOSTROPHES)
    after_vowel = body and is_vowel(_sound(_decomposed(body.lower(), _SAME_SOUND)))
    return (body, piece[len(body) :]) if after_vowel else (piece, "")


def read_ipa(piece: str) -> Segments:
    if piece not in _IPA_LOOK_ALIKES and (_without_sound(piece) or re.match(r"[0-689]|\d\d", piece)):
        return ()
    piece, apostrophe = _split_apostrophe(piece)
    letters = "".join(mark for mark in _decomposed(piece, _IPA_LOOK_ALIKES) if mark not in TONE_MARKS)
    if _sound(letters).opaque and piece != piece.lower() and not read_ipa(piece.lower())[0].unknown:
        # Capitals are not IPA, but names and archiphonemes bring them.
        segment = read_ipa(piece.lower())[0]._replace(shown=piece)
    else:
        segment = Segment(piece, letters, sound := _sound(letters), bool(sound.opaque))
    return (segment, *read_ipa(apostrophe[:1]))


def read_spelling(piece: str) -> Segments:
    if _is_silent(piece[0]) and _without_sound(piece):
        return ()
    piece, apostrophe = _split_apostrophe(piece)
    folded = _folded(piece)
    if len(piece) == 1 and len(folded) > 1 and folded.isalpha():  # ß and ligatures
        parts = [segment for letter in folded for segment in read_spelling(letter)]
        return tuple(part._replace(shown=CONTINUED if at else piece) for at, part in enumerate(parts))
    key = _decomposed(folded, _SAME_SOUND)
    unpointed = without_points(folded)
    sound = _sound(_decomposed(unpointed, _SAME_SOUND | _SPELLED))
    segments = (Segment(piece, key, sound),) if not sound.opaque else _romanised(piece, key, unpointed)
    return (*segments, *read_ipa(apostrophe[:1]))


def _folded(piece: str) -> str:
    """A letter and its marks in lower case, at their usual width."""
    piece = piece.translate(_KANA_SIGNS)
    if is_mark(piece[0]) or piece[0] in _SAME_SOUND:
        return piece.lower()
    folded = unicodedata.normalize("NFKC", piece[0]).casefold() + piece[1:].lower()
    return undotted(unicodedata.normalize("NFC", folded))


def without_points(text: str) -> str:
    return _POINT.sub("", text)


def undotted(lower_case: str) -> str:
    """Turkish İ turns into an i with a second dot above, which is an i."""
    return lower_case.replace("i\u0307", "i")


def _romanised(piece: str, key: str, folded: str) -> Segments:
    """A letter of another script keeps its identity; anyascii only proposes its sounds."""
    if piece.isdigit():
        return (Segment(piece, plain_number(key), OPAQUE),)
    is_letter = any(unicodedata.category(one)[0] in "LM" for one in piece)  # ™ folds to letters, and is none
    letters = "".join(one for one in folded if is_letter and unicodedata.category(one)[0] in "LM")
    sounds = _ROMANISED_SOUND.findall(anyascii(letters).lower())
    if not sounds:
        generic_mark = (
            not folded
            or piece in _SAME_MARK
            or all(unicodedata.category(one) == "Lm" or "\u0300" <= one <= "\u036f" for one in piece)
        )
        return () if generic_mark else (Segment(piece, key or piece, OPAQUE, unknown=True),)
    return tuple(
        Segment(CONTINUED if at else piece, f"{key}{at or ''}", _sound(_ROMANISED.get(sound, sound)))
        for at, sound in enumerate(sounds)
    )


def read_whole(token: str) -> Segments:
    """A number or punctuation, which matches only as a whole."""
    token = token.strip()
    kinds = set(map(unicodedata.category, "".join(token.split())))
    if kinds <= {"Mn", "Mc", "Me", "Cf"}:
        return ()
    key = WHOLE + plain_number(token).replace(" ", "\xa0")
    return (Segment(token, key, OPAQUE, unknown=bool(kinds & {"So", "Cc", "Co", "Cn"})),)


def read_asjp(piece: str) -> Segments:
    letters = piece.replace("~", "").replace("$", "")
    if all(_is_silent(one) or _is_diacritic(one) or one == "%" for one in letters):  # % marks a loan
        return ()
    if not all(letter in _ASJP_LETTERS + '"*' for letter in letters):
        return (Segment(piece, piece, OPAQUE, unknown=True),)
    ipa = "".join(_ASJP.get(letter, letter) for letter in letters.lstrip('"*'))
    return (Segment(piece, ipa, _sound(ipa)),)


def read_symbol(piece: str) -> Segments:
    bare = piece.isspace() or all(map(_is_diacritic, piece))
    return () if bare else (Segment(piece, piece, OPAQUE),)
