"""Aligning sentences, and extracting a lexicon from aligned ones."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice, pairwise
from typing import Any, Unpack

import numpy as np

from wordkin.client import replies, words
from wordkin.client.call import Call, Progress, Step
from wordkin.client.errors import InvalidInput, invalid
from wordkin.client.options import Options, put, put_options
from wordkin.client.results import Lexicon, SentenceAlignment
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.columns import BEAD_COLUMNS

Line = str | Sequence[str]  # raw text, or the caller's own tokens
LINES_AT_ONCE = 5000


def _put_lines(request: Any, field: str, lines: list[Any], first: int = 0) -> None:
    """`first` is where these lines start in the caller's text."""
    if binary := [first + at for at, line in enumerate(lines) if isinstance(line, bytes)]:
        raise invalid(field, "must be text, not bytes", binary)
    if any(map(_is_tokens, lines)):
        request.tokenized = True
        lines = [
            " ".join(re.sub(r"\s", "_", str(token)) for token in line) if _is_tokens(line) else line
            for line in lines
        ]
    try:
        getattr(request, field).extend(words.texts(lines, field))
    except InvalidInput as error:
        places = (first + (one.index or 0) for one in error.violations)
        raise invalid(field, error.violations[0].reason, places) from None


def _is_tokens(line: object) -> bool:
    return not isinstance(line, str) and isinstance(line, Iterable)


def _is_blank(line: object) -> bool:
    return isinstance(line, str) and not line.strip()


def _put_beads(message: pb.Beads, beads: Iterable[Sequence[Any]]) -> None:
    message.SetInParent()
    columns = [getattr(message, name) for name in BEAD_COLUMNS]
    for index, bead in enumerate(words.as_list(beads, "beads")):
        try:
            for column, line in zip(columns, (*_ends(bead[0]), *_ends(bead[1])), strict=True):
                column.append(line)
        except (TypeError, ValueError, LookupError):
            raise invalid("beads", "must be two lists of consecutive line numbers", [index]) from None


def _ends(side: Iterable[int]) -> tuple[int, int]:
    lines = list(side)
    if any(after != line + 1 for line, after in pairwise(lines)):
        raise ValueError(lines)
    return (lines[0], lines[-1] + 1) if lines else (0, 0)


def align_sentences(
    source_lines: Iterable[Line],
    target_lines: Iterable[Line],
    *,
    beads: Iterable[Sequence[Any]] | None = None,
    band: int | None = None,
    tokenized: bool = False,
    exact_only: bool = False,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Call[SentenceAlignment]:
    """Align two documents, a sentence a line.

    With `beads`, pairs of lists of line numbers, or a `band` around the diagonal, give their evidence.
    """
    request = pb.AlignSentencesRequest(tokenized=tokenized, exact_only=exact_only)
    _put_lines(request, "source_lines", words.as_list(source_lines, "source_lines"))
    _put_lines(request, "target_lines", words.as_list(target_lines, "target_lines"))
    put(request, "band", band)
    if beads is not None:
        if band is not None:
            raise invalid("band", "cannot be given together with beads")
        _put_beads(request.beads, beads)
    put_options(request.options, options)

    def finish(parts: list[pb.AlignSentencesResponse]) -> SentenceAlignment:
        found = replies.columns(parts, "beads")
        return SentenceAlignment(
            np.column_stack([found[name] for name in BEAD_COLUMNS]),
            None if request.WhichOneof("evidence_of") else found["probabilities"],
            found["evidence"],
            parts[-1].translation_probability,
            **replies.info(parts[-1].info),
        )

    return Call("AlignSentences", [Step(request)], finish, progress)


@dataclass
class _Corpus:
    """The requests of a corpus, made as they are sent."""

    header: pb.ExtractLexiconRequest
    source_lines: Iterable[Line]
    target_lines: Iterable[Line]

    def __iter__(self) -> Iterator[pb.ExtractLexiconRequest]:
        sources, targets = iter(self.source_lines), iter(self.target_lines)
        for first in count(0, LINES_AT_ONCE):
            left, right = list(islice(sources, LINES_AT_ONCE)), list(islice(targets, LINES_AT_ONCE))
            if len(left) != len(right):
                shared = min(len(left), len(right))
                surplus = Counter(map(_is_blank, chain(left[shared:], sources, right[shared:], targets)))
                if surplus[False]:  # blank lines at the end of one file do no harm
                    more = [surplus.total() * (len(side) > shared) for side in (right, left)]
                    has, needed = (first + shared + lines for lines in more)
                    raise invalid("target_lines", f"has {has:,} lines where {needed:,} are needed")
                left, right = left[:shared], right[:shared]
            if first and not left:
                return
            request = pb.ExtractLexiconRequest()
            if not first:
                request.CopyFrom(self.header)
            _put_lines(request, "source_lines", left, first)
            _put_lines(request, "target_lines", right, first)
            yield request


def extract_lexicon(
    source_lines: Iterable[Line],
    target_lines: Iterable[Line],
    *,
    min_probability: float | None = None,
    one_to_one: bool = False,
    tokenized: bool = False,
    save_as: str | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Call[Lexicon]:
    """Find the cognate pairs of a sentence-aligned corpus. The lines are streamed, so open files will do."""
    sides = {"source_lines": source_lines, "target_lines": target_lines}
    # A stream can be read only once, and so cannot be sent again.
    left, right = (
        lines if isinstance(lines, Iterator) else words.as_list(lines, field)
        for field, lines in sides.items()
    )
    header = pb.ExtractLexiconRequest(one_to_one=one_to_one, tokenized=tokenized)
    put(header, "min_probability", min_probability)
    put(header, "save_as", save_as)
    put_options(header.options, options)

    def finish(parts: list[pb.ExtractLexiconResponse]) -> Lexicon:
        model = replies.model(parts[-1].model) if save_as else None
        return Lexicon(**replies.columns(parts, "lexicon"), model=model, **replies.info(parts[-1].info))

    step = Step(_Corpus(header, left, right), repeatable=isinstance(left, list) and isinstance(right, list))
    return Call("ExtractLexicon", [step], finish, progress)
