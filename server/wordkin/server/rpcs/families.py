"""Many languages at once."""

from collections.abc import Iterator, Mapping

from wordkin.core.errors import InvalidInput
from wordkin.core.work import Work, slices
from wordkin.server import replies, requests
from wordkin.server.rpcs.common import Rpcs
from wordkin.server.streaming import Answer, stream
from wordkin.v1 import limits
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.columns import Column

_PIECE_CHARACTERS = 1 << 14  # of a tree, which is as long as the caller's names make it
_NEEDED_SWITCHES = {"known_morphemes": "partial", "alignments": "align"}


class FamilyRpcs(Rpcs):
    def FindCognateSets(
        self, request: pb.FindCognateSetsRequest, work: Work
    ) -> Iterator[pb.FindCognateSetsResponse]:
        from wordkin.core.family.cognacy.sets import SetOptions, find_cognate_sets, find_partial_cognates

        def find(work: Work) -> Answer:
            for field, switch in _NEEDED_SWITCHES.items():
                if getattr(request, field) and not getattr(request, switch):
                    raise InvalidInput(field, f"can be kept only with {switch}")
            recipe, data = self._recipe(request.options, work), requests.family_list(request, work)
            known, known_morphemes, known_counts = (
                requests.numbers(field, getattr(request, field), limits.PAIRS, "entries", work)
                for field in ("known_sets", "known_morphemes", "known_morpheme_counts")
            )
            options = SetOptions(request.align, requests.alignments(request, work), request.without_loans)
            tables: dict[str, Mapping[str, Column]] = {}
            if request.partial:
                found, counts, ids, confidences = find_partial_cognates(
                    recipe, data, known_morphemes, known_counts, work, options, known
                )
                tables["sets"] = {"set_ids": ids, "confidences": confidences, "morpheme_counts": counts}
            else:
                found = find_cognate_sets(recipe, data, known, work, options)
            own = {"set_ids": found.ids, "confidences": found.confidences}
            tables["morphemes" if request.partial else "sets"] = own
            for field, likest in (("fellows", found.fellows), ("outsiders", found.outsiders)):
                tables[field] = dict(zip(("indices", "probabilities", "likeness"), likest, strict=True))
            if found.alignments is not None:
                tables["alignments"] = replies.alignment_rows(found.alignments, work)
            return Answer(tables, found.info)

        return stream(pb.FindCognateSetsResponse, find, work)

    def AlignSets(self, request: pb.AlignSetsRequest, work: Work) -> Iterator[pb.AlignSetsResponse]:
        from wordkin.core.family.aligning.alignment import align_sets

        def align(work: Work) -> Answer:
            recipe = self._recipe(request.options, work, takes_family=True)
            data, own = requests.set_list(request.sets, work), requests.alignments(request.sets, work)
            found = align_sets(recipe, data, own, work)
            return Answer(
                {"alignments": replies.alignment_rows(found.alignment.rows(work), work)}, found.info
            )

        return stream(pb.AlignSetsResponse, align, work)

    def FindLoans(self, request: pb.FindLoansRequest, work: Work) -> Iterator[pb.FindLoansResponse]:
        from wordkin.core.family.borrowing.loans import find_loans

        def find(work: Work) -> Answer:
            recipe, data = self._recipe(request.options, work), requests.family_list(request, work)
            donors = requests.column("donors", request.donors, limits.LANGUAGES, "languages", work)
            found = find_loans(recipe, data, donors, work)
            columns: dict[str, Column] = {
                "probabilities": found.probabilities,
                "source_indices": found.sources,
                "source_probabilities": found.source_probabilities,
            }
            return Answer({"loans": columns}, found.info)

        return stream(pb.FindLoansResponse, find, work)

    def RelateLanguages(
        self, request: pb.RelateLanguagesRequest, work: Work
    ) -> Iterator[pb.RelateLanguagesResponse]:
        from wordkin.core.family.relations.relatedness import relate_languages

        def relate(work: Work) -> Answer:
            recipe, data = self._recipe(request.options, work), requests.family_list(request, work)
            found = relate_languages(recipe, data, work)
            cells: dict[str, Column] = {
                "distances": found.distances.ravel(),
                "p_values": found.p_values.ravel(),
                "shared_meanings": found.shared.ravel(),
            }
            pieces = [found.newick[run] for run in slices(len(found.newick), _PIECE_CHARACTERS)]
            return Answer({"relations": cells, "tree": {"newick": pieces}}, found.info)

        return stream(pb.RelateLanguagesResponse, relate, work)
