"""Word lists, vocabularies, profiles and texts from the files that users keep, and tables back to them.

`formats` turns a file into a table, `layouts` finds the words in it, and the readers in this folder arrange
them for the SDK's calls. `output` writes, and `tables` holds what all of these share.
"""

from wordkin.client.files.entries import Entries, read_entries
from wordkin.client.files.formats.loading import read_table
from wordkin.client.files.formats.text import read_lines
from wordkin.client.files.output.tables import TableFormat, write_table
from wordkin.client.files.profiles import read_profile, read_profiles
from wordkin.client.files.tables.cells import Word
from wordkin.client.files.tables.hints import TableHints
from wordkin.client.files.tables.table import Table
from wordkin.client.files.vocabularies import Vocabulary, read_vocabularies, read_vocabulary
from wordkin.client.files.word_lists import WordList, read_word_list
from wordkin.client.optional import may_need_packages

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
    "read_profiles",
    "read_table",
    "read_vocabularies",
    "read_vocabulary",
    "read_word_list",
    "write_table",
]

# The light client lacks the packages for workbooks, CLDF and the names of languages.
for _name in __all__:
    if _name.islower():
        globals()[_name] = may_need_packages(globals()[_name])
        globals()[_name].__module__ = __name__  # where pickle must look for it
