"""Stored vocabularies, and lookups in them."""

from collections.abc import Iterable
from itertools import chain

from wordkin.core.errors import (
    VocabularyNotFound,
    VocabularyUnreadable,
)
from wordkin.core.ranking import lookups, saving
from wordkin.core.work import Work
from wordkin.server import replies, requests
from wordkin.server.rpcs.common import Rpcs, page
from wordkin.v1 import wordkin_pb2 as pb


class LookupRpcs(Rpcs):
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
        names, token = page(self.shelf.names(), request.page_token)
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
