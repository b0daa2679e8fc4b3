"""The names that columns usually go by."""

import re
import unicodedata
from collections.abc import Collection
from enum import Enum
from functools import cache


class Role(Enum):
    """What a column holds. Where a table has several of a role's names, the first listed wins."""

    LANGUAGE = "doculect language languagename taxon taxa lang variety lect dialect languageid doculectid"
    MEANING = "concept meaning gloss concepts meanings glosses definition sense parameter parameterid"
    SEGMENTS = "tokens segments"
    IPA = "ipa transcription phonetic phonemic pronunciation"
    FORM = "form word forms words counterpart lexeme lemma headword entry token lexemeform citationform"
    SPELLING = "orthography spelling value nativescript"
    SETS = "cogid cognatesetid cognateset cognateid cognateclass cogset cognacy"
    FOUND_SETS = "wordkinid"
    MORPHEME_SETS = "cogids partialids"
    FOUND_MORPHEME_SETS = "wordkinids"
    ALIGNMENT = "alignment"
    LOAN = "loan loans loanword borrowing borrowed isloan"
    FOUND_LOAN = "wordkinloan"
    SOURCE = "source src sourceword sourceform word1 worda form1 forma l1 language1 lang1"
    TARGET = "target tgt trg targetword targetform word2 wordb form2 formb l2 language2 lang2 translation"
    LABEL = "label cognate iscognate cognates gold judgement judgment"
    GRAPHEME = "grapheme graphemes"
    ID = "id # no nr number index"
    OTHER = (
        "note notes comment comments remarks reference pos partofspeech doubt frequency freq count "
        "rank score probability glossid conceptid concepticonid concepticongloss "
        "set class category semanticfield semanticdomain domain page grammaticalinfo morphtype confidence"
    )

    @property
    def names(self) -> list[str]:
        return self.value.split()


WORD_ROLES = (Role.SEGMENTS, Role.IPA, Role.FORM, Role.SPELLING)
"""In the order in which a row's word is looked for."""

LANGUAGE_FACT = (
    r"iso|isocode|iso639\w*|glottocode|latitude|longitude|macroarea"
    r"|classification|subgroup|genus|wlsfam|wlsgen|wcode"
)
"""A pattern for the `column_key` of what describes a language, and is not one of its meanings."""

_ROLES = {name: role for role in Role for name in role.names}
_LAST_WORD = re.compile(r"(?P<owner>.*[^\s_(\[])[\s_(\[]+(?P<word>\w+)[)\]]?")
_FIRST_WORD = re.compile(r"(?P<word>[^\W_]+(?: Form)?)[\s_(\[]+(?P<owner>.+?)[)\]]?")
# Not the others, as `Sign Language` and `Gold Coast` name languages.
_FIRST_ROLES = (*WORD_ROLES, Role.MEANING)
_LAST_ROLES = (*_FIRST_ROLES, Role.SETS, Role.LOAN, Role.ID, Role.OTHER)


def name_key(name: str) -> str:
    """A name with its letter case, its Unicode form and a final full stop set aside."""
    return unicodedata.normalize("NFKC", name.strip().removesuffix(".")).casefold()


def column_key(name: str) -> str:
    """The same for `Language_ID`, `language id` and `#LanguageID`."""
    return re.sub(r"[\s_.#-]", "", name_key(name)) or name


def role_of(name: str) -> Role | None:
    return _ROLES.get(column_key(name))


def split_name(name: str) -> tuple[str, Role | None]:
    """Whose a column is and what it holds: Lomi's IPA for `Lomi IPA`, `Lomi (IPA)` and `IPA_Lomi`.

    A bare role such as `IPA` is nobody's, and a bare `Lomi` has no role.
    """
    if role := role_of(name):
        return "", role
    if (last := _LAST_WORD.fullmatch(name)) and (role := role_of(last["word"])) in _LAST_ROLES:
        return last["owner"], role
    if (first := _FIRST_WORD.fullmatch(name)) and (role := role_of(first["word"])) in _FIRST_ROLES:
        return first["owner"], role
    return name, None


def count_known_languages(names: Collection[str]) -> int:
    return sum(name_key(name) in _language_names() for name in names)


def is_language_code(name: str) -> bool:
    return name in _known_languages()


@cache
def _language_names() -> set[str]:
    return set(map(name_key, _known_languages().values()))


@cache
def _known_languages() -> dict[str, str]:
    from babel import Locale

    return dict(Locale("en").languages)
