"""Sentence alignment and lexicons on the test data: python -m benchmarks.bitext DATA"""

import io
import sys
import tempfile
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from anyascii import anyascii
from rapidfuzz.distance import LCSseq

from benchmarks import gold
from benchmarks.report import table
from wordkin.client import Client, evaluation
from wordkin.client.files import exports

HUNALIGN = {"textberg-de-fr-test": 0.765, "parice-en-is": 0.824, "candide-en-el": 0.654}
EFLOMAL_RUNS = 5


def sentences(kin: Client, data: Path) -> None:
    rows = []
    for name, peer in HUNALIGN.items():
        documents = gold.documents(data / "sentences/test" / name)
        found = (
            [(kin.align_sentences(x, y, exact_only=exact).beads, beads) for x, y, beads in documents]
            for exact in (False, True)
        )
        rows.append((name, peer, *map(evaluation.strict_f1, found)))
    texts = gold.documents(data / "sentences/test/textberg-de-fr-test")
    pairs = kin.align_documents([text[0] for text in texts], [text[1] for text in texts], paired=True)
    together = evaluation.strict_f1([(pair.beads, text[2]) for pair, text in zip(pairs, texts, strict=True)])
    print(f"Text+Berg, with its documents aligned together: {together:.3f}")
    table("Sentence alignment, strict F1", ["Set", "hunalign", "Wordkin", "Exact matches only"], rows)
    documents = gold.documents(data / "sentences/test/textberg-de-fr-test")
    chances = np.array(
        [[kin.align_sentences(x[0], y[1]).translation_probability for y in documents] for x in documents]
    )
    wrong = chances[~np.eye(len(chances), dtype=bool)]
    print(f"\nText+Berg: right pairs from {chances.diagonal().min():.3f}, wrong ones up to {wrong.max():.3f}")


class WordAlignments:
    """A set's gold sentences first, then its unlabelled ones."""

    def __init__(self, folder: Path) -> None:
        self.source, self.target = (
            [
                line.lower()
                for path in (folder / name, folder / f"extra.{name}")
                if path.exists()
                for line in gold.lines(path)
            ]
            for name in ("src.txt", "tgt.txt")
        )
        links = [
            (line, link) for line, text in enumerate(gold.lines(folder / "gold.txt")) for link in text.split()
        ]
        self.count = links[-1][0] + 1
        self.sure = {(line, link) for line, link in links if "p" not in link}
        self.possible = {(line, link.replace("p", "-")) for line, link in links}

    def error_rate(self, priors: list[str]) -> float:
        import eflomal

        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder) / "links"
            eflomal.Aligner().align(
                self.source,
                self.target,
                links_filename_fwd=str(output),
                priors_input=io.StringIO("\n".join(priors)) if priors else None,
                quiet=True,
            )
            found = {
                (line, link)
                for line, text in enumerate(gold.lines(output)[: self.count])
                for link in text.split()
            }
        return 100 * (
            1 - (len(found & self.sure) + len(found & self.possible)) / (len(found) + len(self.sure))
        )

    def together(self, lines: int | None = None) -> set[tuple[str, str]]:
        return {
            pair
            for x, y in zip(self.source[:lines], self.target[:lines], strict=True)
            for pair in product(x.split(), y.split())
        }

    def right(self, pairs: set[Any]) -> tuple[int, float]:
        """Of the pairs that meet in a gold sentence, how many the gold links somewhere, and their share."""
        places = ((line, *map(int, link.split("-"))) for line, link in self.possible)
        linked = {(self.source[line].split()[i], self.target[line].split()[j]) for line, i, j in places}
        judged = pairs & self.together(self.count)
        return len(judged & linked), len(judged & linked) / len(judged)


def lexicons(kin: Client, folders: list[Path], runs: int = EFLOMAL_RUNS) -> None:
    rows = []
    for folder in folders:
        corpus = WordAlignments(folder)
        alike = {
            pair for pair in corpus.together() if LCSseq.normalized_similarity(*map(anyascii, pair)) >= 0.58
        }
        lexicon = kin.extract_lexicon(
            corpus.source, corpus.target, tokenized=True, min_probability=exports.EFLOMAL_PROBABILITY
        )
        priors = (
            [],
            [f"LEX\t{x}\t{y}\t1" for x, y in sorted(alike)],
            exports.lexicon_lines(lexicon, "eflomal")[0],
        )
        errors = [f"{np.mean([corpus.error_rate(some) for _ in range(runs)]):.1f}" for some in priors]
        words = {
            pair
            for pair in alike
            if min(map(len, pair)) >= 4 and all(any(map(str.isalpha, word)) for word in pair)
        }
        rows.append(
            (
                folder.name,
                *errors,
                *corpus.right(words),
                *corpus.right({entry[:2] for entry in lexicon if entry.probability > 0.5}),
            )
        )
    header = [
        "Set",
        "Error, no priors",
        "LCSR priors",
        "Wordkin's priors",
        "LCSR: right pairs",
        "precision",
        "Wordkin: right pairs",
        "precision",
    ]
    table(
        "eflomal, and lexicons",
        header,
        [*rows, ("mean", *(f"{mean:.3g}" for mean in np.array(rows)[:, 1:].astype(float).mean(0)))],
    )


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as models, Client.local(models) as kin:
        sentences(kin, data)
        lexicons(kin, sorted((data / "word-alignments/test").iterdir()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
