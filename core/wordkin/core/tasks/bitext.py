"""What the tasks over running text share: setting `adaptive` to work on tokens."""

from collections.abc import Sequence

import numpy as np

from wordkin.core.arrays import Ints
from wordkin.core.errors import InvalidInput
from wordkin.core.methods.adaptive import Adaptive
from wordkin.core.methods.adaptive.corpus import COGNATE_SHARE, Forms
from wordkin.core.methods.base import Problem
from wordkin.core.tasks.call import Call, Text
from wordkin.core.words.encoding import Words, pack
from wordkin.core.words.notations import Reader

LONGEST_WORD = 40  # longer tokens match only exactly


def _readable(tokens: Sequence[str], reader: Reader, shortest: int) -> tuple[Words, Ints]:
    """The tokens that have sounds, and the place of each token among them or -1."""
    chosen = np.array(
        [
            at
            for at, token in enumerate(tokens)
            if shortest <= len(token) <= LONGEST_WORD and any(map(str.isalpha, token))
        ],
        np.int64,
    )
    # One made-up word keeps the arrays from being empty.
    words = pack([*(tokens[at] for at in chosen.tolist()), "a"], reader)
    sounding = np.flatnonzero((words.lengths > 0) & (words.lengths <= 4 * LONGEST_WORD))
    places = np.full(len(tokens) + 1, -1)
    places[np.append(chosen, -1)[sounding]] = np.arange(len(sounding))
    return words if len(sounding) == len(words) else words.take(sounding), places[:-1]


def on_tokens(
    call: Call, source: Sequence[str], target: Sequence[str], shortest: int = 1
) -> tuple[Adaptive, Forms]:
    settings, *readers = call.readers(Text(()), Text(()))
    sides = [
        _readable(tokens, reader, shortest) for tokens, reader in zip((source, target), readers, strict=True)
    ]
    if not all(len(words) for words, _ in sides):
        raise InvalidInput("source_profile", "leaves no word with a sound")
    method = Adaptive(
        Problem(sides[0][0], sides[1][0], settings, call.work, call.model.model if call.model else None)
    )
    if not method.informed:
        method.sounds = method.sounds.of_languages(method.problem, method.sounds.networks)
    return method, Forms(method.sounds, [places for _, places in sides], call.prior or COGNATE_SHARE)
