"""The names that columns usually go by."""

import re
import unicodedata
from enum import Enum


class Role(Enum):
    """What a column holds. Where a table has several of a role's names, the first listed wins."""

    LANGUAGE = "doculect language languagename taxon taxa lang variety lect dialect languageid doculectid"
    MEANING = "concept meaning gloss concepts meanings glosses definition sense parameter parameterid"
    SEGMENTS = "tokens segments"
    IPA = "ipa transcription phonetic phonemic pronunciation"
    FORM = "form word forms words counterpart lexeme lemma headword entry token"
    SPELLING = "orthography spelling value nativescript"
    SETS = "cogid cognatesetid cognateset cognateid cognateclass cogset cognacy"
    SOURCE = "source src sourceword sourceform word1 worda form1 forma l1 language1 lang1"
    TARGET = "target tgt trg targetword targetform word2 wordb form2 formb l2 language2 lang2 translation"
    LABEL = "label cognate iscognate cognates gold judgement judgment"
    GRAPHEME = "grapheme graphemes"
    ID = "id # no nr number index"
    OTHER = (
        "note notes comment comments remarks reference pos partofspeech loan doubt frequency freq count "
        "rank score probability glossid conceptid concepticonid concepticongloss"
    )

    @property
    def names(self) -> list[str]:
        return self.value.split()


WORD_ROLES = frozenset({Role.SEGMENTS, Role.IPA, Role.FORM, Role.SPELLING})

_ROLES = {name: role for role in Role for name in role.names}


def name_key(name: str) -> str:
    """A name with its letter case, its Unicode form and a final full stop set aside."""
    return unicodedata.normalize("NFKC", name.strip().removesuffix(".")).casefold()


def column_key(name: str) -> str:
    """The same for `Language_ID`, `language id` and `#LanguageID`."""
    return re.sub(r"[\s_.#-]", "", name_key(name)) or name


def role_of(name: str) -> Role | None:
    return _ROLES.get(column_key(name))
