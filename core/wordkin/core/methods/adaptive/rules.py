"""The table that an adapted model shows: single letters, lost sounds, and rules of several."""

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
MIN_LOSS = 0.5  # of a sound's occurrences, the share that must answer to nothing
Run = tuple[int, ...]  # of symbols
Steps = list[tuple[Run, Run]]


def table(hmm: PairHmm, teachers: Teachers, work: Work) -> list[Correspondence]:
    """Strongest first."""
    source, target, aligned = hmm.source.words, hmm.target.words, _aligned(hmm, teachers, work)
    losses = list(_of_losses(aligned, source, target))
    lost = {(rule.source_key, rule.target_key) for rule in losses}
    rules = [*_of_letters(hmm), *losses, *_of_runs(aligned, lost, source, target)]
    return sorted((rule for rule in rules if rule.strength > 0), key=lambda rule: -rule.strength)


def _aligned(hmm: PairHmm, teachers: Teachers, work: Work) -> list[Steps]:
    """The alignments of the likely cognates."""
    aligned = []
    for source, target in teachers.pairs.take(np.flatnonzero(teachers.weights > LIKELY)[:RULE_PAIRS]).each():
        work.check()
        x, y = tuple(hmm.source.words.word(source).tolist()), tuple(hmm.target.words.word(target).tolist())
        aligned.append([(x[i.start : i.stop], y[j.start : j.stop]) for i, j, _ in hmm.align(source, target)])
    return aligned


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


def _of_losses(aligned: list[Steps], source: Words, target: Words) -> Iterator[Correspondence]:
    """The sounds that regularly answer to nothing."""
    steps = Counter(step for pair in aligned for step in pair)
    in_source: Counter[Run] = Counter()
    in_target: Counter[Run] = Counter()
    for (a, b), count in steps.items():
        in_source[a] += count
        in_target[b] += count
    for (a, b), links in steps.items():
        occurrences = in_source[a] if a else in_target[b]
        if not (a and b) and links >= max(MIN_RULE_LINKS, MIN_LOSS * occurrences):
            strength = _strength(links, in_source[a], in_target[b], steps.total())
            yield Correspondence(
                _label(source, a), _label(target, b), _key(source, a), _key(target, b), links, strength
            )


def _of_runs(
    aligned: list[Steps], lost: set[tuple[str, str]], source: Words, target: Words
) -> Iterator[Correspondence]:
    """Stretches of the alignments that recur, and that single links and losses do not account for."""
    found: Counter[tuple[Run, Run]] = Counter()
    in_source: Counter[Run] = Counter()
    in_target: Counter[Run] = Counter()
    for steps in aligned:
        x, y = _joined(steps)
        in_source.update(_runs(x))
        in_target.update(_runs(y))
        found.update(_changes(steps, lost, source, target))
    total = sum(count for run, count in in_source.items() if len(run) == 1)
    for (a, b), links in found.items():
        if links >= MIN_RULE_LINKS and links >= MIN_REGULARITY * min(in_source[a], in_target[b]):
            strength = _strength(links, in_source[a], in_target[b], total)
            labels = _label(source, a), _label(target, b)
            yield Correspondence(*labels, _key(source, a), _key(target, b), links, strength)


def _runs(word: Run) -> Iterator[Run]:
    for size in range(1, RULE_STEPS + 1):
        yield from (word[at : at + size] for at in range(len(word) - size + 1))


def _joined(steps: Steps) -> tuple[Run, Run]:
    return sum((a for a, _ in steps), ()), sum((b for _, b in steps), ())


def _changes(
    steps: Steps, lost: set[tuple[str, str]], source: Words, target: Words
) -> Iterator[tuple[Run, Run]]:
    """The stretches of an alignment in which no letter stays the same, or one beside a gain or a loss.

    A sound that is lost anyway makes no rule with a neighbour that stays.
    """
    keys = [(_key(source, a), _key(target, b)) for a, b in steps]
    for size in range(2, RULE_STEPS + 1):
        for at in range(len(steps) - size + 1):
            a, b = _joined(steps[at : at + size])
            stretch = keys[at : at + size]
            may_stay = 0 if len(a) == len(b) or not lost.isdisjoint(stretch) else 1
            if a and b and len(a + b) > 2 and sum(x == y for x, y in stretch) <= may_stay:
                yield a, b


def _label(words: Words, run: Run) -> str:
    return words.reader.join([words.label(symbol) for symbol in run]) if run else ""


def _key(words: Words, run: Run) -> str:
    return " ".join(words.alphabet[symbol].key for symbol in run)
