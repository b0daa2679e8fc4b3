"""The compiled index of WordNet 3.0: lemmas, their senses, and the links between senses."""

from functools import cache
from importlib.resources import files

import numpy as np
from scipy.sparse import csr_array

from wordkin.core.arrays import offsets_of

NOUN, VERB, MODIFIER = 1, 2, 4  # a modifier is a lemma that is mostly used as an adjective or adverb
_ENDINGS = {
    NOUN: [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")],
    VERB: [
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ied", "y"),
        ("ed", "e"),
        ("ed", ""),
        ("ing", "e"),
        ("ing", ""),
    ],
}


class WordNet:
    def __init__(self) -> None:
        with (files("wordkin.core") / "data/wordnet.npz").open("rb") as file, np.load(file) as index:
            lemmas = index["lemmas"].tobytes().decode().split("\n")
            self.numbers = dict(zip(lemmas, range(len(lemmas)), strict=True))
            self._kinds: list[int] = index["kinds"].tolist()
            rows = (line.split("\t") for line in index["irregular"].tobytes().decode().split("\n"))
            self._irregular: dict[tuple[str, int], str] = {
                (form, int(kind)): lemma for form, kind, lemma in rows
            }
            senses = len(index["hypernyms_counts"])

            def table(name: str) -> csr_array[np.float32]:
                counts, columns = index[f"{name}_counts"], index[name].cumsum()
                return csr_array(
                    (np.ones(len(columns), np.float32), columns, offsets_of(counts)), (len(counts), senses)
                )

            self.senses = table("senses")
            # One link, in either direction.
            self.hypernyms, self.meronyms = (
                (links + links.T).tocsr() for links in map(table, ("hypernyms", "meronyms"))
            )

    def has(self, lemma: str, kind: int) -> bool:
        return lemma in self.numbers and bool(self._kinds[self.numbers[lemma]] & kind)

    def lemma(self, word: str, kind: int) -> str | None:
        """The dictionary form of a word as a noun or a verb, if it has one."""
        if irregular := self._irregular.get((word, kind)):
            return irregular
        stems = [word[: -len(ending)] + base for ending, base in _ENDINGS[kind] if word.endswith(ending)]
        # "Eyes" and "teeth" have entries of their own, but "grass" and "bed" are no inflections.
        stems = [stem for stem in stems if len(stem) > 2 and not word.endswith("ss")]
        return next((stem for stem in (*stems, word) if self.has(stem, kind)), None)


load = cache(WordNet)
