"""Finding cognate sets across many languages."""

from collections.abc import Iterable
from typing import Unpack

from wordkin.client import replies
from wordkin.client.call import Call, Progress, Step
from wordkin.client.options import Options, put, put_options
from wordkin.client.results import CognateSets, Word
from wordkin.client.words import as_list, is_missing, put_words, texts
from wordkin.v1 import wordkin_pb2 as pb


def find_cognate_sets(
    words: Iterable[Word],
    languages: Iterable[str],
    meanings: Iterable[str],
    *,
    known_sets: Iterable[int | None] | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Call[CognateSets]:
    """Put words into cognate sets. A word with a positive number in `known_sets` keeps that set."""
    listed, names, senses = (
        as_list(words, "words"),
        texts(languages, "languages"),
        texts(meanings, "meanings"),
    )
    request = pb.FindCognateSetsRequest(languages=names, meanings=senses)
    put_words(request.words, listed, "words")
    if known_sets is not None:
        # A column of integers with gaps comes from pandas as floats.
        known = [0 if is_missing(one) else one for one in as_list(known_sets, "known_sets")]
        put(
            request,
            "known_sets",
            [int(one) if isinstance(one, float) and one.is_integer() else one for one in known],
        )
    put_options(request.options, options)

    def finish(parts: list[pb.FindCognateSetsResponse]) -> CognateSets:
        return CognateSets(
            listed, names, senses, **replies.columns(parts, "sets"), **replies.info(parts[-1].info)
        )

    return Call("FindCognateSets", [Step(request)], finish, progress)
