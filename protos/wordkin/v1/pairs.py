"""The one-to-one filter, which a lexicon and an export both offer."""

from collections.abc import Hashable, Iterable


def one_to_one(pairs: Iterable[tuple[Hashable, Hashable]]) -> list[int]:
    """The positions of the pairs that share no word with an earlier pair that was kept."""
    sources, targets, kept = set(), set(), []
    for at, (source, target) in enumerate(pairs):
        if source not in sources and target not in targets:
            sources.add(source)
            targets.add(target)
            kept.append(at)
    return kept
