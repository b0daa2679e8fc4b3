"""Compiling every kernel, or loading it from the cache, by running each task once on made-up words."""

from functools import cache
from itertools import product

from wordkin.core.methods import METHODS
from wordkin.core.models.settings import Settings
from wordkin.core.tasks import lexicon, pairs, ranking, sentences
from wordkin.core.tasks.call import Call, Text, Vocabularies
from wordkin.core.work import Work


@cache
def warm_up() -> None:
    words = ["".join(letters) for letters in product("ptkm", "ai", "snl", "kt", "aou", "mrs")]
    text, few = Text(words * 2), Text(words[::9])
    for name, method in METHODS.items():
        call = Call(Settings(name), Work(threads=1))
        ranking.rank_word_list(call, ranking.Translations(few, few), ranking.Wanted(explain=True))
        if not method.needs_learning:
            pairs.score_pair(call, Text(words[:1]), Text(words[1:2]))
            ranking.rank_vocabulary(
                call, Vocabularies(text, text if method.learns else few), ranking.Wanted()
            )
    call, lines = Call(Settings(), Work(threads=1)), [" ".join(words[at : at + 5]) for at in range(0, 200, 3)]
    sentences.align_sentences(call, lines, lines, tokenized=False, exact_only=False)
    (extraction := lexicon.Extraction(call, False, None)).add(lines, lines)
    extraction.finish(one_to_one=False, with_model=False)
