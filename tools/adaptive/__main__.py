"""Rebuild the shipped parameters of `adaptive` from the training data: python -m tools.adaptive DATA"""

import sys
from pathlib import Path

import msgspec

from tools.adaptive import hmm, lists, stability, vocabularies
from tools.adaptive.episodes import episodes
from tools.adaptive.learner import DATA, save
from wordkin.core import networks


def main(data: Path) -> None:
    families = [stability.family_effects(path) for path in sorted((data / "wordlists/train").glob("*.tsv"))]
    (DATA / "stability.json").write_bytes(msgspec.json.encode(stability.profiles(families)) + b"\n")
    save("hmm", hmm.fit(list(lists.examples(data))))
    save("vocabularies", vocabularies.fit(episodes(data), networks.shipped("hmm")))


main(Path(sys.argv[1]))
