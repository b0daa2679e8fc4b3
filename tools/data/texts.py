"""Parallel texts, aligned by sentence or by word. Each set is a folder."""

import re
from pathlib import Path
from xml.etree import ElementTree

from tools.data.tables import split_lines, tidy, write_lines
from wordkin.client.files import read_lines


def text_berg(folder: Path, path: Path, part: str) -> None:
    for beads in folder.glob(f"bleualign_data/{part}*.defr"):
        for theirs, ours in ((".de", ".src"), (".fr", ".tgt"), (".defr", ".gold")):
            write_lines(path / f"{beads.stem}{ours}", read_lines(beads.with_suffix(theirs)))


def parice(folder: Path, path: Path) -> None:
    for theirs, ours in (("eng", ".src"), ("isl", ".tgt"), ("gold", ".gold")):
        for file in (folder / theirs).iterdir():
            # A sentence follows its number and a tab.
            write_lines(path / f"{file.stem}{ours}", (line.split("\t", 1)[-1] for line in read_lines(file)))


def candide(folder: Path, path: Path) -> None:
    places = []
    for language, suffix in (("en", "src"), ("el", "tgt")):
        sentences = ElementTree.parse(folder / f"Candide_{language}.xml").findall(".//s")
        write_lines(path / f"candide.{suffix}", (tidy(" ".join(one.itertext())) for one in sentences))
        places.append({one.attrib["id"]: at for at, one in enumerate(sentences)})

    def bead(link: ElementTree.Element) -> str:
        sides = zip(places, link.attrib["xtargets"].split(";"), strict=True)
        return ":".join(str([place[name] for name in names.split()]) for place, names in sides)

    links = ElementTree.parse(folder / "Candide_sent_align_en-el.xml").iter("link")
    write_lines(path / "candide.gold", map(bead, links))


def _write_columns(file: Path, separator: str, *paths: Path) -> None:
    """The first columns of a file, each to a file of its own."""
    rows = split_lines(file, separator)
    for column, path in enumerate(paths):
        write_lines(path, (row[column] for row in rows))


def xl_wa(file: Path, path: Path) -> None:
    """A test set also gets the training text, without its links, which a program made."""
    _write_columns(file, "\t", path / "src.txt", path / "tgt.txt", path / "gold.txt")
    if file.stem == "test":
        _write_columns(file.with_stem("train"), "\t", path / "extra.src.txt", path / "extra.tgt.txt")


def hansards(folder: Path, path: Path) -> None:
    """The source counts words from 1, and Pharaoh's format from 0."""
    _write_columns(folder / "enfr.src-tgt", "|||", path / "src.txt", path / "tgt.txt")
    links = read_lines(folder / "enfr.gold")
    write_lines(
        path / "gold.txt", (re.sub(r"\d+", lambda place: str(int(place[0]) - 1), line) for line in links)
    )
