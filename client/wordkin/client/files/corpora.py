"""Running text in which one bad line or file must not stop the rest."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from wordkin.client.errors import InvalidInput
from wordkin.client.files.formats.markup import text_of_html
from wordkin.client.files.formats.text import (
    FilePath,
    name_of,
    not_in_encoding,
    read_lines,
    uncompressed_name,
)

# Text in an old code page has a broken byte in many of its first lines: at least so many, and such a share.
FIRST_LINES, MANY_LINES, MANY_SHARE = 1000, 3, 0.1
_HTML_SUFFIXES = ".html", ".htm", ".xhtml"
_NAMED_LINES = 5
_MOST_SUFFIXES = 3  # a language, a format and a compression

Report = Callable[[str], None]


def read_corpus_lines(path: FilePath, report: Report, *, encoding: str | None = None) -> Iterator[str]:
    """As `read_lines`, with U+FFFD for each broken byte. At the end, the lines that have one are reported."""
    lines, name = read_lines(path, encoding=encoding, lenient=True), name_of(path)
    first = list(islice(lines, FIRST_LINES))
    broken = [number for number, line in enumerate(first, 1) if _is_broken(line)]
    if broken and len(broken) >= min(max(MANY_LINES, MANY_SHARE * len(first)), len(first)):
        raise not_in_encoding(name, broken[0], encoding or "UTF-8")
    count, named = 0, []
    for number, line in enumerate(chain(first, lines), 1):
        if _is_broken(line) and (count := count + 1) <= _NAMED_LINES:
            named.append(str(number))
        yield line
    if count:
        more = f" and {count - _NAMED_LINES:,} more" if count > _NAMED_LINES else ""
        advice = "If the file is in an old code page, name that with --encoding."
        report(f"{name}, line {', '.join(named)}{more}: bytes that are not text. {advice}")


def _is_broken(line: str) -> bool:
    return "\ufffd" in line or "\0" in line


def read_document(
    path: FilePath, report: Report, *, split: bool = False, encoding: str | None = None
) -> str | list[str]:
    """Its lines; or if it is to be `split` into sentences, or is HTML, its text."""
    lines = list(read_corpus_lines(path, report, encoding=encoding))
    if uncompressed_name(path).suffix.lower() in _HTML_SUFFIXES:
        return text_of_html("\n".join(lines))
    return "\n".join(lines) if split else lines


def read_folder(
    folder: Path, report: Report, *, split: bool = False, encoding: str | None = None
) -> dict[str, str | list[str]]:
    """The documents in and below a folder by their names there, without hidden ones and unreadable ones."""
    if not folder.is_dir():
        raise InvalidInput(f"{folder}: is not a folder.")
    documents = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") for part in name.parts):
            try:
                documents[name.as_posix()] = read_document(path, report, split=split, encoding=encoding)
            except InvalidInput as error:
                report(f"Left out {error}")
    if not documents:
        raise InvalidInput(f"{folder}: has no document that can be read.")
    return documents


def namesakes(sources: Sequence[str], targets: Sequence[str]) -> list[tuple[str, str]]:
    """Files with the same name; or else with the same one but for suffixes, as a.en.txt and a.de.txt."""
    pairs: dict[str, str] = {}
    left, right = list(sources), list(targets)
    for suffixes in range(_MOST_SUFFIXES + 1):
        own, other = (_by_unique_stem(names, suffixes) for names in (left, right))
        pairs |= {name: other[stem] for stem, name in own.items() if stem in other}
        taken = set(pairs.values())
        left, right = (
            [name for name in left if name not in pairs],
            [name for name in right if name not in taken],
        )
    return sorted(pairs.items())


def _by_unique_stem(names: list[str], suffixes: int) -> dict[str, str]:
    stems = [re.sub(rf"(\.[A-Za-z][\w-]{{1,6}}){{0,{suffixes}}}$", "", name) for name in names]
    counts = Counter(stems)
    return {stem: name for stem, name in zip(stems, names, strict=True) if counts[stem] == 1}
