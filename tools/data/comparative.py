"""Sets for the comparative method: alignments, reflexes, proto-forms, partial cognates and loans."""

import json
import pickle
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import NoReturn

from tools.data.tables import Row, numbered, read_rows, split_lines, write_rows
from wordkin.client.files import read_lines

MARK_ROWS = ("LOCAL", "SWAPS")
RUNS = 100
PROTOFORM_COLUMNS = "COGID DOCULECT TOKENS PROTO TEST_IN"
AFTER_TONE = re.compile("(?<=[⁰¹²³⁴⁵⁶]) ")


def _aligned(line: str) -> tuple[str, str]:
    """A language's name, which is padded with dots, and its aligned word."""
    language, _, word = line.partition("\t")
    return language.rstrip("."), word


def covington(file: Path, path: Path) -> None:
    _, *lines = (line for line in read_lines(file) if line.strip() and not line.startswith("#"))
    rows = (
        (label, *_aligned(first), *_aligned(second))
        for label, first, second in zip(lines[::3], lines[1::3], lines[2::3], strict=True)
    )
    write_rows(path, "LABEL DOCULECT_A ALIGNMENT_A DOCULECT_B ALIGNMENT_B", rows)


def alignments(folder: Path, path: Path, family: str) -> None:
    """A family's multiple alignments in BDPA, without the marks of metathesis and of local alignment."""
    rows = []
    for number, file in sorted((int(file.stem.split("_")[1]), file) for file in folder.glob("*.msa")):
        title, _, *lines = read_lines(file)
        if title == family:
            rows += [
                (number, *_aligned(line)) for line in lines if "\t" in line and not line.startswith(MARK_ROWS)
            ]
    write_rows(path, "COGID DOCULECT ALIGNMENT", rows)


def reflexes(folder: Path, path: Path) -> None:
    """The split of SIGTYP 2022 that holds out a tenth of the sets."""
    (_, *languages), *lines = split_lines(folder / "cognates.tsv")
    sets = {name: words for name, *words in lines}
    training = {name: words for name, *words in split_lines(folder / "training-0.10.tsv")[1:]}
    # Each held-out word has a row, whose id is that of its set with a number added.
    held_out = (line[0].rpartition("-")[0] for line in split_lines(folder / "solutions-0.10.tsv")[1:])
    test = {name: sets[name] for name in held_out}
    rows = (
        (name, language, word, split)
        for split, part in (("train", training), ("test", test))
        for name, words in part.items()
        for language, word in zip(languages, words, strict=True)
        if word
    )
    write_rows(path, "COGID DOCULECT TOKENS SPLIT", rows)


def _descent(
    name: int, daughters: Iterable[tuple[str, list[str]]], ancestor: str, protoform: list[str], test_in: str
) -> list[tuple[object, ...]]:
    """The rows of one set: its daughters' words, and then its proto-form."""
    rows = ((name, language, " ".join(word), 0, "") for language, word in daughters)
    return [*rows, (name, ancestor, " ".join(protoform), 1, test_in)]


def protoforms(folder: Path, path: Path) -> None:
    """The sets that the paper tests. The row of a proto-form lists the runs that hold it out."""
    sets, runs = {}, defaultdict(list)
    for run in range(1, RUNS + 1):
        for name, *words in json.loads((folder / f"test-{run}.json").read_bytes()):
            sets[name] = words
            runs[name].append(str(run))
    ancestor = "Latin" if folder.name == "Romance" else f"Proto{folder.name}"
    rows = []
    for name, (protoform, words, languages) in sorted(sets.items()):
        rows += _descent(name, zip(languages, words, strict=True), ancestor, protoform, " ".join(runs[name]))
    write_rows(path, PROTOFORM_COLUMNS, rows)


class _PlainUnpickler(pickle.Unpickler):
    """Loads lists, dicts and text. It imports nothing, so a download cannot run code."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


def wikihan(folder: Path, path: Path) -> None:
    """One run, with a part for development."""
    rows, numbers = [], count(1)
    for part, test_in in (("train", ""), ("dev", "dev"), ("test", "1")):
        with (folder / f"{part}.pickle").open("rb") as file:
            _, sets = _PlainUnpickler(file).load()
        for one in sets.values():
            (protoform,) = one["protoform"].values()
            rows += _descent(next(numbers), one["daughters"].items(), "MiddleChinese", protoform, test_in)
    write_rows(path, PROTOFORM_COLUMNS, rows)


def _write_partial(path: Path, words: list[tuple[Row, str, str]]) -> None:
    """Each word is its row, its tokens with `+` between the morphemes, and the set of each morpheme."""
    numbers = iter(numbered((row["CONCEPT"], name) for row, _, sets in words for name in sets.split()))
    rows = (
        (row["DOCULECT"], row["CONCEPT"], tokens, " ".join(str(next(numbers)) for _ in sets.split()))
        for row, tokens, sets in words
    )
    write_rows(path, "DOCULECT CONCEPT TOKENS COGIDS", rows)


def partial_by_tones(file: Path, path: Path) -> None:
    """In these languages, each morpheme ends with its tone."""
    _write_partial(
        path, [(row, AFTER_TONE.sub(" + ", row["TOKENS"]), row["PARTIALIDS"]) for row in read_rows(file)]
    )


def partial_in_cldf(
    folder: Path, path: Path, column: str = "Partial_Cognacy", languages: Sequence[str] = ()
) -> None:
    """`column` has the sets. No `languages` means all. The sound of a segment `i/j` is its second part."""
    words = [
        (row | {"DOCULECT": row["Language_ID"]}, re.sub(r"\S*/", "", row["SEGMENTS"]), row[column])
        for row in read_rows(folder)
        if not languages or row["Language_ID"] in languages
    ]
    _write_partial(path, words)


def sabor(folder: Path, path: Path) -> None:
    """The paper's ten folds. Only words from Spanish count as loans, and its own words have no label."""
    rows = []
    for fold, file in enumerate(sorted(folder.glob("CV10-fold-*-test.tsv"))):
        for row in read_rows(file):
            language, donor = row["DOCULECT"], row["DONOR_LANGUAGE"]
            loan = "" if language == "Spanish" else int(donor == "Spanish")
            rows.append((language, row["LANGUAGE_FAMILY"], row["CONCEPT"], row["TOKENS"], loan, donor, fold))
    write_rows(path, "DOCULECT FAMILY CONCEPT TOKENS LOAN DONOR FOLD", rows)
