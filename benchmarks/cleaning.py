"""From documents to a clean corpus, on the test data: python -m benchmarks.cleaning DATA [PART...]

The parts are collections, noise and opusfilter; by default all run.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from scipy.stats import mannwhitneyu

from benchmarks import corpora
from benchmarks.report import table
from wordkin.client import Client, evaluation

EXAMPLES = Path(__file__).parents[1] / "examples"


def area(scores: Any, good: Any) -> float:
    """Under the ROC curve."""
    return float(mannwhitneyu(scores[good], scores[~good]).statistic / good.sum() / (~good).sum())


def _with_mean(rows: list[Any]) -> list[Any]:
    return [*rows, ("mean", *np.mean([row[1:] for row in rows], 0).tolist())]


def pairs_and_beads(kin: Client, folder: Path) -> tuple[float, float]:
    """The F1 of the pairs of documents, and the strict F1 of the beads in the right ones."""
    gold = corpora.collection(folder)
    found = {
        (pair.source, pair.target): pair.beads for pair in kin.align_documents(gold.sources, gold.targets)
    }
    right = found.keys() & gold.beads.keys()
    beads = evaluation.strict_f1([(found[pair], gold.beads[pair]) for pair in right])
    return 2 * len(right) / (len(found) + len(gold.beads)), beads


def collections(kin: Client, data: Path) -> None:
    rows = [
        (folder.name, *pairs_and_beads(kin, folder)) for folder in sorted(data.glob("collections/test/*"))
    ]
    table("Collections", ["Set", "Pairs of documents, F1", "Beads, strict F1"], _with_mean(rows))


def noise(kin: Client, data: Path) -> None:
    rows = []
    for path in sorted(data.glob("noisy/test/*.tsv")):
        sources, targets, kinds = corpora.noisy(path)
        good, half = np.array(kinds) == "good", len(kinds) // 2
        chances = kin.score_sentences(sources, targets).probabilities
        kin.score_sentences(sources[:half], targets[:half], save_as=path.stem)
        later = zip(sources[half:], targets[half:], strict=True)
        singly = np.array([kin.score_sentences([x], [y], model=path.stem).probabilities[0] for x, y in later])
        rows.append(
            (path.stem, area(chances, good), ((chances >= 0.5) == good).mean(), area(singly, good[half:]))
        )
    header = ["Set", "Area", "Right at .5", "Area, one pair at a time with a model from the other half"]
    table("Noise", header, _with_mean(rows))


def _run(command: list[str], folder: Path) -> float:
    environment = os.environ | {"WORDKIN_MODELS": str(folder)}
    environment["PYTHONPATH"] = os.pathsep.join([str(EXAMPLES), environment.get("PYTHONPATH", "")])
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def _in_opusfilter(step: dict[str, Any], folder: Path) -> tuple[Any, float]:
    """The scores of the one filter of a step, and the time that they took."""
    (folder / "step.yaml").write_text(yaml.safe_dump({"steps": [step]}))
    seconds = _run(["opusfilter", "--overwrite", "step.yaml"], folder)
    lines = (folder / "scores.jsonl").read_text().splitlines()
    return np.array([np.max(*json.loads(line).values()) for line in lines]), seconds


def opusfilter(_: Client, data: Path) -> None:
    """The example's filter beside OpusFilter's own, which takes eflomal's worse direction and no copies."""
    own, rows = yaml.safe_load((EXAMPLES / "opusfilter.yaml").read_text())["steps"][-1], []
    peer = {"type": "score", "parameters": own["parameters"] | {"filters": [{"WordAlignFilter": {}}]}}
    for path in sorted(data.glob("noisy/test/*.tsv")):
        sources, targets, kinds = map(np.array, corpora.noisy(path))
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            for suffix, lines in (("src", sources), ("tgt", targets)):
                (folder / f"corpus.{suffix}").write_text("\n".join(lines) + "\n", encoding="utf-8")
            learning = _run(
                [
                    sys.executable,
                    "-m",
                    "wordkin.cli",
                    "filter",
                    "corpus.src",
                    "corpus.tgt",
                    "--save-as",
                    "corpus",
                ],
                folder,
            )
            (chances, seconds), (costs, peer_seconds) = (_in_opusfilter(step, folder) for step in (own, peer))
        by_peer = np.where(sources == targets, -np.inf, -costs)
        rows.append(
            (
                path.stem,
                area(chances, kinds == "good"),
                learning + seconds,
                area(by_peer, kinds == "good"),
                peer_seconds,
            )
        )
    header = ["Set", "Wordkin, area", "seconds with learning", "WordAlignFilter, area", "seconds"]
    table("In OpusFilter", header, _with_mean(rows))


def main(data: Path, *names: str) -> None:
    if not (data / "noisy").exists():
        return print("Skipped: this data has no noisy corpora and no collections.")
    parts = {part.__name__: part for part in (collections, noise, opusfilter)}
    with tempfile.TemporaryDirectory() as models, Client.local(models) as kin:
        for name in names or parts:
            parts[name](kin, data)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
