"""Running text: documents, sentences and lexicons."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, pairwise
from typing import TYPE_CHECKING

import numpy as np

from wordkin.core.arrays import Ints, offsets_of
from wordkin.core.errors import InvalidInput, check_length, check_limit
from wordkin.core.store.model_file import seal
from wordkin.core.work import Work
from wordkin.server import requests
from wordkin.server.rpcs.common import Rpcs
from wordkin.server.streaming import Answer, stream
from wordkin.v1 import limits
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.columns import BEAD_COLUMNS, Column
from wordkin.v1.pairs import one_to_one

if TYPE_CHECKING:
    from wordkin.core.bitext.alignment.batch import PairAlignment

_LINE_BYTES, _CHARACTER_BYTES = 150, 4  # of memory, for text that is held


class CorpusRpcs(Rpcs):
    def AlignSentences(
        self, request: pb.AlignSentencesRequest, work: Work
    ) -> Iterator[pb.AlignSentencesResponse]:
        from wordkin.core.bitext.alignment.sentences import Bitext, align_sentences
        from wordkin.core.bitext.quality.judge import named
        from wordkin.core.bitext.splitting import sentences_of

        def align(work: Work) -> Answer:
            sides, split = list(requests.lines(request, limits.DOCUMENT_LINES, work)), {}
            for at, side in enumerate(("source", "target")):
                if raw := getattr(request, f"{side}_text"):
                    if sides[at]:
                        raise InvalidInput(f"{side}_text", f"cannot be given together with {side}_lines")
                    sides[at] = sentences_of(raw, getattr(request, f"{side}_language"), work)
                    split[f"{side}_sentences"] = _lengths([sides[at]], work)
            text = Bitext(sides[0], sides[1], request.tokenized, request.exact_only)
            aligned = align_sentences(
                self._recipe(request.options, work), text, requests.wanted_beads(request, work), work
            )
            beads: dict[str, Column | None] = dict(zip(BEAD_COLUMNS, aligned.beads.rows, strict=True))
            beads |= {"probabilities": aligned.probabilities, "evidence": aligned.evidence}
            beads["problems"] = None if aligned.problems is None else named(aligned.problems)
            last = {"translation_probability": aligned.translation_probability}
            return Answer({**split, "beads": beads}, aligned.info, last)

        return stream(pb.AlignSentencesResponse, align, work)

    def AlignDocuments(
        self, parts: Iterable[pb.AlignDocumentsRequest], work: Work
    ) -> Iterator[pb.AlignDocumentsResponse]:
        from wordkin.core.bitext.collection.documents import Collections, align_documents

        first = next(parts := iter(parts), pb.AlignDocumentsRequest())
        recipe = self._recipe(first.options, work)
        recipe.require("bitext")
        sources, targets = _Upload("sources"), _Upload("targets")
        for part in chain([first], parts):
            sources.add(part.sources, work)
            targets.add(part.targets, work)

        def align(work: Work) -> Answer:
            given = Collections(
                sources.split(first.source_language, work),
                targets.split(first.target_language, work),
                first.tokenized,
            )
            least = first.min_probability if first.HasField("min_probability") else None
            pairs, alignments, info = align_documents(recipe, given, first.paired, least, work)
            found = {
                "source_indices": pairs.sources,
                "target_indices": pairs.targets,
                "probabilities": np.array([one.translation_probability for one in alignments]),
                "bead_counts": np.array([one.beads.size for one in alignments]),
            }
            split = {
                field: _lengths([documents[at] for at in indices.tolist() if upload.raw[at]], work)
                for field, upload, documents, indices in (
                    ("source_sentences", sources, given.sources, pairs.sources),
                    ("target_sentences", targets, given.targets, pairs.targets),
                )
            }
            return Answer(
                {"pairs": found, **split, **({"beads": _beads(alignments)} if alignments else {})}, info
            )

        yield from stream(pb.AlignDocumentsResponse, align, work)

    def ScoreSentences(
        self, parts: Iterable[pb.ScoreSentencesRequest], work: Work
    ) -> Iterator[pb.ScoreSentencesResponse]:
        from wordkin.core.bitext.quality import filtering, judge

        first = next(parts := iter(parts), pb.ScoreSentencesRequest())
        self._check_save_as(first.save_as)
        recipe = self._recipe(first.options, work)
        lines = (requests.lines(part, limits.CORPUS_TOKENS, work) for part in chain([first], parts))
        score = filtering.received(recipe, lines, first.tokenized, bool(first.save_as), work)

        def answer(work: Work) -> Answer:
            scored = score(work)
            work.check()  # a caller who has gone saves nothing
            saved = self._keep(seal(scored.model, work), first.save_as, work) if first.save_as else None
            columns: dict[str, Column] = {
                "probabilities": scored.probabilities,
                "problems": judge.named(scored.problems),
            }
            return Answer({"scores": columns}, scored.info, {"model": saved})

        yield from stream(pb.ScoreSentencesResponse, answer, work)

    def ExtractLexicon(
        self, parts: Iterable[pb.ExtractLexiconRequest], work: Work
    ) -> Iterator[pb.ExtractLexiconResponse]:
        from wordkin.core.bitext.lexicon.extraction import extract_lexicon, selection_of
        from wordkin.core.bitext.reading import TokenizedCorpus, read_corpus

        first = next(parts := iter(parts), pb.ExtractLexiconRequest())
        self._check_save_as(first.save_as)
        recipe = self._recipe(first.options, work)
        recipe.require("bitext")
        selection = selection_of(first.min_probability if first.HasField("min_probability") else None)
        lines = (requests.lines(part, limits.CORPUS_TOKENS, work) for part in chain([first], parts))

        def extract(corpus: TokenizedCorpus, work: Work) -> Answer:
            lexicon, info, model = extract_lexicon(recipe, corpus, selection, bool(first.save_as), work)
            if first.one_to_one:
                lexicon = lexicon.take(
                    one_to_one(work.each(zip(lexicon.sources, lexicon.targets, strict=True)))
                )
            work.check()  # a caller who has gone saves nothing
            saved = self._keep(seal(model, work), first.save_as, work) if model else None
            return Answer({"lexicon": lexicon._asdict()}, info, {"model": saved})

        yield from stream(
            pb.ExtractLexiconResponse, partial(extract, read_corpus(lines, first.tokenized, work)), work
        )


class _Upload:
    """The documents of one side, as they arrive."""

    def __init__(self, field: str) -> None:
        self._field, self._size = field, 0
        self._documents: list[list[str]] = []
        self.raw: list[bool] = []

    def add(self, message: pb.Documents, work: Work) -> None:
        field = self._field
        lines = requests.column(f"{field}.lines", message.lines, limits.CORPUS_TOKENS, "lines", work)
        counts = requests.numbers(field, message.line_counts, limits.DOCUMENTS, "documents", work)
        raw = requests.column(f"{field}.raw", message.raw, limits.DOCUMENTS, "entries", work) or [
            False
        ] * len(counts)
        check_length(f"{field}.raw", len(raw), len(counts))
        check_length(f"{field}.lines", len(lines), int(counts.sum()))
        check_limit(field, len(self.raw) + len(counts), limits.DOCUMENTS, "documents")
        self._size += _LINE_BYTES * (len(lines) + len(counts)) + _CHARACTER_BYTES * sum(
            map(len, work.each(lines))
        )
        work.reserve(f"the {field}", self._size)
        self._documents += [
            lines[start:end] for start, end in work.each(pairwise(offsets_of(counts).tolist()))
        ]
        self.raw += raw

    def split(self, language: str, work: Work) -> list[list[str]]:
        """The lines of each document, or the sentences of a raw one."""
        from wordkin.core.bitext.splitting import sentences_of

        if any(self.raw):
            work.reserve(f"the sentences of the {self._field}", self._size)
        return [
            sentences_of("".join(lines), language, work) if raw else lines
            for lines, raw in work.each(zip(self._documents, self.raw, strict=True))
        ]


def _lengths(documents: Sequence[Sequence[str]], work: Work) -> dict[str, Ints]:
    return {"lengths": np.fromiter(map(len, work.each(chain.from_iterable(documents))), np.int64)}


def _beads(alignments: Sequence["PairAlignment"]) -> dict[str, Column]:
    from wordkin.core.bitext.quality.judge import named

    beads: dict[str, Column] = dict(
        zip(BEAD_COLUMNS, np.hstack([one.beads.rows for one in alignments]), strict=True)
    )
    return beads | {
        "probabilities": np.concatenate([one.probabilities for one in alignments]),
        "evidence": np.concatenate([one.evidence for one in alignments]),
        "problems": named(np.concatenate([one.problems for one in alignments])),
    }
