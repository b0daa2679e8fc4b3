"""Every RPC and method, in-process, over a socket and as a command, on inputs that nothing was tuned on."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from operator import methodcaller
from pathlib import Path
from typing import Any

from benchmarks import gold
from benchmarks.report import Row, seconds
from benchmarks.server import serving
from benchmarks.speed.commands import WORDKIN, run
from wordkin.client import Client, files

METHODS = ("adaptive", "kondrak", "guy", "correspondences", "aline", "edit", "lcsr", "dice")
Case = tuple[str, str, Callable[[Client], Any], list[Any]]


def cases(data: Path, folder: Path) -> Iterator[Case]:
    def saved(name: str, **columns: Any) -> Path:
        files.write_table(columns, folder / f"{name}.tsv", "tsv")
        return folder / f"{name}.tsv"

    def case(call: str, what: str, arguments: Any, command: list[Any], **options: Any) -> Case:
        flags = [
            word for name, value in options.items() for word in (f"--{name.replace('_', '-')}", str(value))
        ]
        title = f"`{call}`" + (f", {options['method']}" if "method" in options else "")
        return title, what, methodcaller(call, *arguments, **options), command and [*command, *flags]

    small = gold.word_list(data / "wordlists/train/iecor.tsv", "Bengali", "Hindi", "NATIVE_SCRIPT")
    large = list(zip(*sorted(gold.bulgarian_and_russian(data)[2]), strict=True))
    lists = [
        (f"{len(words[0]):,} pairs, {script}", words, saved(script, source=words[0], target=words[1]))
        for script, words in (("Indic", small[:2]), ("Cyrillic", large))
    ]
    siouan = data / "vocabularies/test/siouan.tsv"
    names, glossed = next(gold.vocabularies(siouan))
    # Thousands of distinct letters with several sounds each are the hardest case for the tables.
    han = [
        ["".join(chr(0x4E00 + (at * step * k) % 5003) for k in (1, 7)) for at in range(5000)]
        for step in (11, 13)
    ]
    yield case("score_pair", "one pair", ("night", "Nacht"), ["score", "night", "Nacht"])
    yield case("score_pairs", lists[1][0], large, [])
    for method in METHODS:
        for what, words, path in lists:
            yield case("rank_word_list", what, words, ["rank-list", path], method=method)
        what = f"{len(glossed[0])} by {len(glossed[1])}, glossed"
        yield case(
            "rank_vocabulary",
            what,
            glossed[:4],
            ["rank-vocabulary", siouan, "--languages", *names],
            method=method,
        )
    command = ["rank-vocabulary", saved("x", form=han[0]), saved("y", form=han[1])]
    for method in ("adaptive", "aline"):
        yield case("rank_vocabulary", "5,000 by 5,000, Han", han, command, per_source=10, method=method)
    for what, words, path in lists:
        yield case("induce_correspondences", what, words, ["induce", path], examples=3)
    yield case("train_model", lists[0][0], (*small[:2], small.labels), [])
    for what, stem in (("45 lines", "parice-en-is/es_1"), ("1,524 lines, Greek", "candide-en-el/candide")):
        paths = [data / f"sentences/test/{stem}.{side}" for side in ("src", "tgt")]
        yield case("align_sentences", what, map(gold.lines, paths), ["align-sentences", *paths])
    paths = [data / f"word-alignments/test/xlwa-en-bg-test/extra.{side}.txt" for side in ("src", "tgt")]
    yield case("extract_lexicon", "1,002 lines, Cyrillic", map(gold.lines, paths), ["lexicon", *paths])
    path = data / "wordlists/train/mayan.tsv"
    yield case(
        "find_cognate_sets",
        "30 languages, ASJP",
        gold.family(path)[:3],
        ["cognate-sets", path],
        notation="asjp",
    )


def rows(data: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, serving() as server, Client(server.address) as remote:
        local = Client.local(folder)
        for title, what, call, command in cases(data, Path(folder)):
            times = [f"{seconds(partial(call, kin), 2):.3f}" for kin in (local, remote)]
            yield title, what, *times, f"{run(WORDKIN, *command, runs=1):.2f}" if command else ""
