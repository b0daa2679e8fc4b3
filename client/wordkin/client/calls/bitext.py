"""Aligning sentences, and extracting a lexicon from aligned ones."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import Any, Unpack

import numpy as np

from wordkin.client import replies, words
from wordkin.client.call import Call, Progress, Step
from wordkin.client.errors import invalid
from wordkin.client.options import Options, put, put_options
from wordkin.client.results import Lexicon, SentenceAlignment
from wordkin.v1 import wordkin_pb2 as pb

Line = str | Sequence[str]  # raw text, or the caller's own tokens
LINES_AT_ONCE = 5000
_BEAD_COLUMNS = "source_starts", "source_ends", "target_starts", "target_ends"


def _put_lines(request: Any, field: str, lines: list[Line]) -> None:
    if any(isinstance(line, Collection) for line in lines if not isinstance(line, str)):
        request.tokenized = True
        lines = [
            line if isinstance(line, str) else " ".join(re.sub(r"\s", "_", str(token)) for token in line)
            for line in lines
        ]
    getattr(request, field).extend(words.texts(lines, field))


def _put_beads(message: pb.Beads, beads: Iterable[Sequence[Any]]) -> None:
    message.SetInParent()
    for index, bead in enumerate(beads):
        runs = [list(side) for side in bead[:2]]
        if any(run and (run[0] < 0 or run != list(range(run[0], run[-1] + 1))) for run in runs):
            raise invalid("beads", "each side must be consecutive line numbers", [index])
        for name, line in zip(
            _BEAD_COLUMNS,
            (at for run in runs for at in ((run[0], run[-1] + 1) if run else (0, 0))),
            strict=True,
        ):
            getattr(message, name).append(line)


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
        found = [part.beads for part in parts]
        spans = np.column_stack([replies.column(found, name, np.int64) for name in _BEAD_COLUMNS])
        chances = None if request.WhichOneof("evidence_of") else replies.column(found, "probabilities")
        return SentenceAlignment(
            spans,
            chances,
            replies.column(found, "evidence"),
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
                sizes = [first + sum(1 for _ in chain(*rest)) for rest in ((right, targets), (left, sources))]
                raise invalid("target_lines", f"has {sizes[0]:,} lines where {sizes[1]:,} are needed")
            if first and not left:
                return
            request = pb.ExtractLexiconRequest()
            if not first:
                request.CopyFrom(self.header)
            _put_lines(request, "source_lines", left)
            _put_lines(request, "target_lines", right)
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
        found = [part.lexicon for part in parts]
        return Lexicon(
            [word for part in found for word in part.sources],
            [word for part in found for word in part.targets],
            replies.column(found, "probabilities"),
            replies.column(found, "counts", np.int64),
            replies.model(parts[-1].model) if save_as else None,
            **replies.info(parts[-1].info),
        )

    step = Step(_Corpus(header, left, right), repeatable=isinstance(left, list) and isinstance(right, list))
    return Call("ExtractLexicon", [step], finish, progress)
