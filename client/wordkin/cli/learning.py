"""The commands that make models."""

from pathlib import Path

from wordkin.cli import inputs
from wordkin.cli.flags import Engine, FilePath, Reading, Scoring
from wordkin.cli.output import Output, tell, tell_oddities
from wordkin.client import Model
from wordkin.client.files.correspondences import correspondence_columns


def induce(
    file: FilePath,
    second: Path | None = None,
    /,
    *,
    vocabularies: bool = False,
    save_as: str | None = None,
    examples: int | None = None,
    use_labels: bool = False,
    reading: Reading = Reading(),
    scoring: Scoring = Scoring(),
    output: Output = Output(),
    engine: Engine = Engine(),
) -> None:
    """Find the recurrent correspondences of two languages.

    Args:
        file: A word list, or vocabularies.
        second: The second vocabulary.
        vocabularies: Read the one file as two vocabularies, not as a word list.
        save_as: Save the model under this name.
        examples: Word pairs for each correspondence: 3, but 0 with --save-as, as a model keeps them.
        use_labels: Take a word list's labels or cognate sets as given.
    """
    examples = examples if examples is not None else 0 if save_as else 3
    if vocabularies or second:
        source, target = inputs.vocabularies(file, second, reading)
        glosses, options = inputs.glosses(source, target), scoring.options(source.notation, target.notation)
        model = engine.client().induce_from_vocabularies(
            source.words, target.words, *glosses, save_as=save_as, examples=examples, **options
        )
    else:
        words = inputs.word_list(file, reading)
        labels, options = (
            inputs.labels(words) if use_labels else None,
            scoring.options(words.notation, words.notation),
        )
        model = engine.client().induce_correspondences(
            words.sources,
            words.targets,
            words.meanings,
            labels=labels,
            save_as=save_as,
            examples=examples,
            **options,
        )
    announce(model)
    output.write(correspondence_columns(model))


def train(
    file: FilePath,
    second: Path | None = None,
    /,
    *,
    save_as: str,
    vocabularies: bool = False,
    reading: Reading = Reading(),
    scoring: Scoring = Scoring(),
    engine: Engine = Engine(),
) -> None:
    """Fit kondrak's parameters on a labelled file, for use on other language pairs.

    Args:
        file: A word list with labels or cognate sets, or vocabularies with cognate sets.
        second: The second vocabulary.
        save_as: Save the model under this name.
        vocabularies: Read the one file as two vocabularies, which also fits the semantic features.
    """
    if vocabularies or second:
        source, target = inputs.vocabularies(file, second, reading)
        glosses, options = inputs.glosses(source, target), scoring.options(source.notation, target.notation)
        cognates = inputs.cognates(source, target)
        announce(
            engine.client().train_from_vocabularies(
                source.words, target.words, *glosses, cognates=cognates, save_as=save_as, **options
            )
        )
    else:
        words = inputs.word_list(file, reading)
        options = scoring.options(words.notation, words.notation)
        announce(
            engine.client().train_model(
                words.sources, words.targets, inputs.labels(words), save_as=save_as, **options
            )
        )


def announce(model: Model) -> None:
    tell_oddities(model)
    if model.name:
        tell(f"Saved the model {model.name} ({model.digest}).")
