"""Predicting words."""

from typing import TYPE_CHECKING

import numpy as np

from wordkin.core.errors import InvalidInput
from wordkin.core.work import Work
from wordkin.server import replies, requests
from wordkin.server.rpcs.common import Rpcs
from wordkin.v1 import limits
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.columns import fill

if TYPE_CHECKING:
    from wordkin.core.family.prediction.cases import Cases
    from wordkin.core.family.prediction.predicting import Predictions

_OPTIONS = "model", "allow_large_reply"
_CANDIDATES_AT_ONCE = 256
_LIGHT_ROWS = 1_000  # a larger request waits for a slot before its columns are read


class PredictionRpcs(Rpcs):
    def PredictWords(self, request: pb.PredictWordsRequest, work: Work) -> pb.PredictWordsResponse:
        from wordkin.core.family.prediction.cases import cases_of
        from wordkin.core.family.prediction.predicting import predict_words, predictor_of

        for field, _ in request.options.ListFields():
            if field.name not in _OPTIONS:
                raise InvalidInput(field.name, "is the model's to say")
        rows = len(request.words.forms), len(request.languages), len(request.wanted_languages)
        if max(*rows, len(request.case_indices)) > _LIGHT_ROWS:
            work.claim.queue()
        recipe = self._recipe(request.options, work, takes_family=True)
        predictor = predictor_of(recipe)
        cases = cases_of(
            predictor,
            requests.words(request.words, "words", work),
            requests.column("languages", request.languages, limits.WORDS, "entries", work),
            requests.numbers("case_indices", request.case_indices, limits.WORDS, "entries", work),
            requests.column("wanted_languages", request.wanted_languages, limits.WORDS, "entries", work),
            work,
        )
        top = request.top if request.HasField("top") else 1
        vocabulary = self.shelf.get(request.vocabulary) if request.vocabulary else None
        found = predict_words(predictor, cases, work, top, request.explain, vocabulary)
        reply, info = _reply(found, cases, work), recipe.info(warnings=found.warnings)
        signature = info.signature + (f"|vocabulary:{vocabulary.head.digest}" if vocabulary else "")
        reply.info.CopyFrom(replies.info_of(info._replace(signature=signature, unknown=found.unknown)))
        replies.check_size(reply.ByteSize(), request.options.allow_large_reply)
        return reply


def _reply(found: "Predictions", cases: "Cases", work: Work) -> pb.PredictWordsResponse:
    reply = pb.PredictWordsResponse()
    rows = [(at, candidate) for at, one in enumerate(work.each(found.cases)) for candidate in one.candidates]
    for at, candidate in work.each(rows, _CANDIDATES_AT_ONCE):
        reply.words.append(candidate.word)
        reply.segments.extend(candidate.segments)
        for sound, sounds, count, fitting in candidate.reasons:
            # Of a language's several words, the first stands for it.
            given = zip(found.cases[at].given[::-1], sounds[::-1], strict=True)
            pattern = {cases.languages[row]: own for row, own in given}
            reply.reasons.add(sound=sound, pattern=pattern, count=count, cases=fitting)
    fill(
        reply,
        case_indices=np.array([at for at, _ in rows]),
        probabilities=np.array([one.probability for _, one in rows]),
        segment_counts=np.array([len(one.segments) for _, one in rows]),
        reason_counts=np.array([len(one.reasons) for _, one in rows]),
        vocabulary_indices=np.array([one.entry for _, one in rows if one.entry is not None]),
    )
    return reply
