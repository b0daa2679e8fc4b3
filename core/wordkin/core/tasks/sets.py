"""Finding the cognate sets of a word list in many languages."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkin.core import limits
from wordkin.core.arrays import Floats, Ints, numbered
from wordkin.core.errors import InvalidInput, check_length, check_limit
from wordkin.core.methods.adaptive import family
from wordkin.core.tasks.call import Call, Info, Text, require_adaptive
from wordkin.core.words.encoding import encode


class CognateSets(NamedTuple):
    ids: Ints
    confidences: Floats
    info: Info


def find_cognate_sets(
    call: Call, text: Text, languages: Sequence[str], meanings: Sequence[str], known: Ints
) -> CognateSets:
    """`known` is empty, or has for each word the set that it keeps, or 0."""
    require_adaptive(call)
    count = len(text.forms)
    if call.model:
        raise InvalidInput("model", "is about two languages; each two of these learn their own")
    if call.settings.target_profile or call.settings.target_notation != call.settings.source_notation:
        raise InvalidInput("notation", "all words are read one way: give notation, and source_profile if any")
    if not count:
        raise InvalidInput("words", "has no words")
    check_limit("words", count, limits.WORDS, "words")
    check_length("known_sets", len(known) or count, count)
    check_limit("known_sets", int(known.max(initial=0)), 2**31, "as an id")
    for field, names in (("languages", languages), ("meanings", meanings)):
        check_length(field, len(names), count)
        if blank := [index for index, name in enumerate(names) if not name.strip()]:
            raise InvalidInput(field, "is blank", blank)
    by_language, by_meaning = numbered(languages), numbered(meanings)
    sizes = np.bincount(by_meaning)
    check_limit("languages", int(by_language.max()) + 1, limits.LANGUAGES, "languages")
    check_limit("meanings", int(sizes.max()), limits.SYNONYMS, "words with one meaning")
    check_limit(
        "meanings", int(sizes @ (sizes - 1)) // 2, limits.RELATED_PAIRS, "pairs with the same meaning"
    )
    settings, reader, _ = call.readers(text, text)
    words = encode(text.marked(), reader, "words")
    info = Info(call.signature(settings), call.prior, unknown=words.unknown())
    if len(set(zip(languages, meanings, strict=True))) == len(sizes):
        info.warnings.append("no two languages share a meaning, so there was nothing to compare")

    known = known if len(known) else np.zeros(count, np.int64)
    found = family.chances(
        by_meaning, family.compare(words, by_language, by_meaning, settings, call.work), call.prior
    )
    ids, confidences, fresh = known.copy(), np.empty(count), int(known.max()) + 1
    for rows, direct in zip(family.groups(by_meaning), found, strict=True):
        call.work.check()
        clusters, confidences[rows] = family.cluster(family.with_third_languages(direct), known[rows])
        for members in family.groups(numbered(clusters.tolist())):
            given = known[rows[members]].max()
            ids[rows[members]], fresh = given or fresh, fresh + (not given)
    return CognateSets(ids, confidences, info)
