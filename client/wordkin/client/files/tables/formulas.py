"""The leading apostrophe that keeps a cell from being taken for a formula, or a row for a comment."""

import re

# Each pattern also matches a guarded cell, so that a word which only looks guarded survives a round trip.
_IN_CSV = re.compile(r"'*[-+=@].", re.DOTALL)
# TSV mostly feeds other programs, so affixes such as `-owe`, `-a(n)` and ASJP's `-k"a` are left alone.
_IN_TSV = re.compile(
    r"""'*(?! -(?:[ ](?!\S*[A-Za-z\d]{3})[^\s|]+)+$ ) # an alignment: its parts are too short to do harm
          (?: =.
            | "+[-+=@]                                     # a spreadsheet takes the quotation marks off
            | [-+@] (?: .*[|!&$]                           # a link to a program or a sheet
                      | .*(?<![^\W_])"                     # a string
                      | .*[A-Za-z\d]\s*\((?![^\W\d]+\))    # a call, but not an optional part of a word
                      | [\s(]*[A-Z]{0,3}[\d.]+\)*\s*[-+*/^]  # arithmetic
                      | [A-Z]{1,3}\d+$                     # another cell
    ))""",
    re.DOTALL | re.VERBOSE,
)
_COMMENT = re.compile(r"""['"]*#\s""")
_FIRST_CHARACTERS = "'\"-+=@"


def _formula(delimiter: str) -> re.Pattern[str]:
    return _IN_TSV if delimiter == "\t" else _IN_CSV


def guard(cell: str, delimiter: str) -> str:
    return "'" + cell if cell[:1] in _FIRST_CHARACTERS and _formula(delimiter).match(cell) else cell


def unguard(cell: str, delimiter: str) -> str:
    return cell[1:] if cell.startswith("'") and _formula(delimiter).match(cell) else cell


def guard_first(cell: str) -> str:
    """For the first cell of a row."""
    return "'" + cell if _COMMENT.match(cell) else cell


def unguard_first(cell: str) -> str:
    return cell.removeprefix("'") if _COMMENT.match(cell) else cell
