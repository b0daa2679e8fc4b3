"""Making and managing models."""

from wordkin.core.errors import (
    InvalidInput,
    ModelNotFound,
    ModelUnreadable,
)
from wordkin.core.ranking import induction, training
from wordkin.core.ranking.inputs import Translations, Vocabularies
from wordkin.core.store.model_file import seal, unseal
from wordkin.core.work import Work
from wordkin.server import replies, requests
from wordkin.server.rpcs.common import Rpcs, page
from wordkin.v1 import wordkin_pb2 as pb


class ModelRpcs(Rpcs):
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
