"""The RPCs, as plain methods from request to reply. The server and `Client.local()` both call these."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

import msgspec
import numpy as np

from wordkin.core.errors import InvalidInput, ModelNotFound, ModelUnreadable
from wordkin.core.evidence.correspondences import Correspondence
from wordkin.core.models.file import Sealed, seal, unseal
from wordkin.core.models.registry import Registry
from wordkin.core.models.settings import MethodName
from wordkin.core.models.store import check_name
from wordkin.core.tasks import learning, pairs, ranking
from wordkin.core.tasks.call import Call, Vocabularies
from wordkin.core.work import Work, slices
from wordkin.server import replies, requests
from wordkin.server.progress import with_progress
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.columns import fill

PAGE = 100
_LINK_BYTES = 20  # of an explanation, for each character of the two words


class Service:
    def __init__(self, registry: Registry) -> None:
        self.registry = registry

    def _call(self, options: pb.Options, work: Work, method: MethodName | None = None) -> Call:
        settings = requests.settings(options)
        model = self.registry.get(options.model) if options.model else None
        if method and not (settings.method or model):
            settings = msgspec.structs.replace(settings, method=method)
        return Call(settings, work, model, options.prior if options.HasField("prior") else None)

    def ScorePair(self, request: pb.ScorePairRequest, work: Work) -> pb.ScorePairResponse:
        source, target = requests.word(request.source, "source"), requests.word(request.target, "target")
        scored, explanation = pairs.score_pair(self._call(request.options, work), source, target)
        reply = pb.ScorePairResponse(score=scored.scores.item())
        if scored.probabilities is not None:
            reply.probability = scored.probabilities.item()
        replies.put_explanation(reply.explanation, explanation)
        replies.put_info(reply.info, scored.info)
        return reply

    def ScorePairs(self, request: pb.ScorePairsRequest, work: Work) -> pb.ScorePairsResponse:
        sources, targets = (
            requests.words(request.sources, "sources"),
            requests.words(request.targets, "targets"),
        )
        replies.check_size(16 * len(sources.forms), request.options.allow_large_reply)
        scored = pairs.score_pairs(self._call(request.options, work), sources, targets)
        fill(reply := pb.ScorePairsResponse(), scores=scored.scores, probabilities=scored.probabilities)
        replies.put_info(reply.info, scored.info)
        return reply

    def RankWordList(self, request: pb.RankWordListRequest, work: Work) -> pb.RankWordListResponse:
        data, wanted = requests.word_list(request.word_list), requests.wanted(request.selection)
        count = len(data.sources.forms)
        characters = sum(map(len, [*data.sources.forms, *data.targets.forms])) if wanted.explain else 0
        each = replies.RANKED_PAIR_BYTES + wanted.explain * (80 + _LINK_BYTES * characters // max(count, 1))
        replies.check_size(each * min(count, wanted.top or count), request.options.allow_large_reply)
        ranked = ranking.rank_word_list(self._call(request.options, work), data, wanted)
        table = replies.correspondences(ranked.correspondences)
        reply = pb.RankWordListResponse(cognate_share=ranked.cognate_share, correspondences=table)
        replies.put_ranking(reply.ranking, ranked)
        replies.put_info(reply.info, ranked.info)
        return reply

    def RankVocabulary(
        self, request: pb.RankVocabularyRequest, work: Work
    ) -> Iterator[pb.RankVocabularyResponse]:
        call, data = self._call(request.options, work), requests.vocabularies(request.vocabularies)
        wanted = requests.wanted(request.selection)
        ranked = yield from with_progress(
            lambda: ranking.rank_vocabulary(call, data, wanted), work, pb.RankVocabularyResponse
        )
        yield from replies.streamed(ranked)

    def InduceCorrespondences(
        self, request: pb.InduceCorrespondencesRequest, work: Work
    ) -> pb.InduceCorrespondencesResponse:
        _check_save_as(request.save_as)
        data: ranking.Translations | Vocabularies
        data = (
            requests.vocabularies(request.vocabularies)
            if request.HasField("vocabularies")
            else requests.word_list(request.word_list)
        )
        model, info = learning.induce(self._call(request.options, work), data, request.examples)
        reply = pb.InduceCorrespondencesResponse(model=replies.model(sealed := seal(model), request.save_as))
        replies.check_size(reply.ByteSize(), request.options.allow_large_reply)
        self.registry.add(sealed, request.save_as)
        replies.put_info(reply.info, info)
        return reply

    def TrainModel(self, request: pb.TrainModelRequest, work: Work) -> pb.TrainModelResponse:
        _check_save_as(request.save_as)
        call = self._call(request.options, work, "kondrak")
        if request.HasField("vocabularies"):
            model, info = learning.train(call, requests.labelled_vocabularies(request.vocabularies))
        else:
            model, info = learning.train(call, requests.word_list(request.word_list))
        reply = pb.TrainModelResponse(model=self._keep(seal(model), request.save_as))
        replies.put_info(reply.info, info)
        return reply

    def AlignSentences(
        self, request: pb.AlignSentencesRequest, work: Work
    ) -> Iterator[pb.AlignSentencesResponse]:
        from wordkin.core.tasks.sentences import align_sentences

        call, lines = self._call(request.options, work), (request.source_lines[:], request.target_lines[:])
        task = partial(
            align_sentences,
            call,
            *lines,
            request.tokenized,
            request.exact_only,
            requests.wanted_beads(request),
        )
        aligned = yield from with_progress(task, work, pb.AlignSentencesResponse)
        for rows in slices(len(aligned.evidence), replies.STREAMED_BYTES // 32):
            chances = None if aligned.probabilities is None else aligned.probabilities[rows]
            columns = dict(zip(requests.BEAD_COLUMNS, aligned.beads[:, rows], strict=True))
            fill(
                (part := pb.AlignSentencesResponse()).beads,
                **columns,
                probabilities=chances,
                evidence=aligned.evidence[rows],
            )
            yield part
        replies.put_info(
            (last := pb.AlignSentencesResponse(translation_probability=aligned.translation_probability)).info,
            aligned.info,
        )
        yield last

    def ExtractLexicon(
        self, parts: Iterable[pb.ExtractLexiconRequest], work: Work
    ) -> Iterator[pb.ExtractLexiconResponse]:
        from wordkin.core.tasks.lexicon import Extraction

        first = next(parts := iter(parts), pb.ExtractLexiconRequest())
        _check_save_as(first.save_as)
        least = first.min_probability if first.HasField("min_probability") else None
        extraction = Extraction(self._call(first.options, work), first.tokenized, least)
        for part in chain([first], parts):
            extraction.add(part.source_lines[:], part.target_lines[:])
        task = partial(extraction.finish, first.one_to_one, bool(first.save_as))
        lexicon = yield from with_progress(task, work, pb.ExtractLexiconResponse)
        last = pb.ExtractLexiconResponse(
            model=self._keep(seal(lexicon.model), first.save_as) if lexicon.model else None
        )
        for rows in slices(len(lexicon.sources), replies.STREAMED_BYTES // 400):  # two words of 40 characters
            found = pb.Lexicon(sources=lexicon.sources[rows], targets=lexicon.targets[rows])
            fill(found, probabilities=lexicon.probabilities[rows], counts=lexicon.counts[rows])
            yield pb.ExtractLexiconResponse(lexicon=found)
        replies.put_info(last.info, lexicon.info)
        yield last

    def FindCognateSets(
        self, request: pb.FindCognateSetsRequest, work: Work
    ) -> Iterator[pb.FindCognateSetsResponse]:
        from wordkin.core.tasks.sets import find_cognate_sets

        call, words = self._call(request.options, work), requests.words(request.words, "words")
        known = np.array(request.known_sets, np.int64)
        task = partial(find_cognate_sets, call, words, request.languages[:], request.meanings[:], known)
        found = yield from with_progress(task, work, pb.FindCognateSetsResponse)
        for rows in slices(len(found.ids), replies.STREAMED_BYTES // 12):
            fill(
                (part := pb.FindCognateSetsResponse()).sets,
                set_ids=found.ids[rows],
                confidences=found.confidences[rows],
            )
            yield part
        replies.put_info((last := pb.FindCognateSetsResponse()).info, found.info)
        yield last

    def ListModels(self, request: pb.ListModelsRequest, work: Work) -> pb.ListModelsResponse:
        names = [name for name in self.registry.names() if name > request.page_token]
        reply = pb.ListModelsResponse(next_page_token=names[PAGE - 1] if len(names) > PAGE else "")
        for name in names[:PAGE]:
            work.check()
            try:
                reply.models.append(replies.model(self.registry.get(name), name, brief=True))
            except ModelUnreadable as error:
                reply.models.add(name=name, error=str(error))
            except ModelNotFound:
                continue  # deleted since the listing
        return reply

    def GetModel(self, request: pb.GetModelRequest, work: Work) -> pb.GetModelResponse:
        sealed = self.registry.get(request.name)
        name = "" if request.name == sealed.digest else request.name
        reply = pb.GetModelResponse(
            model=replies.model(sealed, name), file=sealed.content if request.with_file else b""
        )
        replies.check_size(reply.ByteSize(), request.allow_large_reply)
        return reply

    def ImportModel(self, request: pb.ImportModelRequest, work: Work) -> pb.ImportModelResponse:
        _check_save_as(request.save_as)
        if request.HasField("table"):
            rows = request.table.correspondences
            table = [Correspondence(row.source, row.target, "", "", row.links, row.strength) for row in rows]
            examples = [[(example.source, example.target) for example in row.examples] for row in rows]
            sealed = seal(
                learning.from_table(
                    self._call(request.table.options, work, "correspondences"), table, examples
                )
            )
        else:
            try:
                sealed = unseal(request.file)
            except ModelUnreadable as error:
                raise InvalidInput("file", str(error)) from None
            Call(sealed.model.settings, work)  # refuses options that do not go together
        return pb.ImportModelResponse(model=self._keep(sealed, request.save_as))

    def DeleteModel(self, request: pb.DeleteModelRequest, work: Work) -> pb.DeleteModelResponse:
        self.registry.delete(request.name)
        return pb.DeleteModelResponse()

    def _keep(self, sealed: Sealed, name: str) -> pb.Model:
        self.registry.add(sealed, name)
        return replies.model(sealed, name, brief=True)


def _check_save_as(name: str) -> None:
    if name:
        check_name(name, "save_as")
