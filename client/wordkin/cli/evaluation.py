"""The command that measures methods against a file's labels."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from cyclopts import Parameter

from wordkin.cli import inputs
from wordkin.cli.family import Family, ProfilesFolder
from wordkin.cli.flags import Engine, FilePath, PairReading, Scoring
from wordkin.cli.output import Output, tell_oddities
from wordkin.cli.streams import tell
from wordkin.client import Client, InvalidInput, Options, evaluation, files
from wordkin.client.files.formats.text import uncompressed_name
from wordkin.client.files.output.destinations import open_output
from wordkin.client.options import Method
from wordkin.client.results import Floats

Curve = tuple[Floats, Floats]
Methods = Sequence[Method | None]


def evaluate(
    file: FilePath,
    second: Path | None = None,
    /,
    *,
    methods: Annotated[list[Method] | None, Parameter(consume_multiple=True)] = None,
    vocabularies: bool = False,
    sets: bool = False,
    disagreements: bool = False,
    top: int = 500_000,
    plot: Path | None = None,
    reading: PairReading = PairReading(),
    scoring: Scoring = Scoring(),
    profiles: ProfilesFolder = None,
    output: Output = Output(),
    engine: Engine = Engine(),
) -> None:
    """Give n-point and 11-point average precision on a labelled file. The methods never see the labels.

    Args:
        file: A word list with labels or cognate sets, or vocabularies with cognate sets.
        second: The second vocabulary.
        methods: Methods to set side by side. By default the one of --method or --model, or else a few.
        vocabularies: Read the one file as two vocabularies, and rank all pairs.
        sets: Measure `cognate-sets` on all languages of the file, by B-cubed precision, recall and F.
        disagreements: With --sets, list the words that are placed otherwise than in the file, surest first.
        top: For vocabularies, the pairs to rank; a cognate below them counts as never found.
        plot: Draw precision against recall into this .png, .svg or .pdf file.
    """
    kin = engine.client()
    if sets and second:
        raise InvalidInput(f"--sets takes one file and at most two --languages, so {second} is left over.")
    if sets:
        for flag, given in (("methods", methods), ("vocabularies", vocabularies), ("plot", plot)):
            if given:
                raise InvalidInput(f"--{flag} does not go with --sets.")
        entries = inputs.entries(file, reading, scoring.notation or scoring.source_notation, use_labels=False)
        return output.write(_on_sets(Family.of(entries, kin, scoring, profiles), disagreements))
    if disagreements or profiles:
        raise InvalidInput(f"--{'profiles' if profiles else 'disagreements'} needs --sets.")
    usual: Methods = (
        [scoring.method] if scoring.method or scoring.model else ["adaptive", "kondrak", "aline", "edit"]
    )
    chosen: Methods = methods or usual
    if vocabularies or second:
        source, target, options = inputs.vocabularies(file, second, reading, scoring, engine)
        found = _on_vocabularies(kin, source, target, _runs(options, chosen), top)
    else:
        words, options = inputs.word_list(file, reading, scoring, engine)
        found = _on_list(kin, words, _runs(options, chosen))
    curves = {method or str(scoring.model): curve for method, curve in zip(chosen, found, strict=True)}
    output.write(
        {
            "method": list(curves),
            "n_point": [evaluation.average_precision(*curve) for curve in curves.values()],
            "eleven_point": [evaluation.eleven_point_precision(*curve) for curve in curves.values()],
        }
    )
    if plot:
        _draw(curves, plot)


def _runs(options: Options, methods: Methods) -> list[Options]:
    return [options | {"method": method} for method in methods]


def _on_list(kin: Client, words: files.WordList, runs: Sequence[Options]) -> Iterator[Curve]:
    labels = np.array(inputs.labels(words), float)  # unjudged pairs become nan
    _require_cognates(int(np.nansum(labels)))
    for run in runs:
        ranking = kin.rank_word_list(words.sources, words.targets, words.meanings, **run)
        tell_oddities(ranking)
        judged = ~np.isnan(ranked := labels[ranking.source_indices])
        yield evaluation.precision_and_recall(ranking.scores[judged], ranked[judged])


def _on_vocabularies(
    kin: Client, source: files.Vocabulary, target: files.Vocabulary, runs: Sequence[Options], top: int
) -> Iterator[Curve]:
    cognates, glosses = np.array(inputs.cognates(source, target)), inputs.glosses(source, target)
    _require_cognates(len(cognates))
    for run in runs:
        ranking = kin.rank_vocabulary(source.words, target.words, *glosses, top=top, **run)
        tell_oddities(ranking)
        cognate = evaluation.among(ranking.source_indices, ranking.target_indices, cognates)
        yield evaluation.precision_and_recall(ranking.scores, cognate, len(cognates))


def _on_sets(family: Family, disagreements: bool) -> dict[str, list[Any]]:
    entries = family.entries
    judged = [at for at, names in enumerate(entries.sets or ()) if names]
    if not (judged and entries.sets):
        raise InvalidInput(
            "The file has no cognate sets to measure against. Name their column with --labels."
        )
    found = family.find_sets()
    # Sets are found within each meaning, so the gold ones are compared there too.
    ids, gold = found.set_ids[judged].tolist(), [(found.meanings[at], min(entries.sets[at])) for at in judged]
    figures = dict(zip(("precision", "recall", "f"), evaluation.b_cubed(ids, gold), strict=True))
    if not disagreements:
        return {name: [figure] for name, figure in figures.items()}
    tell("B-cubed " + ", ".join(f"{name} {figure:.4f}" for name, figure in figures.items()))

    def named(at: int | None) -> str:
        return "" if at is None else f"{entries.languages[judged[at]]} {entries.forms[judged[at]]}"

    odd = sorted(evaluation.disagreements(ids, gold), key=lambda one: -found.confidences[judged[one.word]])
    rows = [judged[one.word] for one in odd]
    return {
        "meaning": [found.meanings[row] for row in rows],
        "language": [found.languages[row] for row in rows],
        "word": [entries.forms[row] for row in rows],
        "given_set": [gold[one.word][1] for one in odd],
        "found_set": [ids[one.word] for one in odd],
        "parted_from": [named(one.parted_from) for one in odd],
        "joined_with": [named(one.joined_with) for one in odd],
        "confidence": found.confidences[rows].tolist(),
    }


def _require_cognates(count: int) -> None:
    if not count:
        raise InvalidInput("No pair is labelled as cognate, so there is nothing to find.")


def _draw(curves: dict[str, Curve], path: Path) -> None:
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise InvalidInput("--plot needs Matplotlib: install Wordkin with its `plot` extra.") from None
    figure = Figure(layout="constrained")
    axes = figure.subplots()
    for name, (precision, recall) in curves.items():
        corners = np.diff(recall, prepend=0) > 0
        axes.plot(recall[corners], precision[corners], label=name, drawstyle="steps-pre")
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0, 1.02))
    axes.legend()
    picture = io.BytesIO()
    try:
        figure.savefig(picture, format=uncompressed_name(path).suffix[1:] or "png")
    except ValueError as error:
        raise InvalidInput(f"{path}: cannot be written: {error}") from error
    with open_output(path) as stream:
        stream.write(picture.getvalue())
