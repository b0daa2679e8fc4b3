"""The calls over a corpus that is aligned line by line."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice
from typing import Any, Unpack

from wordkin.client import replies, words
from wordkin.client.call import Call, Progress, Step
from wordkin.client.corpus_results import Lexicon, Line, SentenceScores
from wordkin.client.errors import invalid
from wordkin.client.lines import put_lines
from wordkin.client.options import Options, put, put_options
from wordkin.v1 import wordkin_pb2 as pb

LINES_AT_ONCE = 5000  # in a message
LINES_IN_A_CALL = 200_000  # with a model, so that the engine's memory does not grow with the corpus


def side_by_side(
    source_lines: Iterable[Line], target_lines: Iterable[Line], size: int
) -> Iterator[tuple[list[Any], list[Any]]]:
    """So many lines of each side at a time, and at least once. Only blank lines at the end may be over."""
    sources, targets = iter(source_lines), iter(target_lines)
    for first in count(0, size):
        left, right = list(islice(sources, size)), list(islice(targets, size))
        if len(left) != len(right):
            shared = min(len(left), len(right))
            surplus = Counter(map(_is_blank, chain(left[shared:], sources, right[shared:], targets)))
            if surplus[False]:
                more = [surplus.total() * (len(side) > shared) for side in (right, left)]
                has, needed = (first + shared + lines for lines in more)
                raise invalid("target_lines", f"has {has:,} lines where {needed:,} are needed")
            left, right = left[:shared], right[:shared]
        if first and not left:
            return
        yield left, right


def _is_blank(line: object) -> bool:
    return isinstance(line, str) and not line.strip()


@dataclass
class _Corpus:
    """The requests of a corpus, made as they are sent."""

    header: Any
    source_lines: Iterable[Line]
    target_lines: Iterable[Line]
    first: int = 0  # where these lines start in the caller's

    def __iter__(self) -> Iterator[Any]:
        for done, (left, right) in enumerate(
            side_by_side(self.source_lines, self.target_lines, LINES_AT_ONCE)
        ):
            request, first = type(self.header)(), self.first + done * LINES_AT_ONCE
            if not done:
                request.CopyFrom(self.header)
            put_lines(request, request.source_lines, "source_lines", left, first)
            put_lines(request, request.target_lines, "target_lines", right, first)
            yield request

    @property
    def step(self) -> Step:
        """A stream can be read only once, and so cannot be sent again."""
        return Step(
            self, repeatable=isinstance(self.source_lines, list) and isinstance(self.target_lines, list)
        )


def _side(lines: Iterable[Line], field: str) -> Iterable[Line]:
    return lines if isinstance(lines, Iterator) else words.as_list(lines, field)


def score_sentences(
    source_lines: Iterable[Line],
    target_lines: Iterable[Line],
    *,
    tokenized: bool = False,
    save_as: str | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Call[SentenceScores]:
    """Tell how likely each pair of lines is to be a good translation. Open files will do.

    The corpus itself teaches what good pairs are like; or else a `model` does, that `save_as` has kept.
    """
    left, right = _side(source_lines, "source_lines"), _side(target_lines, "target_lines")
    header = pb.ScoreSentencesRequest(tokenized=tokenized)
    put(header, "save_as", save_as)
    put_options(header.options, options)
    batches = side_by_side(left, right, LINES_IN_A_CALL) if header.options.model else [(left, right)]
    steps = (_Corpus(header, x, y, done * LINES_IN_A_CALL).step for done, (x, y) in enumerate(batches))

    def finish(parts: list[pb.ScoreSentencesResponse]) -> SentenceScores:
        model = replies.model(parts[-1].model) if save_as else None
        return SentenceScores(**replies.columns(parts, "scores"), model=model, **replies.info(parts[-1].info))

    return Call("ScoreSentences", steps, finish, progress)


def extract_lexicon(
    source_lines: Iterable[Line],
    target_lines: Iterable[Line],
    *,
    min_probability: float | None = None,
    one_to_one: bool = False,
    tokenized: bool = False,
    save_as: str | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> Call[Lexicon]:
    """Find the cognate pairs of a sentence-aligned corpus. The lines are streamed, so open files will do."""
    left, right = _side(source_lines, "source_lines"), _side(target_lines, "target_lines")
    header = pb.ExtractLexiconRequest(one_to_one=one_to_one, tokenized=tokenized)
    put(header, "min_probability", min_probability)
    put(header, "save_as", save_as)
    put_options(header.options, options)

    def finish(parts: list[pb.ExtractLexiconResponse]) -> Lexicon:
        model = replies.model(parts[-1].model) if save_as else None
        return Lexicon(**replies.columns(parts, "lexicon"), model=model, **replies.info(parts[-1].info))

    return Call("ExtractLexicon", [_Corpus(header, left, right).step], finish, progress)
