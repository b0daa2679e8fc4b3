"""The page of a family's correspondence patterns, with their environments and the words that break them."""

from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path

from wordkin.cli.report.page import records, write_page
from wordkin.cli.units import Units
from wordkin.client import FamilyModel
from wordkin.client.family_results import Condition, Pattern, PatternExample
from wordkin.client.results import columns


def of_patterns(path: Path, units: Units, model: FamilyModel) -> None:
    """`model` is what `induce_from_sets` made of these words or morphemes."""
    entries, languages = units.entries, units.each(units.entries.languages)
    rows_of: dict[tuple[Hashable, str], list[int]] = defaultdict(list)
    for row, place in enumerate(zip(units.set_ids, languages, strict=True)):
        rows_of[place].append(row)

    def rows_showing(pattern: Pattern, example: PatternExample) -> list[int]:
        """An example names languages. Of a language's synonyms in the set, take one that has the reflex."""

        def has_reflex(row: int) -> bool:
            return model.alignments[row][example.column].lower() == pattern.reflexes[languages[row]].lower()

        return [max(rows_of[example.set_id, language], key=has_reflex) for language in example.words]

    data = {
        "languages": list(model.languages),
        "words": records(
            form=units.each(entries.forms),
            language=languages,
            meaning=entries.meanings and units.each(entries.meanings),
            set=map(str, units.set_ids),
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
    write_page(path, "patterns", model, data, noun="morpheme" if units.by_morpheme else "word")
