"""The RPCs, as plain methods from request to reply. The server and `Client.local()` both call these.

Tasks that need SciPy or a tokenizer are imported when they are first called, which keeps commands quick.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from wordkin.core.errors import (
    InvalidInput,
    ModelNotFound,
    ModelUnreadable,
    VocabularyNotFound,
    VocabularyUnreadable,
)
from wordkin.core.methods.settings import DEFAULT_METHOD, MethodName, Settings
from wordkin.core.ranking import induction, lists, lookups, pairs, saving, training, vocabularies
from wordkin.core.ranking.inputs import Translations, Vocabularies
from wordkin.core.recipe import Recipe
from wordkin.core.store.folder import check_name
from wordkin.core.store.model_file import Sealed, seal, unseal
from wordkin.core.store.registry import Registry
from wordkin.core.store.shelf import Shelf
from wordkin.core.work import Work
from wordkin.server import replies, requests
from wordkin.server.streaming import PART_BYTES, Answer, stream
from wordkin.v1 import limits
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.columns import BEAD_COLUMNS, fill
from wordkin.v1.pairs import one_to_one

SERVICE = pb.DESCRIPTOR.services_by_name["CognateService"]
# Any other RPC is heavy. A light one needs no slot, and a quick one is light and has a small reply.
QUICK, LIGHT = (
    ("ScorePair", "DeleteModel", "DeleteVocabulary"),
    ("GetModel", "ListModels", "ListVocabularies", "LookUp"),
)
PAGE = 100


class Service:
    def __init__(self, registry: Registry, shelf: Shelf) -> None:
        self.registry, self.shelf = registry, shelf

    def _recipe(
        self,
        options: pb.Options,
        work: Work,
        usual_method: MethodName = DEFAULT_METHOD,
        usual: Settings | None = None,
    ) -> Recipe:
        settings = requests.settings(options)
        settings = usual.changed(**settings.given()) if usual else settings
        stored = self.registry.get(options.model, work=work) if options.model else None
        return Recipe.of(settings, stored, options.prior if options.HasField("prior") else None, usual_method)

    def ScorePair(self, request: pb.ScorePairRequest, work: Work) -> pb.ScorePairResponse:
        source, target = requests.word(request.source, "source"), requests.word(request.target, "target")
        scored, explanation = pairs.score_pair(self._recipe(request.options, work), source, target, work)
        return pb.ScorePairResponse(
            score=scored.scores.item(),
            probability=None if scored.probabilities is None else scored.probabilities.item(),
            explanation=replies.explanation_of(explanation),
            info=replies.info_of(scored.info),
        )

    def ScorePairs(self, request: pb.ScorePairsRequest, work: Work) -> pb.ScorePairsResponse:
        sources = requests.words(request.sources, "sources", work)
        targets = requests.words(request.targets, "targets", work)
        replies.check_size(replies.SCORED_PAIR_BYTES * len(sources.forms), request.options.allow_large_reply)
        scored = pairs.score_pairs(self._recipe(request.options, work), sources, targets, work)
        reply = pb.ScorePairsResponse(info=replies.info_of(scored.info))
        fill(reply, scores=scored.scores, probabilities=scored.probabilities)
        return reply

    def RankWordList(self, request: pb.RankWordListRequest, work: Work) -> pb.RankWordListResponse:
        data, selection = requests.word_list(request.word_list, work), requests.selection(request.selection)
        replies.check_size(replies.size_of_ranking(data, selection), request.options.allow_large_reply)
        ranking = lists.rank_word_list(self._recipe(request.options, work), data, selection, work)
        reply = pb.RankWordListResponse(
            cognate_share=ranking.cognate_share,
            correspondences=replies.correspondences(ranking.correspondences, work),
            info=replies.info_of(ranking.info),
        )
        replies.put_ranking(reply.ranking, ranking, work)
        return reply

    def RankVocabulary(
        self, request: pb.RankVocabularyRequest, work: Work
    ) -> Iterator[pb.RankVocabularyResponse]:
        def rank(work: Work) -> Answer:
            data, selection = (
                requests.vocabularies(request.vocabularies, work),
                requests.selection(request.selection),
            )
            ranking = vocabularies.rank_vocabulary(self._recipe(request.options, work), data, selection, work)
            table = replies.first_that_fit(replies.correspondences(ranking.correspondences, work), PART_BYTES)
            return Answer(
                "ranking", replies.columns_of(ranking, work), ranking.info, {"correspondences": table}
            )

        return stream(pb.RankVocabularyResponse, rank, work)

    def InduceCorrespondences(
        self, request: pb.InduceCorrespondencesRequest, work: Work
    ) -> pb.InduceCorrespondencesResponse:
        self._check_save_as(request.save_as)
        data: Translations | Vocabularies
        if request.HasField("vocabularies"):
            data = requests.vocabularies(request.vocabularies, work)
        else:
            data = requests.word_list(request.word_list, work)
        model, info = induction.induce(self._recipe(request.options, work), data, request.examples, work)
        sealed = seal(model, work)
        reply = pb.InduceCorrespondencesResponse(
            model=replies.model(sealed, request.save_as, work), info=replies.info_of(info)
        )
        replies.check_size(reply.model.ByteSize(), request.options.allow_large_reply)
        self.registry.add(sealed, request.save_as, work=work)
        return reply

    def TrainModel(self, request: pb.TrainModelRequest, work: Work) -> pb.TrainModelResponse:
        self._check_save_as(request.save_as)
        recipe = self._recipe(request.options, work, "kondrak")
        if request.HasField("vocabularies"):
            model, info = training.train(
                recipe, requests.labelled_vocabularies(request.vocabularies, work), work
            )
        else:
            model, info = training.train(recipe, requests.word_list(request.word_list, work), work)
        return pb.TrainModelResponse(
            model=self._keep(seal(model, work), request.save_as, work), info=replies.info_of(info)
        )

    def AlignSentences(
        self, request: pb.AlignSentencesRequest, work: Work
    ) -> Iterator[pb.AlignSentencesResponse]:
        from wordkin.core.bitext.alignment.sentences import Bitext, align_sentences

        def align(work: Work) -> Answer:
            text = Bitext(
                *requests.lines(request, limits.DOCUMENT_LINES, work), request.tokenized, request.exact_only
            )
            aligned = align_sentences(
                self._recipe(request.options, work), text, requests.wanted_beads(request, work), work
            )
            columns = dict(zip(BEAD_COLUMNS, aligned.beads.rows, strict=True))
            columns |= {"probabilities": aligned.probabilities, "evidence": aligned.evidence}
            last = {"translation_probability": aligned.translation_probability}
            return Answer("beads", columns, aligned.info, last)

        return stream(pb.AlignSentencesResponse, align, work)

    def ExtractLexicon(
        self, parts: Iterable[pb.ExtractLexiconRequest], work: Work
    ) -> Iterator[pb.ExtractLexiconResponse]:
        from wordkin.core.bitext.lexicon.extraction import TokenizedCorpus, extract_lexicon, read_corpus, selection_of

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
            return Answer("lexicon", lexicon._asdict(), info, {"model": saved})

        yield from stream(
            pb.ExtractLexiconResponse, partial(extract, read_corpus(lines, first.tokenized, work)), work
        )

    def FindCognateSets(
        self, request: pb.FindCognateSetsRequest, work: Work
    ) -> Iterator[pb.FindCognateSetsResponse]:
        from wordkin.core.family.sets import FamilyList, find_cognate_sets

        def find(work: Work) -> Answer:
            data = FamilyList(*requests.family(request, work))
            known = requests.numbers("known_sets", request.known_sets, limits.PAIRS, "entries", work)
            found = find_cognate_sets(self._recipe(request.options, work), data, known, work)
            return Answer("sets", {"set_ids": found.ids, "confidences": found.confidences}, found.info)

        return stream(pb.FindCognateSetsResponse, find, work)

    def ListModels(self, request: pb.ListModelsRequest, work: Work) -> pb.ListModelsResponse:
        names, token = _page(self.registry.names(), request.page_token)
        reply = pb.ListModelsResponse(next_page_token=token)
        for name in names:
            work.check()
            try:
                reply.models.append(replies.model(self.registry.get(name, work=work), name, work, brief=True))
            except ModelUnreadable as error:
                reply.models.add(name=name, error=str(error))
            except ModelNotFound:
                continue  # deleted since the listing
        return reply

    def GetModel(self, request: pb.GetModelRequest, work: Work) -> pb.GetModelResponse:
        sealed = self.registry.get(request.name, work=work)
        name = "" if request.name == sealed.digest else request.name
        reply = pb.GetModelResponse(
            model=replies.model(sealed, name, work), file=sealed.content if request.with_file else b""
        )
        replies.check_size(reply.ByteSize(), request.allow_large_reply)
        return reply

    def ImportModel(self, request: pb.ImportModelRequest, work: Work) -> pb.ImportModelResponse:
        self._check_save_as(request.save_as)
        if request.HasField("table"):
            recipe = self._recipe(request.table.options, work, "correspondences")
            sealed = seal(induction.from_table(recipe, requests.table(request.table, work), work), work)
        else:
            try:
                sealed = unseal(request.file, work)
            except ModelUnreadable as error:
                raise InvalidInput("file", str(error)) from None
        return pb.ImportModelResponse(model=self._keep(sealed, request.save_as, work))

    def DeleteModel(self, request: pb.DeleteModelRequest, work: Work) -> pb.DeleteModelResponse:
        self.registry.delete(request.name, work=work)
        return pb.DeleteModelResponse()

    def SaveVocabulary(
        self, parts: Iterable[pb.SaveVocabularyRequest], work: Work
    ) -> pb.SaveVocabularyResponse:
        first = next(parts := iter(parts), pb.SaveVocabularyRequest())
        self.shelf.check_writable(first.name)
        settings = requests.settings(pb.Options(target_notation=first.notation, target_profile=first.profile))
        entries = (requests.entries(part, work) for part in chain([first], parts))
        head, info = saving.save(self.shelf, first.name, entries, settings, work)
        return pb.SaveVocabularyResponse(
            vocabulary=replies.vocabulary(first.name, head), info=replies.info_of(info)
        )

    def ListVocabularies(
        self, request: pb.ListVocabulariesRequest, work: Work
    ) -> pb.ListVocabulariesResponse:
        names, token = _page(self.shelf.names(), request.page_token)
        reply = pb.ListVocabulariesResponse(next_page_token=token)
        for name in work.each(names, 1):
            try:
                reply.vocabularies.append(replies.vocabulary(name, self.shelf.head(name)))
            except VocabularyUnreadable as error:
                reply.vocabularies.add(name=name, error=str(error))
            except VocabularyNotFound:
                continue  # deleted since the listing
        return reply

    def DeleteVocabulary(
        self, request: pb.DeleteVocabularyRequest, work: Work
    ) -> pb.DeleteVocabularyResponse:
        self.shelf.delete(request.name)
        return pb.DeleteVocabularyResponse()

    def LookUp(self, request: pb.LookUpRequest, work: Work) -> pb.LookUpResponse:
        query, selection = requests.entries(request, work), requests.selection(request.selection)
        shelved = self.shelf.get(request.vocabulary)
        vocabulary = shelved.entries(work)
        recipe = self._recipe(request.options, work, usual=vocabulary.settings)
        reply = replies.matches(lookups.look_up(recipe, query, shelved, selection, work), vocabulary, work)
        replies.check_size(reply.ByteSize(), request.options.allow_large_reply)
        return reply

    def _keep(self, sealed: Sealed, name: str, work: Work) -> pb.Model:
        self.registry.add(sealed, name, work=work)
        return replies.model(sealed, name, work, brief=True)

    def _check_save_as(self, name: str) -> None:
        """Refuse before the work what could not be saved after it."""
        if name:
            check_name(name, "save_as")
            self.registry.check_writable()


def _page(names: list[str], token: str) -> tuple[list[str], str]:
    """The names on a page, and the token of the next."""
    later = [name for name in names if name > token]
    return later[:PAGE], later[PAGE - 1] if len(later) > PAGE else ""
