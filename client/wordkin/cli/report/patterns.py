"""The page of a family's correspondence patterns, with their environments and the words that break them."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from wordkin.cli.report.page import records, write_page
from wordkin.client.results import columns

_CONDITION_FIELDS = (
    *("language", "sound", "other_language", "reflex", "environment"),
    *("count", "cases", "elsewhere", "other_cases", "otherwise"),
)


def of_patterns(
    path: Path,
    model: Any,
    forms: Sequence[str],
    languages: Sequence[str],
    meanings: Sequence[str] | None,
    set_ids: Sequence[int],
    alignments: Sequence[Sequence[str]],
) -> None:
    rows_of = defaultdict(list)
    for row, place in enumerate(zip(set_ids, languages, strict=True)):
        rows_of[place].append(row)

    def rows_showing(pattern: Any, example: Any) -> list[int]:
        """An example names languages. Of a language's synonyms in the set, take one that has the reflex."""
        reflexes = dict(zip(model.languages, pattern.reflexes, strict=True))
        return [
            max(
                rows_of[example.set_id, name],
                key=lambda row: alignments[row][example.column] == reflexes[name],
            )
            for name in example.words
        ]

    data = {
        "languages": list(model.languages),
        "words": records(form=forms, language=languages, meaning=meanings, set=set_ids, alignment=alignments),
        "patterns": records(
            **columns(model.patterns, ("reflexes", "support", "count")),
            examples=(
                [(example.column, rows_showing(pattern, example)) for example in pattern.examples]
                for pattern in model.patterns
            ),
        ),
        "conditions": columns(model.conditions, _CONDITION_FIELDS),
        "breaks": columns(model.breaks, ("word", "column", "pattern", "found", "expected")),
    }
    write_page(path, "patterns", model, data)
