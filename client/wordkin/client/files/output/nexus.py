"""Cognate sets as a NEXUS matrix that MrBayes, IQ-TREE and DendroPy all read."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from anyascii import anyascii

from wordkin.client.errors import InvalidInput
from wordkin.client.family_results import CognateSets
from wordkin.client.files.output.names import Names

_LONGEST_NAME = 90  # MrBayes takes 99 characters, and a number may be added
# The first two would end a block, and the third stands for every character or taxon.
_RESERVED = ("end", "endblock", "all")


def nexus_lines(
    sets: CognateSets, loans: Sequence[bool] = (), morpheme_ids: Sequence[Sequence[int]] | None = None
) -> list[str]:
    """A character for each set: 1 if a language has a word in it, 0 if not, ? if it lacks the meaning.

    Words marked in `loans` are left out. With `morpheme_ids`, the characters are the sets of morphemes.
    """
    ids = [[number] for number in sets.set_ids.tolist()] if morpheme_ids is None else morpheme_ids
    left_out = loans if len(loans) else [False] * len(ids)
    # The sets of each meaning, and those of them in which each language has a word.
    found: defaultdict[str, set[int]] = defaultdict(set)
    present: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    for language, meaning, own, is_loan in zip(sets.languages, sets.meanings, ids, left_out, strict=True):
        if not is_loan:
            found[meaning].update(own)
            present[language, meaning].update(own)
    if not found:
        raise InvalidInput("Every word is marked as a loan, so the matrix would be empty.")
    characters = {meaning: sorted(numbers) for meaning, numbers in found.items()}

    def states(language: str, meaning: str) -> str:
        if not (own := present.get((language, meaning))):
            return "?" * len(characters[meaning])
        return "".join("1" if number in own else "0" for number in characters[meaning])

    taxa = _plain_names(sets.languages, "language")
    rows = [
        f"    {name} {''.join(states(language, meaning) for meaning in characters)}"
        for language, name in taxa.items()
    ]
    charsets, end = [], 0
    for meaning, name in _plain_names(characters, "meaning").items():
        start, end = end + 1, end + len(characters[meaning])
        charsets.append(f"  CHARSET {name} = {start}-{end}; [sets {' '.join(map(str, characters[meaning]))}]")
    return [
        "#NEXUS",
        "BEGIN DATA;",
        f"  DIMENSIONS NTAX={len(taxa)} NCHAR={end};",
        '  FORMAT DATATYPE=STANDARD SYMBOLS="01" MISSING=? GAP=-;',
        "  MATRIX",
        *rows,
        "  ;",
        "END;",
        # MrBayes skips the standard block, and the others skip its own.
        *(line for block in ("SETS", "MRBAYES") for line in (f"BEGIN {block};", *charsets, "END;")),
    ]


def _plain_names(originals: Iterable[str], kind: str) -> dict[str, str]:
    """Distinct names of ASCII letters, digits and underscores, as MrBayes takes no quoted ones."""

    def plain(original: str) -> str:
        name = "_".join(re.findall("[A-Za-z0-9]+", anyascii(original)))[:_LONGEST_NAME]
        # A number would be taken for a position.
        return (
            name if name[:1].isalpha() and name.lower() not in _RESERVED else f"{kind}_{name}"[:_LONGEST_NAME]
        )

    wanted = {original: plain(original) for original in dict.fromkeys(originals)}
    names = Names(separator="_")
    # A name that is plain already goes first, so that no other language can take it.
    in_turn = sorted(wanted, key=lambda original: wanted[original] != original)
    given = {original: names.claim(wanted[original]) for original in in_turn}
    return {original: given[original] for original in wanted}


def renamed_languages(sets: CognateSets) -> dict[str, str]:
    """The names in the matrix that differ by more than NEXUS's underscore for a space."""
    taxa = _plain_names(sets.languages, "language")
    return {language: name for language, name in taxa.items() if name != language.replace(" ", "_")}
