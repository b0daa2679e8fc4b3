"""Small, legal requests, each of a kind that could freeze a server, fill its memory or outlive its call."""

from collections.abc import Callable
from itertools import chain
from random import Random
from typing import Any

from benchmarks import synthetic
from benchmarks.operations import costs
from benchmarks.operations.costs import Costly
from benchmarks.operations.harness import languages
from wordkin.v1 import limits
from wordkin.v1 import wordkin_pb2 as pb

NO_READING_AHEAD = ("grpc.http2.bdp_probe", 0)


def _sides(count: int) -> dict[str, Any]:
    sources, targets = languages(count)
    return {"sources": pb.Words(forms=sources), "targets": pb.Words(forms=targets)}


def _ranking(count: int, glosses: list[str], **fields: Any) -> Costly:
    words = pb.Vocabularies(**_sides(count), source_glosses=glosses, target_glosses=glosses)
    return Costly.of(pb.RankVocabularyRequest(vocabularies=words, **fields))


def _pair(word: str, model: str) -> Costly:
    form = pb.Word(form=word)
    return Costly.of(pb.ScorePairRequest(source=form, target=form, options=pb.Options(model=model)))


def _marks() -> Costly:
    line = "a" + costs.MARKS[0] * 30_000 + costs.MARKS[1] * 30_000
    return Costly.of(pb.AlignSentencesRequest(source_lines=[line], target_lines=["a"]))


def _large_profile() -> Costly:
    options = pb.Options(source_profile=costs.profile("many"), target_profile=costs.profile("many"))
    return Costly.of(pb.ScorePairsRequest(**_sides(20_000), options=options))


def _expansion(count: int, length: int) -> Costly:
    words = pb.Words(forms=[f"{at:x}".translate(_AS_LETTERS).rjust(length, "u") for at in range(count)])
    options = pb.Options(source_profile=costs.profile("expanding"), allow_large_reply=True)
    targets = pb.Words(forms=["a"] * count)
    return Costly.of(pb.ScorePairsRequest(sources=words, targets=targets, options=options))


def _long_glosses() -> Costly:
    return _ranking(300, [", ".join(f"head line x{at}y{word}" for word in range(900)) for at in range(300)])


def _one_meaning() -> Costly:
    count = limits.SYNONYMS
    words, tongues = pb.Words(forms=languages(count)[0]), ["first", "second"] * (count // 2)
    return Costly.of(pb.FindCognateSetsRequest(words=words, languages=tongues, meanings=["dog"] * count))


def _one_set(count: int, length: int) -> pb.SetList:
    words = ["".join(Random(seed).choices("ptkbdgmnszlraeiou", k=length)) for seed in range(count)]
    tongues = [f"language {at % 100}" for at in range(count)]
    return pb.SetList(words=pb.Words(forms=words), languages=tongues, set_ids=[1] * count)


def _many_languages() -> Costly:
    count = limits.LANGUAGES
    words, tongues = pb.Words(forms=languages(10 * count)[0]), [str(at) for at in range(count)] * 10
    meanings = [str(at // count) for at in range(10 * count)]
    return Costly.of(pb.RelateLanguagesRequest(words=words, languages=tongues, meanings=meanings))


def _large_donor() -> Costly:
    sources, targets = languages(count := 20_000)
    request = pb.FindLoansRequest(
        words=pb.Words(forms=[*sources, *targets]),
        languages=["taker"] * count + ["donor"] * count,
        meanings=[str(at) for at in range(count)] * 2,
        donors=["donor"],
    )
    return Costly.of(request)


def _noisy_corpus(count: int, joined: int) -> Costly:
    text = synthetic.corpus(count * joined)
    source, target = ([" ".join(side[at::count]) for at in range(count)] for side in text[:2])
    return Costly.of(pb.ScoreSentencesRequest(source_lines=source, target_lines=target))


def _documents(sources: list[list[str]], targets: list[list[str]], raw: bool = False) -> Costly:
    source, target = (
        pb.Documents(lines=chain(*side), line_counts=map(len, side), raw=[raw] * len(side))
        for side in (sources, targets)
    )
    return Costly.of(pb.AlignDocumentsRequest(sources=source, targets=target))


def _predictor(count: int) -> Costly:
    return Costly.of(pb.InduceCorrespondencesRequest(word_list=pb.WordList(**_sides(count)), predict=True))


def _large_message(mib: int) -> Costly:
    return Costly.of(pb.AlignSentencesRequest(source_lines=[" " * 1020] * (mib << 10)))


def _empty_rows() -> Costly:
    table = pb.CorrespondenceTable(correspondences=[pb.Correspondence()] * 100_000)
    # Messages that follow each other are merged.
    return Costly("ImportModel", [pb.ImportModelRequest(table=table).SerializeToString() * 100])


def unread_ranking() -> Costly:
    """Its reply is more than a connection holds that has `NO_READING_AHEAD`."""
    return _ranking(2000, [], selection=pb.Selection(top=500_000), options=pb.Options(method=pb.METHOD_EDIT))


_AS_LETTERS = str.maketrans("0123456789abcdef", "ptkbdgmnszlraeio")
# With how many callers send each at once.
CASES: dict[str, tuple[Callable[[], Costly], int]] = {
    "marks": (_marks, 1),
    "profile": (_large_profile, 1),
    "expansion": (lambda: _expansion(14_000, 1000), 1),
    "expansion of short words": (lambda: _expansion(1_500_000, 8), 1),
    "gloss of 7,000": (lambda: _ranking(7000, ["dog"] * 7000), 1),
    "gloss of 4,000": (lambda: _ranking(4000, ["dog"] * 4000), 1),
    "long glosses": (_long_glosses, 1),
    "lost sounds": (lambda: _pair("a" * limits.WORD_SEGMENTS, "lost-sounds"), 1),
    "import of many letters": (lambda: Costly.of(pb.ImportModelRequest(file=costs.many_letters(20_000))), 1),
    "many letters": (lambda: _pair("night", "many-letters"), 1),
    "one meaning": (_one_meaning, 1),
    "set of long words": (
        lambda: Costly.of(pb.AlignSetsRequest(sets=_one_set(100, limits.WORD_SEGMENTS))),
        1,
    ),
    "patterns of one set": (
        lambda: Costly.of(pb.InduceCorrespondencesRequest(sets=_one_set(limits.SYNONYMS, 8))),
        1,
    ),
    "many languages": (_many_languages, 1),
    "large donor": (_large_donor, 1),
    "noisy corpus": (lambda: _noisy_corpus(40_000, 1), 1),
    "noisy paragraphs": (lambda: _noisy_corpus(400, 100), 1),
    "many documents": (lambda: _documents(*synthetic.collections(1000)[:2]), 1),
    "equal documents": (lambda: _documents([["Aa bb."]] * 20_000, [["Cc bb."]] * 20_000), 1),
    "raw stops": (lambda: _documents([["A. " * 100_000]], [["\n" * 500_000 + "B."]], raw=True), 1),
    "predictor": (lambda: _predictor(30_000), 1),
    "empty rows": (_empty_rows, 1),
    "large messages": (lambda: _large_message(38), 32),
    "too large messages": (lambda: _large_message(127), 32),
}
WITH_DEFAULTS_TOO = "marks", "profile", "expansion", "expansion of short words", "gloss of 7,000"
