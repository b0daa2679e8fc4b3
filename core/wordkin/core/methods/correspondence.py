"""A row of a table of correspondences, which every method that learns can show."""

import msgspec
import numpy as np

from wordkin.core.arrays import Bools, Floats
from wordkin.core.words.encoding import Groups, Words

DECIMALS = 4  # of the numbers in a model


class Correspondence(msgspec.Struct, frozen=True):
    """Labels are the caller's letters. Keys identify segments; an empty key stands for no segment."""

    source: str
    target: str
    source_key: str
    target_key: str
    links: float = 0
    strength: float = 0


def _labels(words: Words, groups: Groups) -> list[str]:
    """How each group appears in a table: as its first symbol does."""
    first_symbols: dict[int, int] = {}
    for symbol, group in enumerate(groups.of_symbol.tolist()):
        first_symbols.setdefault(group, symbol)
    return [words.label(first_symbols[at]) if at in first_symbols else "" for at in range(len(groups.keys))]


def tabulate(
    words: tuple[Words, Words], groups: tuple[Groups, Groups], shown: Bools, links: Floats, strength: Floats
) -> list[Correspondence]:
    """The cells of a table that are `shown`, strongest first. A row or column past the groups is null."""
    sources, targets = ([*_labels(side, own), ""] for side, own in zip(words, groups, strict=True))
    source_keys, target_keys = ([*own.keys, ""] for own in groups)
    table = []
    for row, column in np.argwhere(shown).tolist():
        source_key, target_key = source_keys[row], target_keys[column]
        if source_key is not None and target_key is not None:
            numbers = (round(float(cells[row, column]), DECIMALS) for cells in (links, strength))
            table.append(Correspondence(sources[row], targets[column], source_key, target_key, *numbers))
    return sorted(table, key=lambda rule: -rule.strength)
