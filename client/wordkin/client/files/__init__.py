"""Word lists, vocabularies, profiles and texts from the files that users keep, and tables back to them.

`formats` turns a file into a table, `layouts` finds the words in it, and the readers in this folder arrange
them for the SDK's calls. `output` writes, and `tables` holds what all of these share.
"""

from wordkin.client.files.entries import Entries, read_entries
from wordkin.client.files.formats.loading import read_table
from wordkin.client.files.formats.text import read_lines
from wordkin.client.files.output.tables import TableFormat, write_table
from wordkin.client.files.profiles import read_profile
from wordkin.client.files.tables.cells import Word
from wordkin.client.files.tables.hints import TableHints
from wordkin.client.files.tables.table import Table
from wordkin.client.files.vocabularies import Vocabulary, read_vocabularies
from wordkin.client.files.word_lists import WordList, read_word_list

__all__ = [
    "Entries",
    "Table",
    "TableFormat",
    "TableHints",
    "Vocabulary",
    "Word",
    "WordList",
    "read_entries",
    "read_lines",
    "read_profile",
    "read_table",
    "read_vocabularies",
    "read_word_list",
    "write_table",
]
