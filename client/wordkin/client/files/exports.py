"""Lexicons and sentence alignments in the formats of aligners and MT tools."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, Literal

import numpy as np

from wordkin.client.corpus_results import SentenceAlignment
from wordkin.client.errors import InvalidInput
from wordkin.v1.pairs import one_to_one

LexiconFormat = Literal["hunalign", "eflomal", "fast_align", "muse", "moses"]

EFLOMAL_PROBABILITY = 0.1  # weak pairs help too, since their pseudo-counts are small
EFLOMAL_COUNT = 5
_LINES: dict[LexiconFormat, str] = {
    "hunalign": "{target} @ {source}",
    "eflomal": "LEX\t{source}\t{target}\t{count:f}",
    "fast_align": "{source} ||| {target}",
    "muse": "{source} {target}",
    "moses": "{target} {source} {share:.7f}",  # lex.f2e, with the source as f
}
# What would be read as the format's own separator. To hunalign, that is any word that starts with @.
_SEPARATORS: dict[LexiconFormat, str] = {"hunalign": r"[^\S ]|(^| )@", "fast_align": r"[^\S ]|\|\|\|"}
_UNSPACED_LETTER = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
_SPACED_WORD = rf"(?:(?!{_UNSPACED_LETTER})\p{{L}}\p{{M}}*)+"
# Full-width punctuation brings its own white space. Closing quotation marks and brackets may follow it.
_WIDE_ENDING = r"""[。｡．！？；：，、][\p{Pe}\p{Pf}"']*$"""
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def lexicon_lines(pairs: Iterable[Any], format: LexiconFormat) -> tuple[list[str], int]:
    """The lines for pairs that come best first, and how many pairs the format cannot hold.

    A pair has a `source`, a `target` and a `probability`, or else a `score` from 0 to 1.
    """
    separator = re.compile(_SEPARATORS.get(format, r"\s"))
    fold = str.lower if format in ("eflomal", "muse") else str
    weights: dict[tuple[str, str], float] = {}
    left_out = 0
    for pair in pairs:
        weight = pair.score if pair.probability is None else pair.probability
        if format in ("eflomal", "moses") and not 0 <= weight <= 1:
            raise InvalidInput(f"The format {format} needs probabilities, or scores from 0 to 1.")
        if any(not word.strip() or separator.search(word) for word in (pair.source, pair.target)):
            left_out += 1
        elif weight > 0 or format not in ("eflomal", "moses"):
            weights.setdefault((fold(pair.source), fold(pair.target)), weight)
    totals: Counter[str] = Counter()
    for (source, _), weight in weights.items():
        totals[source] += weight  # type: ignore[assignment]
    kept = list(weights)
    if format == "hunalign":  # which keeps one translation for each word
        kept = [kept[at] for at in one_to_one(kept)]
    lines = [
        _LINES[format].format(
            source=x,
            target=y,
            count=Decimal(f"{EFLOMAL_COUNT * weights[x, y]:.4g}"),
            share=weights[x, y] / (totals[x] or 1),
        )
        for x, y in kept
    ]
    return lines, left_out


def bead_lines(beads: Iterable[Any]) -> list[str]:
    """As Vecalign and Bleualign write them."""
    return [f"{list(bead.source)}:{list(bead.target)}" for bead in beads]


def join_sentences(lines: Iterable[str], tokenized: bool = False) -> str:
    """The lines of one side of a bead as one, with a space between two unless the script has none."""
    text = ""
    for line in filter(str.strip, lines):
        if text:
            before, after = text.rstrip(), line.lstrip()
            text = before + (" " if tokenized or _is_spaced(before, after) else "") + after
        else:
            text = line
    return text


def bead_texts(
    alignment: SentenceAlignment, tokenized: bool = False, raw: tuple[bool, bool] = (False, False)
) -> list[list[str]]:
    """For each side, the text of each bead. The sentences of a `raw` side lose their line breaks."""
    sides = []
    for sentences, spans, is_raw in zip(
        (alignment.source_sentences, alignment.target_sentences),
        np.hsplit(alignment.spans, 2),
        raw,
        strict=True,
    ):
        lines = [line if isinstance(line, str) else " ".join(line) for line in sentences]
        runs = (lines[start:end] for start, end in spans.tolist())
        if is_raw:
            runs = ([line.strip() for line in "".join(run).splitlines()] for run in runs)
        sides.append([join_sentences(run, tokenized) for run in runs])
    return sides


def _is_spaced(before: str, after: str) -> bool:
    """Chinese and Japanese put no space between sentences. Thai and its neighbours put one only there."""
    import regex

    if regex.search(_WIDE_ENDING, before):
        return False
    # Either may quote names from the other, so the script is that of most words.
    both = f"{before} {after}"
    return len(regex.findall(_UNSPACED_LETTER, both)) <= len(regex.findall(_SPACED_WORD, both))


def tmx(sources: Sequence[str], targets: Sequence[str], languages: tuple[str, str]) -> str:
    """A translation memory in TMX 1.4, of the pairs that have text on both sides."""
    from xml.etree import ElementTree

    root = ElementTree.Element("tmx", version="1.4")
    about = {"creationtool": "Wordkin", "creationtoolversion": "1", "o-tmf": "none", "adminlang": "en"}
    ElementTree.SubElement(
        root, "header", about, segtype="sentence", srclang=languages[0], datatype="plaintext"
    )
    body = ElementTree.SubElement(root, "body")
    for texts in filter(all, zip(sources, targets, strict=True)):
        unit = ElementTree.SubElement(body, "tu")
        for language, text in zip(languages, texts, strict=True):
            variant = ElementTree.SubElement(unit, "tuv", {"xml:lang": language})
            ElementTree.SubElement(variant, "seg").text = _NOT_XML.sub(" ", text)
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode")
