"""One way to write a number, whatever its digits, its padding and its grouping."""

import re
import unicodedata

_GROUPED = re.compile(
    r"""(?<!\d) (?<!\d[.,])
    (?: \d\d{0,2} (?P<mark>[.,'’٬\ \xa0\u2009\u202f]) \d{3} (?:(?P=mark)\d{3})*
      | \d\d? (?:,\d\d)+ ,\d{3}  # lakhs and crores
    ) (?!\d)""",
    re.VERBOSE,
)
_MAYBE_GROUPED = re.compile(r"\d\D\d\d\d")  # a far quicker test
_WHOLE_NUMBER = re.compile(r"\d+")


def ungrouped(text: str) -> str:
    """The text with `2750` for `2,750`, `2.750` and `2 750`."""
    if not _MAYBE_GROUPED.search(text):
        return text
    return _GROUPED.sub(_digits, text)


def _digits(number: re.Match[str]) -> str:
    is_fraction = unicodedata.decimal(number[0][0]) == 0
    return number[0] if is_fraction else "".join(filter(str.isdecimal, number[0]))


def plain_number(token: str) -> str:
    """The token with ASCII digits, and if it is a whole number, with no grouping and no zeros in front."""
    token = "".join(str(unicodedata.decimal(character, character)) for character in ungrouped(token))
    return token.lstrip("0") or "0" if _WHOLE_NUMBER.fullmatch(token) else token
