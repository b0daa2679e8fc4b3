"""The table of correspondences that an adapted model shows: single letters, and rules of several."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from wordkin.core.evidence.correspondences import Correspondence
from wordkin.core.methods.adaptive.sounds import Sounds
from wordkin.core.words.encoding import Words

MIN_LINKS, MIN_RULE_LINKS = 1.5, 3
RULE_PAIRS, RULE_STEPS = 3000, 3
MIN_REGULARITY = 0.3  # of the rarer side's occurrences, the share that a rule must cover
Run = tuple[int, ...]


def _strength(links: float, source: float, target: float, total: float) -> float:
    """The links times the log of how much more frequent they are than by chance."""
    return round(links * math.log(links * total / (source * target)), 4)


def table(sounds: Sounds) -> list[Correspondence]:
    return sorted(
        (rule for rule in (*_letters(sounds), *_runs(sounds)) if rule.strength > 0),
        key=lambda rule: -rule.strength,
    )


def _letters(sounds: Sounds) -> Iterator[Correspondence]:
    assert sounds.known
    known, sides = sounds.known, (sounds.problem.source, sounds.problem.target)
    symbols = [{segment.key: at for at, segment in enumerate(words.alphabet)} for words in sides]
    rows, columns, counts = np.array(known.links).reshape(-1, 3).T
    by_row, by_column = np.bincount(rows.astype(int), counts), np.bincount(columns.astype(int), counts)
    for a, b, links in known.links:
        if links >= MIN_LINKS:
            x, y = known.source.letters[a].key, known.target.letters[b].key
            yield Correspondence(
                sides[0].label(symbols[0][x]),
                sides[1].label(symbols[1][y]),
                x,
                y,
                links,
                _strength(links, by_row[a], by_column[b], counts.sum()),
            )


def _runs(sounds: Sounds) -> Iterator[Correspondence]:
    """Stretches of likely cognates' alignments that recur, and that single links do not account for."""
    source, target = sounds.problem.source, sounds.problem.target
    found: Counter[tuple[Run, Run]] = Counter()
    occurrences: tuple[Counter[Run], Counter[Run]] = Counter(), Counter()
    likely = sounds.studied.take(np.flatnonzero(sounds.weights > 0.5)[:RULE_PAIRS])
    for pair in zip(*likely, strict=True):
        sounds.problem.work.check()
        x, y = tuple(source.word(pair[0]).tolist()), tuple(target.word(pair[1]).tolist())
        for word, seen in zip((x, y), occurrences, strict=True):
            seen.update(
                word[at : at + size]
                for size in range(1, RULE_STEPS + 1)
                for at in range(len(word) - size + 1)
            )
        steps = [(x[i.start : i.stop], y[j.start : j.stop]) for i, j, _ in sounds.scorer.align(*pair)]
        kept = [bool(a and b) and source.alphabet[a[0]].key == target.alphabet[b[0]].key for a, b in steps]
        for size in range(2, RULE_STEPS + 1):
            for at in range(len(steps) - size + 1):
                a, b = (sum(side, ()) for side in zip(*steps[at : at + size], strict=True))
                if a and b and len(a + b) > 2 and sum(kept[at : at + size]) <= (len(a) != len(b)):
                    found[a, b] += 1
    total = sum(count for run, count in occurrences[0].items() if len(run) == 1)
    for (a, b), links in found.items():
        sides = occurrences[0][a], occurrences[1][b]
        if links >= MIN_RULE_LINKS and links >= MIN_REGULARITY * min(sides):
            (left, left_key), (right, right_key) = _named(source, a), _named(target, b)
            yield Correspondence(left, right, left_key, right_key, links, _strength(links, *sides, total))


def _named(words: Words, run: Run) -> tuple[str, str]:
    return words.reader.join([words.label(symbol) for symbol in run]), " ".join(
        words.alphabet[symbol].key for symbol in run
    )
