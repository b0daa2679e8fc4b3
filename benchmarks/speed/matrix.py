"""Every RPC and method, in-process, over a socket and as a command, on inputs that nothing was tuned on."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from operator import methodcaller
from pathlib import Path
from typing import Any

from benchmarks import gold, synthetic
from benchmarks.report import Row, seconds
from benchmarks.server import serving
from benchmarks.speed.commands import WORDKIN, run
from wordkin.client import Client, files

METHODS = ("adaptive", "kondrak", "guy", "correspondences", "aline", "edit", "lcsr", "dice")
LONG_SECONDS = 3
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
    yield from _with_stores(lists, folder)
    yield from _on_running_text(folder)
    yield from _on_families(data)


def _with_stores(lists: list[Any], folder: Path) -> Iterator[Case]:
    """Each door has a store of its own, so these cases come in order."""
    for (what, (sources, targets), path), name in zip(lists, ("small", "large"), strict=True):
        (words := folder / "words.txt").write_text("\n".join(targets), encoding="utf-8")
        command = ["vocabularies", "save", name, words]
        yield (
            "`save_vocabulary`",
            f"{len(targets):,} words",
            methodcaller("save_vocabulary", name, targets),
            command,
        )
        command = ["look-up", sources[5], "--vocabulary", name]
        yield "`look_up`", "one word among them", methodcaller("look_up", sources[5:6], name), command
        options = {"predict": True, "languages": ("source", "target"), "save_as": name}
        learn = methodcaller("induce_correspondences", sources, targets, **options)
        yield (
            "`induce_correspondences`, to predict",
            what,
            learn,
            ["induce", path, "--predict", "--save-as", name],
        )
        for count in (1, 1000) if name == "large" else (1,):
            command = ["predict", *sources[:count], "--model", name, "--language", "target"]
            yield (
                "`predict_words`",
                f"{count:,} by that",
                methodcaller("predict_words", sources[:count], "target", model=name),
                command,
            )


def _on_running_text(folder: Path) -> Iterator[Case]:
    for size in (10, 300):
        sides, paths = synthetic.collections(size, seed=7)[:2], [folder / f"{side}-{size}" for side in "xy"]
        for path, documents in zip(paths, sides, strict=True):
            path.mkdir()
            for at, lines in enumerate(documents):
                (path / f"{at}.txt").write_text("\n".join(lines))
        yield (
            "`align_documents`",
            f"{size} a side, made up",
            methodcaller("align_documents", *sides),
            ["align-documents", *paths],
        )
    for size in (200, 20_000):
        text, name = synthetic.corpus(size, seed=7)[:2], f"corpus-{size}"
        (path := folder / name).write_text("\n".join(map("\t".join, zip(*text, strict=True))))
        learn = methodcaller("score_sentences", *text, save_as=name)
        yield "`score_sentences`", f"{size:,} pairs, made up", learn, ["filter", path, "--save-as", name]
    (path := folder / "one").write_text(f"{text[0][0]}\t{text[1][0]}")
    one = methodcaller("score_sentences", text[0][:1], text[1][:1], model=name)
    yield "`score_sentences`", "one pair by that model", one, ["filter", path, "--model", name]


def _on_families(data: Path) -> Iterator[Case]:
    for name in ("tujia", "romance"):
        words, languages, meanings, sets = gold.family(path := data / f"wordlists/test/{name}.tsv")
        what, donor = f"{len(words):,} words, {len(set(languages))} languages", languages[0]
        for call, arguments, options, command in (
            ("find_cognate_sets", [meanings], {}, ["cognate-sets"]),
            ("align_sets", [sets], {}, ["align-sets"]),
            ("induce_from_sets", [sets], {"predict": False}, ["induce", "--sets"]),
            ("find_loans", [meanings, [donor]], {}, ["loans", "--donors", donor]),
            ("relate_languages", [meanings], {}, ["relate"]),
        ):
            yield (
                f"`{call}`",
                what,
                methodcaller(call, words, languages, *arguments, **options),
                [command[0], path, *command[1:]],
            )


def rows(data: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, serving() as server, Client(server.address) as remote:
        local, store = Client.local(folder), ["--models", Path(folder) / "of commands"]
        for title, what, call, command in cases(data, Path(folder)):
            times = [f"{_seconds(partial(call, kin)):.3f}" for kin in (local, remote)]
            yield title, what, *times, f"{run(WORDKIN, *command, *store, runs=1):.2f}" if command else ""


def _seconds(call: Callable[[], object]) -> float:
    """A short call is timed again, now that its kernels are loaded."""
    return first if (first := seconds(call, 1)) > LONG_SECONDS else seconds(call, 1)
