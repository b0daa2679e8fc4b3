"""The table of correspondences that an adapted model shows: single letters, and rules of several."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from wordkin.core.methods.adaptive.counting import Teachers
from wordkin.core.methods.adaptive.hmm import PairHmm
from wordkin.core.methods.correspondence import DECIMALS, Correspondence
from wordkin.core.words.encoding import Words
from wordkin.core.work import Work

MIN_LINKS, MIN_RULE_LINKS = 1.5, 3
LIKELY = 0.5
RULE_PAIRS, RULE_STEPS = 3000, 3
MIN_REGULARITY = 0.3  # of the rarer side's occurrences, the share that a rule must cover
Run = tuple[int, ...]  # of symbols


def table(hmm: PairHmm, teachers: Teachers, work: Work) -> list[Correspondence]:
    """Strongest first."""
    rules = [*_of_letters(hmm), *_of_runs(hmm, teachers, work)]
    return sorted((rule for rule in rules if rule.strength > 0), key=lambda rule: -rule.strength)


def _strength(links: float, source: float, target: float, total: float) -> float:
    """The links times the log of how much more frequent they are than by chance."""
    return round(links * math.log(links * total / (source * target)), DECIMALS)


def _of_letters(hmm: PairHmm) -> Iterator[Correspondence]:
    assert hmm.known
    known, source, target = hmm.known, hmm.source.words, hmm.target.words
    source_symbols, target_symbols = (
        {segment.key: symbol for symbol, segment in enumerate(words.alphabet)} for words in (source, target)
    )
    rows, columns, counts = np.array(known.links).reshape(-1, 3).T
    by_row, by_column = np.bincount(rows.astype(int), counts), np.bincount(columns.astype(int), counts)
    for row, column, links in known.links:
        if links >= MIN_LINKS:
            x, y = known.source.letters[row].key, known.target.letters[column].key
            labels = source.label(source_symbols[x]), target.label(target_symbols[y])
            strength = _strength(links, by_row[row], by_column[column], counts.sum())
            yield Correspondence(*labels, x, y, links, strength)


def _of_runs(hmm: PairHmm, teachers: Teachers, work: Work) -> Iterator[Correspondence]:
    """Stretches of likely cognates' alignments that recur, and that single links do not account for."""
    source, target = hmm.source.words, hmm.target.words
    found: Counter[tuple[Run, Run]] = Counter()
    in_source: Counter[Run] = Counter()
    in_target: Counter[Run] = Counter()
    for pair in teachers.pairs.take(np.flatnonzero(teachers.weights > LIKELY)[:RULE_PAIRS]).each():
        work.check()
        x, y = tuple(source.word(pair[0]).tolist()), tuple(target.word(pair[1]).tolist())
        in_source.update(_runs(x))
        in_target.update(_runs(y))
        steps = [(x[i.start : i.stop], y[j.start : j.stop]) for i, j, _ in hmm.align(*pair)]
        found.update(_changes(steps, source, target))
    total = sum(count for run, count in in_source.items() if len(run) == 1)
    for (a, b), links in found.items():
        if links >= MIN_RULE_LINKS and links >= MIN_REGULARITY * min(in_source[a], in_target[b]):
            strength = _strength(links, in_source[a], in_target[b], total)
            labels = _label(source, a), _label(target, b)
            yield Correspondence(*labels, _key(source, a), _key(target, b), links, strength)


def _runs(word: Run) -> Iterator[Run]:
    for size in range(1, RULE_STEPS + 1):
        yield from (word[at : at + size] for at in range(len(word) - size + 1))


def _changes(steps: list[tuple[Run, Run]], source: Words, target: Words) -> Iterator[tuple[Run, Run]]:
    """The stretches of an alignment in which no letter stays the same, or one beside a gain or a loss."""
    same = [bool(a and b) and source.alphabet[a[0]].key == target.alphabet[b[0]].key for a, b in steps]
    for size in range(2, RULE_STEPS + 1):
        for at in range(len(steps) - size + 1):
            a, b = (sum(side, ()) for side in zip(*steps[at : at + size], strict=True))
            may_stay = 0 if len(a) == len(b) else 1
            if a and b and len(a + b) > 2 and sum(same[at : at + size]) <= may_stay:
                yield a, b


def _label(words: Words, run: Run) -> str:
    return words.reader.join([words.label(symbol) for symbol in run])


def _key(words: Words, run: Run) -> str:
    return " ".join(words.alphabet[symbol].key for symbol in run)
