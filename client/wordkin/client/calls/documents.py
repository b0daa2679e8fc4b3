"""Aligning the sentences of documents."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise
from typing import Any, Unpack

import numpy as np

from wordkin.client import replies, words
from wordkin.client.call import Call, Progress, Step
from wordkin.client.corpus_results import DocumentPair, DocumentPairs, Line, SentenceAlignment
from wordkin.client.errors import invalid
from wordkin.client.lines import as_text, is_tokens, put_lines
from wordkin.client.options import Options, put, put_options
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.columns import BEAD_COLUMNS

Document = str | Iterable[Line]  # raw text, or a sentence a line
PART_CHARACTERS = 1 << 20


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


def _put_languages(request: Any, languages: Sequence[str] | None) -> None:
    if languages is not None:
        if len(codes := words.texts(languages, "languages")) != 2:
            raise invalid("languages", "must be two codes, such as en and de")
        request.source_language, request.target_language = codes


def _kept(document: Document, field: str) -> str | list[Line]:
    return document if isinstance(document, str) else words.as_list(document, field)


def _sentences(document: str | list[Line], count: int | None, lengths: Iterator[int]) -> Sequence[Line]:
    """The lines of a document; or the `count` sentences of a raw one, whose `lengths` come next."""
    if not isinstance(document, str):
        return document
    return [document[start:end] for start, end in pairwise(accumulate(islice(lengths, count), initial=0))]


def _lengths(parts: Sequence[Any]) -> list[Iterator[int]]:
    fields = "source_sentences", "target_sentences"
    return [iter(replies.columns(parts, field)["lengths"].tolist()) for field in fields]


def align_sentences(
    source_lines: Document,
    target_lines: Document,
    *,
    beads: Iterable[Sequence[Any]] | None = None,
    band: int | None = None,
    languages: Sequence[str] | None = None,
    tokenized: bool = False,
    exact_only: bool = False,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Call[SentenceAlignment]:
    """Align two documents. Each is a list of sentences, or one text, which is split into sentences.

    `languages` are two codes, whose abbreviations the splitting respects.
    With `beads`, pairs of lists of line numbers, or a `band` around the diagonal, give their evidence.
    """
    request = pb.AlignSentencesRequest(tokenized=tokenized, exact_only=exact_only)
    documents = _kept(source_lines, "source_lines"), _kept(target_lines, "target_lines")
    for side, document in zip(("source", "target"), documents, strict=True):
        if isinstance(document, str):
            put(request, f"{side}_text", as_text(document))
        else:
            put_lines(request, getattr(request, f"{side}_lines"), f"{side}_lines", document)
    put(request, "band", band)
    if beads is not None:
        if band is not None:
            raise invalid("band", "cannot be given together with beads")
        _put_beads(request.beads, beads)
    _put_languages(request, languages)
    put_options(request.options, options)

    def finish(parts: list[pb.AlignSentencesResponse]) -> SentenceAlignment:
        found, is_aligned = replies.columns(parts, "beads"), not request.WhichOneof("evidence_of")
        source, target = map(_sentences, documents, (None, None), _lengths(parts))
        return SentenceAlignment(
            np.column_stack([found[name] for name in BEAD_COLUMNS]),
            found["probabilities"] if is_aligned else None,
            found["evidence"],
            parts[-1].translation_probability,
            found["problems"] if is_aligned else None,
            source,
            target,
            **replies.info(parts[-1].info),
        )

    return Call("AlignSentences", [Step(request)], finish, progress)


@dataclass
class _Collections:
    """The requests of two collections, made as they are sent."""

    header: pb.AlignDocumentsRequest
    sides: dict[str, list[str | list[Line]]]

    def __iter__(self) -> Iterator[pb.AlignDocumentsRequest]:
        yield self.header
        for field, documents in self.sides.items():
            request, characters = pb.AlignDocumentsRequest(), 0
            for at, document in enumerate(documents):
                columns, is_raw = getattr(request, field), isinstance(document, str)
                lines, before = (
                    _pieces(document) if isinstance(document, str) else document,
                    len(columns.lines),
                )
                put_lines(request, columns.lines, f"{field}[{at}]", lines)
                columns.line_counts.append(len(lines))
                columns.raw.append(is_raw)
                characters += sum(map(len, columns.lines[before:])) + len(lines) + 1
                if characters > PART_CHARACTERS or at == len(documents) - 1:
                    yield request
                    request, characters = pb.AlignDocumentsRequest(), 0


def _pieces(text: str) -> list[Any]:
    return [text[start : start + PART_CHARACTERS] for start in range(0, len(text), PART_CHARACTERS)]


def align_documents(
    sources: Iterable[Document],
    targets: Iterable[Document],
    *,
    paired: bool = False,
    min_probability: float | None = None,
    languages: Sequence[str] | None = None,
    tokenized: bool = False,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Call[DocumentPairs]:
    """Find the documents that translate each other, and align them. Each is as for `align_sentences`.

    If they are `paired` by their positions already, all pairs come back; or else those from .5 up.
    """
    sides = {
        field: [_kept(one, f"{field}[{at}]") for at, one in enumerate(words.as_list(documents, field))]
        for field, documents in (("sources", sources), ("targets", targets))
    }
    lines = (line for side in sides.values() for one in side if not isinstance(one, str) for line in one)
    header = pb.AlignDocumentsRequest(paired=paired, tokenized=tokenized or any(map(is_tokens, lines)))
    put(header, "min_probability", min_probability)
    _put_languages(header, languages)
    put_options(header.options, options)

    def finish(parts: list[pb.AlignDocumentsResponse]) -> DocumentPairs:
        found, beads, told = (
            replies.columns(parts, "pairs"),
            replies.columns(parts, "beads"),
            replies.info(parts[-1].info),
        )
        spans, lengths, pairs = np.column_stack([beads[name] for name in BEAD_COLUMNS]), _lengths(parts), []
        runs = pairwise(accumulate(found["bead_counts"].tolist(), initial=0))
        columns = (found[name].tolist() for name in ("source_indices", "target_indices", "probabilities"))
        for (start, end), source, target, probability in zip(runs, *columns, strict=True):
            own, documents = spans[start:end], (sides["sources"][source], sides["targets"][target])
            counts = own[:, 1::2].max(0, initial=0).tolist()
            chances, evidence, problems = (
                beads[name][start:end] for name in ("probabilities", "evidence", "problems")
            )
            x, y = map(_sentences, documents, counts, lengths)
            pairs.append(
                DocumentPair(own, chances, evidence, probability, problems, x, y, source, target, **told)
            )
        return DocumentPairs(pairs, **told)

    return Call("AlignDocuments", [Step(_Collections(header, sides))], finish, progress)
