"""The RPCs, as plain methods from request to reply. The server and `Client.local()` both call these."""

from wordkin.server.rpcs.corpora import CorpusRpcs
from wordkin.server.rpcs.families import FamilyRpcs
from wordkin.server.rpcs.lookups import LookupRpcs
from wordkin.server.rpcs.models import ModelRpcs
from wordkin.server.rpcs.prediction import PredictionRpcs
from wordkin.server.rpcs.scoring import ScoringRpcs
from wordkin.v1 import wordkin_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["CognateService"]
# Any other RPC is heavy. A light one needs no slot, and a quick one is light and has a small reply.
QUICK, LIGHT = (
    ("ScorePair", "DeleteModel", "DeleteVocabulary"),
    ("GetModel", "ListModels", "ListVocabularies", "LookUp", "PredictWords"),
)


class Service(ScoringRpcs, ModelRpcs, LookupRpcs, CorpusRpcs, FamilyRpcs, PredictionRpcs):
    pass
