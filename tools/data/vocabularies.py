"""Vocabularies: words with their own glosses, and the cognate sets that they are in."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from tools.data.tables import linked, numbered, read_rows, tidy, write_rows
from wordkin.client.files import read_lines

ALGONQUIAN = {"Cree": "cree", "Fox": "fox", "Menomini": "meno", "Ojibwa": "oji"}
SIOUAN = {"Hoocąk": "Hoocak", "Kanza/Kaw": "Kansa"} | {
    name: name for name in ("Chiwere", "Hidatsa", "Lakota", "Quapaw")
}
OCEANIC = {"bauanfijian": "Fijian"} | {
    name.lower(): name for name in ("Arosi", "Gela", "Mota", "Samoan", "Tongan")
}
AUSTRONESIAN = ("Balinese", "Cebuano", "Iban", "Ilokano", "Tagalog", "Toba Batak")
_EDITORS_MARK = re.compile(r"[\[{=+?>]")
# The kind of page that a word links to, the number of its entry there, the word and its gloss.
_ACD_WORD = re.compile(r'"formline"><a href="acd-([a-z]+)[^#]*#(\d+)">(.*?)</a><span class="formdef">(.*)')
_ACD_COGNATE_PAGES = ("s", "f")


class Entry(NamedTuple):
    language: str
    form: str
    gloss: str
    sets: frozenset[str]
    word: str
    """What the senses of one word have in common, and its homonyms have not."""
    part_of_speech: str = ""


def _words(entries: list[Entry]) -> Iterator[Entry]:
    """The entries of a form that share their `word` or gloss become one, with all their glosses and sets."""
    marks = ([(*entry[:2], "word", entry.word), (*entry[:2], "gloss", entry.gloss)] for entry in entries)
    words = defaultdict(list)
    for group, entry in zip(linked(marks), entries, strict=True):
        words[group].append(entry)
    for senses in words.values():
        yield senses[0]._replace(
            gloss="; ".join(dict.fromkeys(sense.gloss for sense in senses)),
            sets=frozenset().union(*(sense.sets for sense in senses)),
            part_of_speech=next(filter(None, (sense.part_of_speech for sense in senses)), ""),
        )


def _write(path: Path, entries: list[Entry]) -> None:
    glossed = [entry for entry in entries if any(map(str.isalpha, entry.gloss))]
    words = sorted(_words(glossed), key=lambda entry: entry[:2])
    names = [name for entry in words for name in sorted(entry.sets)]
    numbers = dict(zip(names, numbered(names), strict=True))
    rows = (
        (*entry[:3], " ".join(str(numbers[name]) for name in sorted(entry.sets)) or 0, entry.part_of_speech)
        for entry in words
    )
    write_rows(path, "DOCULECT FORM GLOSS COGID POS", rows)


def algonquian(folder: Path, path: Path, nouns_only: bool = False) -> None:
    sets, title = defaultdict(set), ""
    for line in read_lines(folder / "GoldSetsAlgonquian.txt"):
        if line.startswith("Set Number"):
            title = line
        elif line.strip():
            initial, form, gloss = map(tidy, line.split("\t"))
            sets[initial, form, gloss].add(title)
    entries = []
    for language, name in ALGONQUIAN.items():
        for entry in ElementTree.parse(folder / f"{name}.xml").getroot():
            form, gloss, kind = (tidy(entry.findtext(tag, "")) for tag in ("form", ".//en", "pos"))
            if kind == "n" or not nouns_only:
                entries.append(
                    Entry(
                        language,
                        form,
                        gloss,
                        frozenset(sets[language[0], form, gloss]),
                        kind,
                        kind.replace("NIL", ""),
                    )
                )
    _write(path, entries)


def _first_variant(form: str) -> str:
    return tidy(re.split("~|, ", form)[0])


def siouan(folder: Path, path: Path) -> None:
    """Without what the editors supplied: reconstructions, pieces of other words, and glosses."""
    entries = []
    for row in read_rows(folder):
        language, form, gloss = SIOUAN.get(tidy(row["DOCULECT"])), row["FORM"], tidy(row["Description"])
        if language and not (form.startswith("*") or _EDITORS_MARK.search(form) or gloss.startswith("[")):
            entries.append(
                Entry(language, _first_variant(form), gloss, frozenset(row["COGID"].split()), row["COGID"])
            )
    _write(path, entries)


def oceanic(folder: Path, path: Path) -> None:
    """Each citation of a set gives its words their own glosses."""
    forms = {row["Form_ID"]: row["Form"] for row in read_rows(folder / "cognates.csv")}
    glosses = {row["ID"]: row for row in read_rows(folder / "glosses.csv")}
    entries = []
    for citation in read_rows(folder / "cognatesetreferences.csv"):
        name = citation["Cognateset_ID"]
        for gloss in (glosses[number] for number in citation["Gloss_IDs"].split()):
            if language := OCEANIC.get(gloss["Form_ID"].split("-")[0]):
                form, text = _first_variant(forms[gloss["Form_ID"]]), tidy(gloss["Name"].replace("_", ""))
                entries.append(
                    Entry(language, form, text, frozenset([name]), name, gloss["Part_Of_Speech"].lower())
                )
    _write(path, entries)


def _plain(markup: str) -> str:
    """Infixes are in angle brackets too, and stay."""
    return tidy(html.unescape(re.sub(r"</?(span|a|i|b|br|sub|sup|font)\b[^<>]*>", "", markup)))


def austronesian(folder: Path, path: Path) -> None:
    """From the dictionary's pages by language. Loans, roots and chance resemblances are in no set."""
    # A word links to its reconstruction. Those of one subset are stages of the same word.
    subsets = {
        row["ID"]: f"{row['Cognateset_ID']}/{row['Subset']}"
        for row in read_rows(folder / "cldf/protoforms.csv")
    }
    entries = []
    for language in AUSTRONESIAN:
        page = (folder / f"raw/acd-l_{language[0].lower()}.htm").read_text(encoding="utf-8")
        section = page.split(f'<span class="langname">{language}</span>')[1].split('<p class="langline')[0]
        for kind, number, form, gloss in _ACD_WORD.findall(section):
            inherited = kind in _ACD_COGNATE_PAGES
            name = subsets.get(number, number) if inherited else f"{kind}/{number}"
            sets = frozenset([name] if inherited else [])
            entries.append(
                Entry(language.replace(" ", ""), _first_variant(_plain(form)), _plain(gloss), sets, name)
            )
    _write(path, entries)
