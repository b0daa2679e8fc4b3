"""The commands that make models."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from wordkin.cli import inputs
from wordkin.cli.flags import Engine, FilePath, PairReading, Scoring
from wordkin.cli.output import Output, tell_oddities
from wordkin.cli.patterns import Patterns, family_columns, induce_patterns
from wordkin.cli.scoring import list_columns, vocabulary_columns
from wordkin.cli.streams import tell
from wordkin.client import InvalidInput, Model
from wordkin.client.files.correspondences import correspondence_columns
from wordkin.client.files.formats.text import uncompressed_name

REPORTED_PAIRS, REPORTED_MATCHES = 20_000, 3_000  # the best of a word list, and of two vocabularies


def induce(
    file: FilePath,
    second: Path | None = None,
    /,
    *,
    vocabularies: bool = False,
    save_as: str | None = None,
    examples: int | None = None,
    predict: Annotated[bool | None, Parameter(negative="--no-predict")] = None,
    use_labels: bool = False,
    report: Path | None = None,
    family: Patterns = Patterns(),
    reading: PairReading = PairReading(),
    scoring: Scoring = Scoring(),
    output: Output = Output(),
    engine: Engine = Engine(),
) -> None:
    """Find the recurrent correspondences of two languages, or with --sets the patterns of a family.

    Args:
        file: A word list, or vocabularies.
        second: The second vocabulary.
        vocabularies: Read the one file as two vocabularies, not as a word list.
        save_as: Save the model under this name.
        examples: Word pairs for each correspondence: 3, but 0 with --save-as, as a model keeps them.
        predict: Let the model predict words too, as one that is saved from --sets does by default.
        use_labels: Take a word list's labels or cognate sets as given.
        report: Also write a page to look at, as one HTML file.
    """
    family.check(vocabularies or bool(second))
    if family.sets:
        keeping = {
            "save_as": save_as,
            "examples": examples or 0,
            "predict": bool(save_as) and predict is not False,
        }
        found, units = induce_patterns(file, family, keeping, reading, scoring, engine)
        announce(found)
        output.write(family_columns(found, family.show, units))
        if report:
            from wordkin.cli.report import of_patterns

            of_patterns(report, units, found)
        return
    examples = examples if examples is not None else 0 if save_as else 3
    kin = engine.client()
    if vocabularies or second:
        if predict:
            raise InvalidInput("--predict needs a word list or --sets, not vocabularies.")
        source, target, options = inputs.vocabularies(file, second, reading, scoring, engine)
        glosses = inputs.glosses(source, target)
        model = kin.induce_from_vocabularies(
            source.words, target.words, *glosses, save_as=save_as, examples=examples, **options
        )
    else:
        use_labels = use_labels or bool(reading.labels)
        words, options = inputs.word_list(file, reading, scoring, engine, use_labels)
        labels = inputs.labels(words) if use_labels else None
        model = kin.induce_correspondences(
            words.sources,
            words.targets,
            words.meanings,
            labels=labels,
            save_as=save_as,
            examples=examples,
            predict=bool(predict),
            languages=words.languages if predict else None,
            **options,
        )
    announce(model)
    output.write(correspondence_columns(model))
    if not report:
        return
    from wordkin.cli.report import of_ranking

    if vocabularies or second:
        ranking = kin.rank_vocabulary(
            source.words, target.words, *glosses, model=model, top=REPORTED_MATCHES, explain=True
        )
        columns = vocabulary_columns(ranking, source, target)
        of_ranking(report, (source.language, target.language), ranking, columns, model=model)
    else:
        # Not by the model, in which each pair would vouch for itself.
        ranking = kin.rank_word_list(
            words.sources,
            words.targets,
            words.meanings,
            labels=labels,
            top=REPORTED_PAIRS,
            explain=True,
            **options,
        )
        of_ranking(report, words.languages, ranking, list_columns(ranking, words), words, model)


def train(
    file: FilePath,
    second: Path | None = None,
    /,
    *,
    save_as: str | None = None,
    vocabularies: bool = False,
    reading: PairReading = PairReading(),
    scoring: Scoring = Scoring(),
    engine: Engine = Engine(),
) -> None:
    """Fit kondrak's parameters on a labelled file, for use on other language pairs.

    Args:
        file: A word list with labels or cognate sets, or vocabularies with cognate sets.
        second: The second vocabulary.
        save_as: The model's name; by default the file's.
        vocabularies: Read the one file as two vocabularies, which also fits the semantic features.
    """
    kin, save_as = engine.client(), save_as or uncompressed_name(file).stem
    if vocabularies or second:
        source, target, options = inputs.vocabularies(file, second, reading, scoring, engine)
        glosses = inputs.glosses(source, target)
        cognates = inputs.cognates(source, target)
        announce(
            kin.train_from_vocabularies(
                source.words, target.words, *glosses, cognates=cognates, save_as=save_as, **options
            )
        )
    else:
        words, options = inputs.word_list(file, reading, scoring, engine)
        announce(
            kin.train_model(words.sources, words.targets, inputs.labels(words), save_as=save_as, **options)
        )


def announce(model: Model) -> None:
    tell_oddities(model)
    if model.name:
        tell(f"Saved the model {model.name} ({model.digest}).")
        if model.predicted_languages:
            tell(f"It can predict {', '.join(model.predicted_languages)}, and so reveals their words.")
