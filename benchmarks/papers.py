"""Kondrak 2004 and Guy 1984 reproduced, beside the papers' figures: python -m benchmarks.papers DATA"""

import sys
import tempfile
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import gold, peers
from benchmarks.report import table
from wordkin.client import Client, files

TABLE_5: dict[str, tuple[float, dict[str, Any]]] = {
    "Phonetic": (0.616, {"method": "aline"}),
    "Simple": (0.618, {"method": "correspondences"}),
    "Complex": (0.605, {"method": "correspondences", "compounds": True}),
    "Phonetic + Simple": (0.679, {"method": "kondrak"}),
    "Phonetic + Complex": (0.668, {"method": "kondrak", "compounds": True}),
}
TABLE_6 = {"NS": 0.513, "MG": 0.633, "MK": 0.649, "LN": 0.660, "SP": 0.658, "WP": 0.657, "NO": 0.530}
TABLE_7 = {
    (): (None, 0.448, 0.473),
    ("phonetic",): (0.430, 0.472, 0.513),
    ("meaning",): (0.227, 0.633, 0.625),
    ("phonetic", "meaning"): (0.631, 0.652, 0.660),
}
TABLE_8 = [
    ("unmarried man", "bachelor, single man", "gloss synonymy"),
    ("great spirit", "god", "none"),
    ("sweet-flag", "iris", "keyword hypernymy"),
    ("pointer", "that which is pointed at", "none"),
    ("fight", "war, fighting", "gloss synonymy"),
    ("maize-plant", "grain of corn", "keyword synonymy"),
    ("sacred story", "story or legend", "keyword identity"),
]
# Cree : Ojibwa correspondences with a cluster, from Bloomfield's reconstruction.
CLUSTERS = "sk:kk s:ss st:tt ht:tt s:šš sp:pp hk:kk ht:nt sk:šk hč:nč hk:nk ht:ss"
RARE_CLUSTERS = "hp:pp hč:čč st:ss hk:sk hp:mp s:ns"


def word_lists(kin: Client, data: Path) -> None:
    lists = gold.test_lists(data, "kessler_stem")
    training = gold.word_list(data / "wordlists/train/iecor.tsv", "Italian", "Polish")
    rows = []
    for name, (paper, options) in TABLE_5.items():
        if options["method"] == "kondrak":
            options = {
                "model": kin.train_model(training.sources, training.targets, training.labels, **options)
            }
        rows.append((name, paper, np.mean(gold.list_precision(kin, lists, **options))))
    rows.append(
        (
            "Plain average, simple",
            0.683,
            np.mean(gold.list_precision(kin, lists, method="kondrak", combination="average")),
        )
    )
    rows.append(
        ("`kondrak`, shipped parameters", 0.679, np.mean(gold.list_precision(kin, lists, method="kondrak")))
    )
    table("Table 5", ["Evidence", "Paper", "Wordkin"], rows)
    latin = gold.word_list(data / "wordlists/test/kessler_stem.tsv", "English", "Latin")
    strongest = kin.induce_correspondences(latin.sources, latin.targets, method="kondrak").correspondences[
        :10
    ]
    print(
        "\nEnglish : Latin, strongest first:", ", ".join(f"{rule.source}:{rule.target}" for rule in strongest)
    )


def algonquian(kin: Client, data: Path) -> None:
    pairs = dict(gold.vocabularies(data / "vocabularies/test/algonquian_nouns.tsv"))
    training = pairs.pop(("Cree", "Ojibwa"))
    simple, complex_ = (
        kin.train_from_vocabularies(
            *training[:4], cognates=training.cognates.tolist(), aline="tuned", compounds=compounds
        )
        for compounds in (False, True)
    )

    def precision(**options: Any) -> str:
        return f"{np.mean([gold.vocabulary_precision(kin, pair, **options) for pair in pairs.values()]):.3f}"[
            1:
        ]

    rows = [
        (
            " ".join(names),
            *(gold.vocabulary_precision(kin, pair, model=complex_, ordering=one) for one in TABLE_6),
        )
        for names, pair in (pairs | {("Cree", "Ojibwa (training)"): training}).items()
    ]
    table(
        "Table 6",
        ["Languages", *TABLE_6],
        [*rows, ("Test mean", *np.mean([row[1:] for row in rows[:-1]], 0)), ("Paper", *TABLE_6.values())],
    )
    cells = [
        [" + ".join(kinds) or "none"]
        + [
            f"{precision(model=model, evidence=[*kinds, *more])} ({f'{figure:.3f}'[1:]})" if figure else ""
            for figure, model, more in zip(
                paper, (simple, simple, complex_), ([], ["correspondences"], ["correspondences"]), strict=True
            )
        ]
        for kinds, paper in TABLE_7.items()
    ]
    table(
        "Table 7, with the paper's figures in brackets",
        ["Other evidence", "No correspondences", "Simple", "Complex"],
        cells,
    )


def shipped(kin: Client, data: Path) -> None:
    rows = []
    for name in ("algonquian", "algonquian_nouns", "siouan"):
        pairs = [pair for _, pair in gold.vocabularies(data / f"vocabularies/test/{name}.tsv")]
        peer = np.mean([peers.edit_and_gloss_precision(pair) for pair in pairs])
        rows.append(
            (name, peer, np.mean([gold.vocabulary_precision(kin, pair, method="kondrak") for pair in pairs]))
        )
    table("Shipped parameters", ["Vocabularies", "Edit distance and gloss", "`kondrak`"], rows)


def clusters(kin: Client, data: Path) -> None:
    pair = dict(gold.vocabularies(data / "vocabularies/test/algonquian.tsv"))["Cree", "Ojibwa"]
    rules = kin.induce_from_vocabularies(*pair[:4], method="kondrak", compounds=True).correspondences
    found = [f"{rule.source}:{rule.target}" for rule in rules if len(rule.source + rule.target) > 2]
    listed = set(CLUSTERS.split()).intersection(found)
    right = listed | set(RARE_CLUSTERS.split()).intersection(found)
    print(f"\nCree : Ojibwa clusters: {', '.join(found)}")
    print(f"Precision {len(right)} of {len(found)}; recall {len(listed)} of {len(CLUSTERS.split())}")


def relations(kin: Client) -> None:
    def relation(first: str, second: str) -> str:
        return (
            kin.rank_vocabulary(["a"], ["a"], [first], [second], method="kondrak", explain=True)
            .explanations[0]
            .relation
            or "none"
        )

    table("Table 8", ["Gloss", "Gloss", "Paper", "Wordkin"], [(*row, relation(*row[:2])) for row in TABLE_8])


def alignments(kin: Client, data: Path) -> None:
    same = []
    for row in gold.rows(data / "wordlists/covington-alignments.tsv"):
        columns = list(zip(row["ALIGNMENT_A"].split(), row["ALIGNMENT_B"].split(), strict=True))
        words = [[column[side] for column in columns if column[side] != "-"] for side in (0, 1)]
        links = [
            link[:2]
            for link in kin.score_pair(*words, method="aline").alignment
            if link.source and link.target
        ]
        wanted = [column for column in columns if "-" not in column]
        # The gold has no expansions, so one also counts if it holds the gold's link.
        held = len(links) == len(wanted) and all(
            x in a and y in b for (a, b), (x, y) in zip(links, wanted, strict=True)
        )
        same.append((links == wanted, held))
    exact, held = np.sum(same, 0)
    print(f"\nCovington: {exact} of {len(same)} equal the gold, {held} if an expansion may hold a gold link")


def guy(kin: Client, data: Path) -> None:
    lists = gold.test_lists(data, "kessler_stem")
    symbols = sorted({segment for one in lists for word in one.targets for segment in word})
    cipher = dict(
        zip(symbols, map(chr, 0x4E00 + np.random.default_rng(0).permutation(len(symbols))), strict=True)
    )
    hidden = [
        one._replace(targets=[[cipher[segment] for segment in word] for word in one.targets]) for one in lists
    ]
    rows = [
        (name, np.mean(gold.list_precision(kin, some, method="guy", **options)))
        for name, some, options in (
            ("as `ipa`", lists, {}),
            ("as `symbols`", lists, {"notation": "symbols"}),
            ("as `symbols`, one side in cipher", hidden, {"notation": "symbols"}),
            ("with Sukhotin's vowels", lists, {"vowels": True}),
        )
    ]
    table("`guy` on Kessler's stems", ["Reading", "Average precision"], rows)
    path, names = data / "wordlists/test/abvd_santo.tsv", ("Sakao (Port-Olry)", "Tolomako")
    santo = files.read_word_list(gold.present(path), languages=names)
    ranking = kin.rank_word_list(santo.sources, santo.targets, santo.meanings, method="guy", notation="ipa")
    concepts = santo.meanings or []
    true = len(set(compress(concepts, santo.labels or ()))) / len(set(concepts))
    print(f"\nSakao and Tolomako: {ranking.cognate_share:.1%} of concepts by `guy`, {true:.1%} by the gold")


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as models, Client.local(models) as kin:
        for part in (word_lists, algonquian, shipped, clusters, alignments, guy):
            with gold.skipping_missing():
                part(kin, data)
        relations(kin)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
