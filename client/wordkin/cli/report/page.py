"""What the page shows: a table with alignments, a map of the correspondences, and a histogram."""

import secrets
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import numpy as np

from wordkin.client import Client, CognateSets, Correspondence, Explanation, Options, Ranking, files
from wordkin.client.files.output.destinations import open_output

MAX_ROWS = 20_000
MAP_LETTERS = 30
BINS = 24


class Row(NamedTuple):
    cells: Sequence[object]
    explanation: Explanation | None


def of_ranking(path: Path, languages: Sequence[str], ranking: Ranking, columns: Mapping[str, Any]) -> None:
    names = {"source": languages[0] or "source", "target": languages[1] or "target"}
    rows = list(map(Row, zip(*columns.values(), strict=True), ranking.explanations))
    title, header = (
        " and ".join(names.values()),
        [names.get(name, name.replace("_", " ")) for name in columns],
    )
    _write(
        path,
        title,
        f"{len(rows):,} pairs, likeliest cognates first",
        header,
        rows,
        ranking,
        ("scores", ranking.scores),
    )


def of_sets(path: Path, kin: Client, entries: files.Entries, sets: CognateSets, options: Options) -> None:
    members = defaultdict(list)
    for word in np.lexsort((-sets.confidences, sets.set_ids)).tolist()[:MAX_ROWS]:
        members[int(sets.set_ids[word])].append(word)
    pairs = [(own[0], word) for own in members.values() for word in own[1:]] or [(0, 0)]
    ranking = kin.rank_word_list(
        *([entries.words[word] for word in side] for side in zip(*pairs, strict=True)),
        explain=True,
        **options,
    )
    reasons = {
        pairs[pair.source_index][1]: pair.explanation
        for pair in ranking
        if len(set(pairs[pair.source_index])) > 1
    }
    rows = [
        Row(
            (
                number,
                len(own),
                sets.meanings[word],
                sets.languages[word],
                entries.forms[word],
                sets.confidences[word],
            ),
            reasons.get(word),
        )
        for number, own in members.items()
        for word in own
    ]
    summary = f"{len(sets.words):,} words in {len(np.unique(sets.set_ids)):,} sets"
    summary += ". Each word is aligned under the surest word of its set"
    header = ["set", "size", "meaning", "language", "word", "confidence"]
    _write(
        path,
        f"Cognate sets of {len(set(sets.languages))} languages",
        summary,
        header,
        rows,
        ranking,
        ("confidences", sets.confidences),
        sets,
    )


def _write(
    path: Path,
    title: str,
    summary: str,
    header: Sequence[str],
    rows: Sequence[Row],
    ranking: Ranking,
    spread: tuple[str, Any],
    result: Any = None,
) -> None:
    links = [
        abs(link.score) for row in rows[:MAX_ROWS] if row.explanation for link in row.explanation.alignment
    ]
    counts, edges = np.histogram(spread[1], BINS)
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    page = environment.get_template("page.html").render(
        title=title,
        summary=summary + (f"; the table has the first {MAX_ROWS:,}" if len(rows) >= MAX_ROWS else ""),
        result=ranking if result is None else result,
        header=header,
        rows=rows[:MAX_ROWS],
        strong_link=float(np.quantile(links or [1], 0.95)) or 1,
        histogram={"name": spread[0], "counts": counts.tolist(), "edges": edges.tolist()},
        map=_map(ranking.correspondences),
        nonce=secrets.token_hex(8),
    )
    with open_output(path) as stream:
        stream.write(page.encode())


def _map(table: Sequence[Correspondence]) -> dict[str, Any]:
    """The strongest correspondences as a grid. In order of strength, they fall near the diagonal."""
    table = table[: 2 * MAP_LETTERS]
    sides = [list(dict.fromkeys(rule[side] for rule in table))[:MAP_LETTERS] for side in (0, 1)]
    cells = {rule[:2]: rule for rule in reversed(table)}
    return {
        "sources": sides[0],
        "targets": sides[1],
        "cells": cells,
        "most": max((rule.links for rule in table), default=1) or 1,
    }
