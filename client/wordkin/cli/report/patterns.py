"""The page of a family's correspondence patterns, with their environments and the words that break them."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from pathlib import Path

from wordkin.cli.report.page import records, write_page
from wordkin.client import FamilyModel, files
from wordkin.client.family_results import Condition, Pattern, PatternExample
from wordkin.client.results import columns


def of_patterns(path: Path, entries: files.Entries, set_ids: Sequence[Hashable], model: FamilyModel) -> None:
    """`model` is what `induce_from_sets` made of these words and sets."""
    rows_of = defaultdict(list)
    for row, place in enumerate(zip(set_ids, entries.languages, strict=True)):
        rows_of[place].append(row)

    def rows_showing(pattern: Pattern, example: PatternExample) -> list[int]:
        """An example names languages. Of a language's synonyms in the set, take one that has the reflex."""

        def has_reflex(row: int) -> bool:
            return (
                model.alignments[row][example.column].lower()
                == pattern.reflexes[entries.languages[row]].lower()
            )

        return [max(rows_of[example.set_id, language], key=has_reflex) for language in example.words]

    data = {
        "languages": list(model.languages),
        "words": records(
            form=entries.forms,
            language=entries.languages,
            meaning=entries.meanings,
            set=map(str, set_ids),
            alignment=model.alignments,
        ),
        "patterns": records(
            reflexes=([one.reflexes.get(name, "") for name in model.languages] for one in model.patterns),
            support=([one.support.get(name, 0) for name in model.languages] for one in model.patterns),
            count=(one.count for one in model.patterns),
            examples=(
                [(example.column, rows_showing(one, example)) for example in one.examples]
                for one in model.patterns
            ),
        ),
        "conditions": columns(model.conditions, Condition._fields),
        "breaks": columns(model.breaks, ("word_index", "column", "pattern_index", "found", "expected")),
    }
    write_page(path, "patterns", model, data)
