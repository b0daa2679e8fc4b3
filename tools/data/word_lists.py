"""Word lists with cognate judgements."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from tools.data.tables import Row, linked, numbered, read_rows, write_rows
from wordkin.client import files

KESSLER = {
    "ALB": "Albanian", "ENG": "English", "FRE": "French", "GER": "German",
    "HAW": "Hawaiian", "LAT": "Latin", "NAV": "Navajo", "TUR": "Turkish",
}  # fmt: skip
# Kessler's languages are a test set, so training has neither them, their older stages nor their nearest kin.
NEAR_KESSLER = re.compile("Albanian|English|French|German|Latin$|Luxembourgish|Walloon|Franco-Provençal")
NO_BORROWING = ("", "None", "possible")
# The numbers of ABVD's lists from Espiritu Santo. The first is Guy's own.
SANTO = (230, 1133, 1152, 465, 470, 1027, 1064, 1100, 1125, 1166, 1714)


class Word(NamedTuple):
    language: str
    concept: str
    form: str
    tokens: str
    cognate_set: str
    """Its name among the sets of the concept. Empty if the word is unjudged."""
    loan: bool | None = None
    """None if the source marks no loans."""
    spellings: tuple[str, ...] = ()


def _write(path: Path, words: Iterable[Word], spellings: str = "") -> None:
    words = list(words)
    sets = numbered((word.concept, word.cognate_set) if word.cognate_set else None for word in words)
    rows = (
        (*word[:4], number, "" if word.loan is None else int(word.loan), *word.spellings)
        for word, number in zip(words, sets, strict=True)
    )
    write_rows(path, f"DOCULECT CONCEPT FORM TOKENS COGID LOAN {spellings}", rows)


def _loans(rows: list[Row], is_loan: Callable[[Row], bool]) -> list[bool | None]:
    loans = [is_loan(row) for row in rows]
    return [*loans] if any(loans) else [None] * len(rows)


def lexibank(folder: Path, path: Path) -> None:
    """A CLDF Wordlist, without its reconstructed languages."""
    rows = [row for row in read_rows(folder) if not row["DOCULECT"].startswith("Proto")]
    loans = _loans(rows, lambda row: row["Loan"] == "True" or row.get("Borrowing", "") not in NO_BORROWING)
    words = (
        Word(row["DOCULECT"], row["CONCEPT"], row["FORM"], row["SEGMENTS"], row["COGID"], loan)
        for row, loan in zip(rows, loans, strict=True)
    )
    _write(path, words)


def iecor(folder: Path, path: Path) -> None:
    """The transcribed words, phonetic where there is a choice. All members of a borrowed set are loans."""
    borrowed = {row["Cognateset_ID"] for row in read_rows(folder / "cldf/loans.csv")}
    # A word in two sets goes with the first, and the reader does not keep their order.
    sets = {row["Form_ID"]: row["Cognateset_ID"] for row in reversed(read_rows(folder / "cldf/cognates.csv"))}
    words = []
    for row in read_rows(folder):
        form, tokens = (
            (row["phon_form"], row["SEGMENTS"])
            if row["SEGMENTS"]
            else (row["Phonemic"], row["Phonemic_Segments"])
        )
        if tokens and not NEAR_KESSLER.search(row["DOCULECT"]):
            cognate_set, spellings = sets[row["ID"]], (row["FORM"], row["native_script"])
            words.append(
                Word(
                    row["DOCULECT"],
                    row["CONCEPT"],
                    form,
                    tokens,
                    cognate_set,
                    cognate_set in borrowed,
                    spellings,
                )
            )
    _write(path, words, "ORTHOGRAPHY NATIVE_SCRIPT")


def svmcc(file: Path, path: Path) -> None:
    """A list as Jäger, List and Sofroniev 2017 keep it. Class 0 is unjudged."""
    words = (
        Word(
            row["language"],
            row["gloss"],
            row["transcription"],
            row["tokens"],
            row["cognate_class"].lstrip("0"),
        )
        for row in read_rows(file)
    )
    _write(path, words)


def lingpy(file: Path, path: Path) -> None:
    """A LingPy word list, where a minus before the set marks a loan."""
    rows = read_rows(file)
    form = "IPA" if "IPA" in rows[0] else "SOURCE_FORM"
    words = (
        Word(row["DOCULECT"], row["CONCEPT"], row[form], row["TOKENS"], row["COGID"].lstrip("-"), loan)
        for row, loan in zip(rows, _loans(rows, lambda row: row["COGID"].startswith("-")), strict=True)
    )
    _write(path, words)


def kessler(file: Path, path: Path, part: str) -> None:
    """Each word's `WORD` or `STEM`. The sets are Kessler's probable links, made transitive."""
    words = []
    for concept in ElementTree.parse(file).getroot():
        entries = [entry for entry in concept if entry.tag in KESSLER]
        sets = linked(
            [entry.tag, *re.findall(r"\w+", entry.attrib["COGN_PROB"].upper())] for entry in entries
        )
        for entry, number in zip(entries, sets, strict=True):
            tokens = next(entry.iter(part)).attrib["PHON"]
            words.append(
                Word(
                    KESSLER[entry.tag],
                    concept.attrib["ID"],
                    tokens.replace(" ", ""),
                    tokens,
                    str(number),
                    entry.attrib["LOAN"] == "yes",
                    (entry.attrib["ORTH"],),
                )
            )
    _write(path, words, "ORTHOGRAPHY")


def santo(folder: Path, path: Path) -> None:
    """ABVD's unsegmented lists. A word in several sets goes with the first, doubtful or not."""
    words = []
    for number in SANTO:
        # A file is a series of records with no root.
        records = ElementTree.fromstringlist(
            ["<list>", *files.read_lines(folder / f"raw/{number}.xml"), "</list>"]
        )
        language = records.findtext("record/language", "")
        for record in records.iterfind("record[item]"):
            concept, form, sets, loan = (
                record.findtext(tag, "") for tag in ("word", "item", "cognacy", "loan")
            )
            first_set = "".join(re.findall(r"\d+", sets)[:1])
            words.append(Word(language, concept, form, "", first_set, bool(loan)))
    _write(path, words)
