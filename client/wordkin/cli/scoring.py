"""The commands that score and rank."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from wordkin.cli import inputs
from wordkin.cli.cluster import cluster
from wordkin.cli.flags import Engine, FilePath, PairReading, Scoring, flags
from wordkin.cli.output import Output, PairsOutput, print_table, progress_bar, tell_oddities
from wordkin.cli.streams import tell
from wordkin.client import Explanation, Ranking
from wordkin.client.files import Vocabulary, WordList
from wordkin.client.results import Indices, explanation_columns, present
from wordkin.v1 import limits


@flags("Shortlist")
@dataclass(frozen=True)
class Shortlist:
    top: int | None = None
    """The best pairs overall. By default a whole list, or 1,000 pairs of two vocabularies."""
    min_score: float | None = None
    """Leave out pairs below this score."""
    min_probability: float | None = None
    """Leave out pairs below this probability."""
    explain: bool = False
    """Add each pair's alignment and evidence."""
    report: Path | None = None
    """Also write a page to look at, as one HTML file."""

    def arguments(self) -> dict[str, Any]:
        bounds = {name: getattr(self, name) for name in ("top", "min_score", "min_probability")}
        return bounds | {"explain": self.explain or bool(self.report)}

    def show(
        self,
        ranking: Ranking,
        languages: Sequence[str],
        columns: dict[str, Any],
        words: WordList | None = None,
    ) -> dict[str, Any]:
        """Write the report if there is to be one, and give the columns to print."""
        if self.report:
            from wordkin.cli import report

            report.of_ranking(self.report, languages, ranking, columns, words)
        return columns | explanation_columns(ranking.explanations if self.explain else ())


def score(
    source: str,
    target: str,
    /,
    *,
    scoring: Scoring = Scoring(),
    output: Output = Output(),
    engine: Engine = Engine(),
) -> None:
    """Score two words, taken to be translations, and show why."""
    result = engine.client().score_pair(source, target, **scoring.options())
    tell_oddities(result)
    if not output.to_terminal:
        return output.write(
            result.to_dict() | explanation_columns([Explanation(result.evidence, result.alignment, "")])
        )
    print_table(result.to_dict())
    for table in (
        {
            name: [getattr(link, name) or "-" if name != "score" else link.score for link in result.alignment]
            for name in ("source", "target", "score")
        },
        {"evidence": list(result.evidence), "adds": list(result.evidence.values())},
    ):
        print()
        print_table(table)


def rank_list(
    file: FilePath,
    /,
    *,
    use_labels: bool = False,
    reading: PairReading = PairReading(),
    shortlist: Shortlist = Shortlist(),
    scoring: Scoring = Scoring(),
    output: Output = Output(),
    engine: Engine = Engine(),
) -> None:
    """Learn from a list of translations and rank it, likeliest cognates first.

    Args:
        file: A word list, or - for standard input.
        use_labels: Take the file's labels or cognate sets as given. By default they are ignored.
    """
    use_labels = use_labels or bool(reading.labels)
    words, options = inputs.word_list(file, reading, scoring, engine, use_labels)
    labels = inputs.labels(words) if use_labels else None
    rank = partial(
        engine.client().rank_word_list, words.sources, words.targets, words.meanings, labels=labels, **options
    )
    count = min(len(words.sources), shortlist.top or len(words.sources))
    if shortlist.report and not shortlist.explain and count > limits.EXPLANATIONS:
        # No more can be explained, so the page gets the best of them, and the table all.
        reported, shortlist = replace(shortlist, top=limits.EXPLANATIONS), replace(shortlist, report=None)
        best = rank(**reported.arguments())
        reported.show(best, words.languages, list_columns(best, words), words)
    ranking = rank(**shortlist.arguments())
    tell_oddities(ranking)
    if ranking.cognate_share is not None:
        tell(f"An estimated {ranking.cognate_share:.1%} of the meanings have a cognate.")
    output.write(shortlist.show(ranking, words.languages, list_columns(ranking, words), words))


def rank_vocabulary(
    file: FilePath,
    second: Path | None = None,
    /,
    *,
    per_source: int | None = None,
    dask: str | None = None,
    reading: PairReading = PairReading(),
    shortlist: Shortlist = Shortlist(),
    scoring: Scoring = Scoring(),
    output: PairsOutput = PairsOutput(),
    engine: Engine = Engine(),
) -> None:
    """Rank all pairs of two vocabularies, likeliest cognates first.

    Args:
        file: Both vocabularies, or the first.
        second: The second vocabulary.
        per_source: The best targets of each source word, in place of --top.
        dask: The address of a Dask scheduler, whose workers then score the blocks.
    """
    source, target, options = inputs.vocabularies(file, second, reading, scoring, engine)
    glosses = inputs.glosses(source, target)
    with cluster(dask, engine) as executor, progress_bar() as progress:
        ranking = engine.client(executor).rank_vocabulary(
            source.words,
            target.words,
            glosses[0],
            glosses[1],
            per_source=per_source,
            progress=progress,
            **shortlist.arguments(),
            **options,
        )
    tell_oddities(ranking)
    columns = vocabulary_columns(ranking, source, target)
    columns = shortlist.show(ranking, (source.language, target.language), columns)
    if not output.export(replace(ranking, sources=source.forms, targets=target.forms)):
        output.write(columns)


def _pick(values: Sequence[str] | None, indices: Indices) -> list[str] | None:
    return None if values is None else [values[index] for index in indices.tolist()]


def list_columns(ranking: Ranking, words: WordList) -> dict[str, Any]:
    meanings = _pick(words.meanings, ranking.source_indices)
    return _ranking_columns(ranking, words.source_forms, words.target_forms, meaning=meanings)


def vocabulary_columns(ranking: Ranking, source: Vocabulary, target: Vocabulary) -> dict[str, Any]:
    return _ranking_columns(
        ranking,
        source.forms,
        target.forms,
        source_gloss=_pick(source.glosses, ranking.source_indices),
        target_gloss=_pick(target.glosses, ranking.target_indices),
    )


def _ranking_columns(
    ranking: Ranking, sources: Sequence[str], targets: Sequence[str], **more: object
) -> dict[str, Any]:
    words = {
        "source": _pick(sources, ranking.source_indices),
        "target": _pick(targets, ranking.target_indices),
    }
    return present(**words, score=ranking.scores, probability=ranking.probabilities, **more)
