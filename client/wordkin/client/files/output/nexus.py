"""Cognate sets as a NEXUS matrix."""

from collections import defaultdict

from wordkin.client.results import CognateSets


def nexus_lines(sets: CognateSets) -> list[str]:
    """A character for each set: 1 if a language has a word in it, 0 if not, ? if it lacks the meaning."""
    have: defaultdict[str, set[tuple[str, int]]] = defaultdict(set)
    for language, meaning, number in zip(sets.languages, sets.meanings, sets.set_ids.tolist(), strict=True):
        have[language].add((meaning, number))
    characters = sorted(set().union(*have.values()), key=lambda character: character[::-1])

    def quoted(name: str) -> str:
        return "'" + " ".join(name.split()).replace("'", "''") + "'"

    def states(own: set[tuple[str, int]]) -> str:
        meanings = {meaning for meaning, _ in own}
        return "".join("1" if one in own else "0" if one[0] in meanings else "?" for one in characters)

    labels = (
        f"    {at} {quoted(f'{meaning} {number}')}" for at, (meaning, number) in enumerate(characters, 1)
    )
    return [
        "#NEXUS",
        "BEGIN DATA;",
        f"  DIMENSIONS NTAX={len(have)} NCHAR={len(characters)};",
        '  FORMAT DATATYPE=STANDARD SYMBOLS="01" MISSING=? GAP=-;',
        "  CHARSTATELABELS",
        ",\n".join(labels) + ";",
        "  MATRIX",
        *(f"    {quoted(language)} {states(own)}" for language, own in have.items()),
        "  ;",
        "END;",
    ]
