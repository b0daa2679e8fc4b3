"""Compile the WordNet index that the wheel ships: python tools/compile_wordnet.py [WORDNET_FOLDER]

The folder holds WordNet 3.0's database, as Debian's wordnet-base and wordnet-sense-index install it.
"""

import shutil
import sys
import tempfile
import warnings
import zipfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import nltk
import numpy as np
from nltk.corpus.reader import WordNetCorpusReader

from wordkin.core.meaning.wordnet import MODIFIER, NOUN, VERB

OUTPUT = Path(__file__).parents[1] / "core/wordkin/core/data/wordnet.npz"
KINDS = {"n": NOUN, "v": VERB}


class Reader(WordNetCorpusReader):
    def map_wn(self, version: str = "") -> None:
        """NLTK would look for its own download, to map other languages onto it."""


def text(lines: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def table(name: str, rows: list[list[int]]) -> dict[str, np.ndarray]:
    # Differences compress better than the numbers themselves.
    columns = np.diff([column for row in rows for column in sorted(row)], prepend=0)
    return {name: columns.astype(np.int32), f"{name}_counts": np.array(list(map(len, rows)), np.uint16)}


def compile_index(wordnet: Any) -> dict[str, np.ndarray]:
    synsets = [synset for part in KINDS for synset in wordnet.all_synsets(part)]
    numbers = {synset: number for number, synset in enumerate(synsets)}
    senses, kinds, uses = defaultdict(set), Counter(), Counter()
    for synset in wordnet.all_synsets():
        for lemma in synset.lemmas():
            name = lemma.name().lower().replace("_", " ").replace("-", " ")
            if synset.pos() != "v":
                uses[name] += (lemma.count() + 0.1) * (-1 if synset.pos() == "n" else 1)
            # Glosses name kinds of things, so people and places only add false links.
            if synset in numbers and not synset.instance_hypernyms():
                senses[name].add(numbers[synset])
                kinds[name] |= KINDS[synset.pos()]
    lemmas = sorted(senses)
    irregular = [
        f"{form}\t{kind}\t{bases[0]}"
        for part, kind in KINDS.items()
        for form, bases in sorted(wordnet._exception_map[part].items())
        if form.isalpha() and bases[0] in senses
    ]
    parts = [s.part_meronyms() + s.member_meronyms() + s.substance_meronyms() for s in synsets]
    return {
        "lemmas": text(lemmas),
        "irregular": text(irregular),
        "kinds": np.array([kinds[name] | MODIFIER * (uses[name] > 0) for name in lemmas], np.uint8),
        **table("senses", [list(senses[name]) for name in lemmas]),
        **table("hypernyms", [[numbers[other] for other in synset.hypernyms()] for synset in synsets]),
        **table("meronyms", [[numbers[other] for other in found] for found in parts]),
    }


def main(source: str = "/usr/share/wordnet") -> None:
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(source, folder, dirs_exist_ok=True)
        # NLTK needs the names of the 45 lexicographer files, which Debian lacks and the index does not use.
        (Path(folder) / "lexnames").write_text(
            "".join(f"{number:02} file{number} 0\n" for number in range(45))
        )
        nltk.data.path.append(folder)
        arrays = compile_index(Reader(folder, None))
    with zipfile.ZipFile(OUTPUT, "w") as archive:
        for name, array in arrays.items():
            entry = zipfile.ZipInfo(f"{name}.npy")  # no date, so that the file is reproducible
            entry.compress_type = zipfile.ZIP_DEFLATED
            with archive.open(entry, "w") as file:
                np.save(file, array)


if __name__ == "__main__":
    main(*sys.argv[1:])
