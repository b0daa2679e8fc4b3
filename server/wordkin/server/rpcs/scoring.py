"""Pairs, word lists and vocabularies."""

from collections.abc import Iterator

from wordkin.core.ranking import lists, pairs, vocabularies
from wordkin.core.work import Work
from wordkin.server import replies, requests
from wordkin.server.rpcs.common import Rpcs
from wordkin.server.streaming import PART_BYTES, Answer, stream
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.columns import fill


class ScoringRpcs(Rpcs):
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
                {"ranking": replies.columns_of(ranking, work)}, ranking.info, {"correspondences": table}
            )

        return stream(pb.RankVocabularyResponse, rank, work)
