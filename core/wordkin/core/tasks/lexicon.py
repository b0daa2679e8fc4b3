"""The cognate pairs of a sentence-aligned corpus."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core import limits
from wordkin.core.arrays import Floats, Ints, Pairs
from wordkin.core.errors import InvalidInput, LimitExceeded, check_length, check_limit
from wordkin.core.methods.adaptive.corpus import Corpus
from wordkin.core.models.model import Model
from wordkin.core.tasks.bitext import on_tokens
from wordkin.core.tasks.call import Call, Info, require_adaptive
from wordkin.core.tasks.ranking import Wanted
from wordkin.core.words.tokens import Lines, Tokenizer, joined

DEFAULT_PROBABILITY = 0.5


class Lexicon(NamedTuple):
    sources: list[str]
    targets: list[str]
    probabilities: Floats
    counts: Ints
    info: Info
    model: Model | None


class Extraction:
    """Takes a corpus a part at a time, and keeps only the numbers of its tokens."""

    def __init__(self, call: Call, tokenized: bool, min_probability: float | None) -> None:
        require_adaptive(call)
        self._call, self._wanted = (
            call,
            Wanted(min_probability=DEFAULT_PROBABILITY if min_probability is None else min_probability),
        )
        self._tokenizers = Tokenizer(tokenized), Tokenizer(tokenized)
        self._parts: tuple[list[Lines], list[Lines]] = [], []
        self._lines = self._tokens = 0

    def add(self, source_lines: Sequence[str], target_lines: Sequence[str]) -> None:
        self._call.work.check()
        check_length("target_lines", self._lines + len(target_lines), self._lines + len(source_lines))
        sides = [
            tokenizer.read(lines)
            for tokenizer, lines in zip(self._tokenizers, (source_lines, target_lines), strict=True)
        ]
        for field, lines, parts in zip(("source_lines", "target_lines"), sides, self._parts, strict=True):
            if len(long := np.flatnonzero(np.diff(lines.offsets) > limits.LINE_TOKENS)):
                raise LimitExceeded(
                    field,
                    f"is over the limit of {limits.LINE_TOKENS:,} tokens; give a sentence a line",
                    (long + self._lines).tolist(),
                )
            parts.append(lines)
            self._tokens += len(lines.tokens)
        self._lines += len(source_lines)
        check_limit("source_lines", self._tokens, limits.CORPUS_TOKENS, "tokens")
        check_limit("source_lines", max(map(len, self._tokenizers)), limits.CORPUS_WORDS, "distinct tokens")

    def finish(self, one_to_one: bool, with_model: bool) -> Lexicon:
        call, words = self._call, [tokenizer.words for tokenizer in self._tokenizers]
        for field, side in zip(("source_lines", "target_lines"), words, strict=True):
            if not side:
                raise InvalidInput(field, "has no words")
        method, forms = on_tokens(call, words[0], words[1])
        corpus = Corpus(
            joined(self._parts[0]), joined(self._parts[1]), (len(words[0]), len(words[1])), call.work
        )
        self._parts = [], []
        if not call.model and method.enough(min(map(len, words)), "words on one side"):
            forms = corpus.learn(forms)
            method.sounds = forms.sounds
        pairs, counts, translation, cognate = corpus.entries(forms)
        probabilities = np.where(cognate > 1e-6, translation * cognate, -1)
        order = self._wanted.order(
            pairs.keys, probabilities * (1 + 1e-9 * np.minimum(counts, 1000)), probabilities
        )
        order = order[_first_of_each(pairs.take(order))] if one_to_one else order
        sources, targets = (
            [side[at] for at in column[order].tolist()] for side, column in zip(words, pairs, strict=True)
        )
        model = method.learned().changed(settings=method.problem.settings) if with_model else None
        return Lexicon(
            sources, targets, probabilities[order], counts[order], call.info(method, forms.prior), model
        )


def _first_of_each(pairs: Pairs) -> Ints:
    """The pairs that no earlier kept pair shares a word with."""
    sources, targets, kept = set(), set(), []
    for at, (source, target) in enumerate(zip(pairs.sources.tolist(), pairs.targets.tolist(), strict=True)):
        if source not in sources and target not in targets:
            sources.add(source)
            targets.add(target)
            kept.append(at)
    return np.array(kept, np.int64)
