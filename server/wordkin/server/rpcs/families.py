"""Many languages at once."""

from collections.abc import Iterator

from wordkin.core.work import Work
from wordkin.server import requests
from wordkin.server.rpcs.common import Rpcs
from wordkin.server.streaming import Answer, stream
from wordkin.v1 import limits
from wordkin.v1 import wordkin_pb2 as pb


class FamilyRpcs(Rpcs):
    def FindCognateSets(
        self, request: pb.FindCognateSetsRequest, work: Work
    ) -> Iterator[pb.FindCognateSetsResponse]:
        from wordkin.core.family.sets import FamilyList, find_cognate_sets

        def find(work: Work) -> Answer:
            data = FamilyList(*requests.family(request, work))
            known = requests.numbers("known_sets", request.known_sets, limits.PAIRS, "entries", work)
            found = find_cognate_sets(self._recipe(request.options, work), data, known, work)
            return Answer({"sets": {"set_ids": found.ids, "confidences": found.confidences}}, found.info)

        return stream(pb.FindCognateSetsResponse, find, work)
