"""What each kind of evidence adds on families left out of the fit: python -m tools.adaptive.ablation DATA

Each kind is removed by patching the engine, so the figures come from the code that serves calls. Where a
network had it as an input, the networks are fitted again without it. Only the training data is read.
"""

import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np

from benchmarks import gold
from benchmarks.report import table
from tools.adaptive import episodes, hmm, lists, stability, vocabularies
from wordkin.client import Client
from wordkin.core import networks as shipped_networks
from wordkin.core.kernels import features
from wordkin.core.meaning import related
from wordkin.core.meaning import stability as meanings
from wordkin.core.meaning.relations import bits
from wordkin.core.meaning.vectors import Closeness, GlossVectors
from wordkin.core.methods.adaptive.contexts import ContextOdds
from wordkin.core.methods.adaptive.edges import EdgeOdds
from wordkin.core.methods.lesson import TooLittle
from wordkin.core.networks import Networks
from wordkin.core.ranking import rivals, synonyms
from wordkin.core.ranking.lists import ListLesson
from wordkin.core.ranking.probabilities import TRANSLATION_PRIOR

LEFT_OUT = ("iecor", "utoaztecan", "ob_ugrian", "mon_khmer", "chinese_2004")
LEFT_OUT_VOCABULARIES = "oceanic", "katakana"
LISTS, MIN_COGNATES = 100, 6
MANY_COGNATES = 100
TOP = 20_000


def identity_alone(*features: str) -> int:
    return bits(*(feature for feature in features if feature.endswith("identity")))


def unrivalled(field: rivals.Field, candidates: Any, *_: object) -> rivals.Verdict:
    return rivals.Verdict(candidates.scores, TRANSLATION_PRIOR / max(field.sizes))


class Removal(NamedTuple):
    name: str
    patched: Callable[[], AbstractContextManager[Any]] = nullcontext
    refit: bool = False


def altered(owner: Any, name: str, change: Callable[[Any], Any]) -> AbstractContextManager[Any]:
    """Pass the results of a function through `change`."""
    function = getattr(owner, name)
    return patch.object(owner, name, lambda *arguments: change(function(*arguments)))


LIST_REMOVALS = [
    Removal("nothing"),
    Removal("per-segment traits", lambda: altered(features, "places", np.zeros_like), refit=True),
    Removal("rivalry of synonyms", lambda: altered(synonyms, "among_synonyms", np.zeros_like)),
    Removal("the second round", lambda: patch.object(ListLesson, "rounds", 1)),
    Removal("correspondences", lambda: patch.object(ListLesson, "rounds", 0)),
    # Correspondences build on the languages' statistics, so this row is to be read against the one above.
    Removal(
        "correspondences and language statistics",
        lambda: patch.object(ListLesson, "judge", side_effect=TooLittle),
    ),
    Removal("concept stability", lambda: patch.object(meanings, "shipped", dict)),
]
VOCABULARY_REMOVALS = [
    Removal("nothing"),
    Removal("WordNet's relations", lambda: patch.object(related, "bits", identity_alone), refit=True),
    Removal(
        "word vectors",
        lambda: altered(GlossVectors, "closeness", lambda found: Closeness(*map(np.zeros_like, found))),
        refit=True,
    ),
    Removal("edges", lambda: altered(EdgeOdds, "of", np.zeros_like), refit=True),
    Removal("contexts", lambda: altered(ContextOdds, "of", np.zeros_like), refit=True),
    Removal("rivals", lambda: patch.object(rivals, "weigh", unrivalled)),
]


def report(
    title: str,
    removals: Sequence[Removal],
    fit: Callable[[], Mapping[str, Networks]],
    cases: Mapping[str, Sequence[Any]],
    measure: Callable[[Any], float],
) -> Mapping[str, Networks]:
    """Print a row for each removal, with a column for each group of cases. Gives the full networks."""
    full = fit()

    def row(removal: Removal) -> tuple[object, ...]:
        with (
            removal.patched(),
            patch.object(shipped_networks, "shipped", (fit() if removal.refit else full).get),
        ):
            figures = [np.mean([measure(one) for one in group]) for group in cases.values()]
        return removal.name, *figures, np.mean(figures)

    table(title, ["Removed", *cases, "Mean"], map(row, removals))
    return full


def on_lists(kin: Client, data: Path) -> Networks:
    folder = data / "wordlists/train"
    examples = [one for one in lists.examples(data) if one.family not in LEFT_OUT]
    profiles = stability.profiles(
        [stability.family_effects(path) for path in sorted(folder.glob("*.tsv")) if path.stem not in LEFT_OUT]
    )
    columns = {name: (name, "TOKENS") for name in LEFT_OUT} | {"iecor, spelled": ("iecor", "ORTHOGRAPHY")}
    cases = {
        title: [
            one
            for one in gold.train_lists(folder / f"{name}.tsv", LISTS, column)
            if sum(one.labels) >= MIN_COGNATES
        ]
        for title, (name, column) in columns.items()
    }
    with patch.object(meanings, "shipped", return_value=profiles):
        return report(
            "Word lists, n-point average precision",
            LIST_REMOVALS,
            lambda: {"hmm": hmm.fit(examples)},
            cases,
            lambda one: gold.list_precision(kin, [one])[0],
        )["hmm"]


def on_vocabularies(kin: Client, data: Path, networks: Networks) -> None:
    fitted, cases = [], defaultdict(list)
    for one in episodes.episodes(data):
        if one.family not in (*LEFT_OUT, *LEFT_OUT_VOCABULARIES):
            fitted.append(one)
        elif len(one.words.cognates) >= MANY_COGNATES and one.kind != "part":
            kind = "bare" if one.kind == "dictionary" and not one.words.source_glosses else one.kind
            cases[kind].append((one.words, one.notation))
    start = vocabularies.fit(fitted[::2], networks)
    report(
        "Vocabularies, 11-point average precision",
        VOCABULARY_REMOVALS,
        lambda: {
            "hmm": networks,
            "vocabularies": vocabularies.fit_to(vocabularies.watch(fitted[::2], networks, start)),
        },
        dict(sorted(cases.items(), reverse=True)),
        lambda case: gold.vocabulary_precision(kin, case[0], TOP, notation=case[1]),
    )


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as models, Client.local(models, threads=1) as kin:
        on_vocabularies(kin, data, on_lists(kin, data))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
