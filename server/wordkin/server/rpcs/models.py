"""Making and managing models."""

from wordkin.core.errors import (
    InvalidInput,
    ModelNotFound,
    ModelUnreadable,
    check_limit,
)
from wordkin.core.ranking import induction, training
from wordkin.core.ranking.inputs import Translations, Vocabularies
from wordkin.core.store.model_file import Sealed, seal, unseal
from wordkin.core.work import Work
from wordkin.server import replies, requests
from wordkin.server.rpcs.common import Rpcs, page
from wordkin.v1 import limits
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.columns import fill


class ModelRpcs(Rpcs):
    def InduceCorrespondences(
        self, request: pb.InduceCorrespondencesRequest, work: Work
    ) -> pb.InduceCorrespondencesResponse:
        self._check_save_as(request.save_as)
        reply, sealed = (self._of_family if request.HasField("sets") else self._of_two)(request, work)
        replies.check_size(reply.ByteSize(), request.options.allow_large_reply)
        self.registry.add(sealed, request.save_as, work=work)
        return reply

    def _of_two(
        self, request: pb.InduceCorrespondencesRequest, work: Work
    ) -> tuple[pb.InduceCorrespondencesResponse, Sealed]:
        data: Translations | Vocabularies
        if request.HasField("vocabularies"):
            data = requests.vocabularies(request.vocabularies, work)
        else:
            data = requests.word_list(request.word_list, work)
        if request.predict and isinstance(data, Vocabularies):
            raise InvalidInput("predict", "needs a word list or cognate sets, not vocabularies")
        model, info, chances = induction.induce(
            self._recipe(request.options, work), data, request.examples, work
        )
        if request.predict and isinstance(data, Translations):
            from wordkin.core.family.prediction.translations import from_translations

            names = requests.column("languages", request.languages, limits.LANGUAGES, "languages", work)
            model = model.changed(predictor=from_translations(model.settings, data, chances, names, work))
        sealed = seal(model, work)
        reply = pb.InduceCorrespondencesResponse(
            model=replies.model(sealed, request.save_as, work), info=replies.info_of(info)
        )
        return reply, sealed

    def _of_family(
        self, request: pb.InduceCorrespondencesRequest, work: Work
    ) -> tuple[pb.InduceCorrespondencesResponse, Sealed]:
        from wordkin.core.family.laws.induction import induce_from_sets

        check_limit("examples", request.examples, induction.MAX_EXAMPLES, "examples")
        data, own = requests.set_list(request.sets, work), requests.alignments(request.sets, work)
        predict = request.predict or not request.HasField("predict")
        found = induce_from_sets(self._recipe(request.options, work), data, own, work, predict=predict)
        sealed = seal(found.to_keep(request.examples), work)
        reply = pb.InduceCorrespondencesResponse(info=replies.info_of(found.info))
        # The caller sees all examples, whatever the store keeps.
        shown = sealed._replace(model=sealed.model.changed(family=found.model))
        reply.model.CopyFrom(replies.model(shown, request.save_as, work))
        rows = replies.alignment_rows(found.alignment.rows(work), work)["rows"]
        reply.alignments.rows.extend(work.each(rows))
        breaks = found.breaks
        fill(reply.breaks, word_indices=breaks.rows, columns=breaks.columns, pattern_indices=breaks.patterns)
        reply.breaks.found.extend(work.each(breaks.found))
        reply.breaks.expected.extend(work.each(breaks.expected))
        return reply, sealed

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

    def ListModels(self, request: pb.ListModelsRequest, work: Work) -> pb.ListModelsResponse:
        names, token = page(self.registry.names(), request.page_token)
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
