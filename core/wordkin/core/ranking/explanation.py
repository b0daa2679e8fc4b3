"""Why pairs have their scores, and which pairs show each correspondence."""

from collections.abc import Sequence
from typing import NamedTuple

from wordkin.core.arrays import Floats, Pairs
from wordkin.core.meaning.relations import strongest
from wordkin.core.methods.correspondence import Correspondence
from wordkin.core.methods.model import Examples
from wordkin.core.methods.scorer import Evidence, Scorer, total
from wordkin.core.words.anatomy import Part
from wordkin.core.words.encoding import Words
from wordkin.core.words.notations import unmarked
from wordkin.core.work import Work

EXAMPLE_PAIRS = 3000  # examples come from this many of the best pairs
EXAMPLE_LINKS = 4  # a rule of several segments may span this many links
SHOWN_CORRESPONDENCES, SHOWN_EXAMPLES = 200, 5
_EXPLANATION_BYTES, _SEGMENT_BYTES = 3000, 500  # of memory, until the reply is sent

# One side of a link, in the caller's own letters, and its start and end in the caller's word. It is a plain
# tuple because the garbage collector, which holds the GIL, passes over those.
Stretch = tuple[str, int, int]


class Explanation(NamedTuple):
    evidence: dict[str, float]
    alignment: list[tuple[Stretch, Stretch, float]]
    relation: str


class Illustrated(NamedTuple):
    rule: Correspondence
    examples: Examples


def explain(scorer: Scorer, pairs: Pairs, evidence: Evidence, work: Work) -> list[Explanation]:
    sides = scorer.sides
    if pairs.size > 1:
        segments = sum(int(lengths.sum()) for lengths in sides.lengths(pairs))
        work.reserve("the explanations", _EXPLANATION_BYTES * pairs.size + _SEGMENT_BYTES * segments)
    masks = sides.meanings.masks(pairs).tolist() if sides.meanings else [0] * pairs.size
    shares = zip(*(values.tolist() for values in evidence.values()), strict=True)
    explanations = []
    for (source, target), own, mask in zip(pairs.each(), shares, masks, strict=True):
        work.check()
        links = scorer.align(source, target)
        left = _stretches(sides.source.anatomy(source).segments, [link.source for link in links])
        right = _stretches(sides.target.anatomy(target).segments, [link.target for link in links])
        alignment = list(zip(left, right, [link.score for link in links], strict=True))
        relation = strongest(mask) if mask else ""
        explanations.append(Explanation(dict(zip(evidence, own, strict=True)), alignment, relation))
    return explanations


def explain_ranked(
    scorer: Scorer, pairs: Pairs, scores: Floats, with_rivals: bool, work: Work
) -> list[Explanation]:
    """For pairs of vocabularies. What their scores have beyond the scorer's own is due to rivals."""
    evidence = scorer.explain(pairs, work)
    if with_rivals:
        evidence["rivals"] = scores - total(evidence)
    return explain(scorer, pairs, evidence, work)


def _stretches(segments: list[Part], runs: list[range]) -> list[Stretch]:
    """One word's side of each link. A gap is an empty stretch where the links before it end."""
    stretches, reached = [], 0
    for run in runs:
        if len(run) == 1:
            _, text, start, end = segments[run.start]
        elif parts := segments[run.start : run.stop]:
            text = "".join(part.text for part in parts)
            start, end = min(part.start for part in parts), max(part.end for part in parts)
        else:
            text, start, end = "", reached, reached
        reached = max(reached, end)
        stretches.append((text, start, end))
    return stretches


def illustrated(scorer: Scorer, ranked: Pairs, work: Work) -> list[Illustrated]:
    """The strongest correspondences, with their examples."""
    table = (scorer.correspondences(work) or [])[:SHOWN_CORRESPONDENCES]
    return list(map(Illustrated, table, examples(scorer, table, ranked, SHOWN_EXAMPLES, work)))


def examples(
    scorer: Scorer, table: Sequence[Correspondence], ranked: Pairs, count: int, work: Work
) -> list[Examples]:
    """For each correspondence, the best pairs whose alignment has it."""
    if not table:
        return []
    sources, targets = scorer.sides.source, scorer.sides.target
    found: dict[tuple[str, str], dict[tuple[str, str], None]] = {
        (rule.source_key, rule.target_key): {} for rule in table
    }
    for source, target in ranked.take(slice(EXAMPLE_PAIRS)).each():
        work.check()
        shown = unmarked(sources.forms[source]), unmarked(targets.forms[target])
        x, y = _keys(sources, source), _keys(targets, target)
        links = scorer.align(source, target)
        for first in range(len(links)):
            left: list[str] = []
            right: list[str] = []
            for link in links[first : first + EXAMPLE_LINKS]:
                left += x[link.source.start : link.source.stop]
                right += y[link.target.start : link.target.stop]
                pairs = found.get((" ".join(left), " ".join(right)))
                if pairs is not None and len(pairs) < count:
                    pairs[shown] = None
    return [list(found[rule.source_key, rule.target_key]) for rule in table]


def _keys(words: Words, index: int) -> list[str]:
    return [words.alphabet[symbol].key for symbol in words.word(index).tolist()]
