"""`predict`: the words that a list lacks, or those for words that are given."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from wordkin.cli import inputs
from wordkin.cli.family import Family, FamilyScoring, Languages, ListOutput, ProfilesFolder
from wordkin.cli.flags import Engine, FamilyReading, FilePath, flags
from wordkin.cli.output import progress_bar, tell_oddities
from wordkin.cli.sieve import check_probability
from wordkin.cli.streams import tell
from wordkin.client import Client, InvalidInput, Model, Predictions, files
from wordkin.client.files.formats.text import is_standard_input
from wordkin.client.files.output.findings import Findings, Prediction
from wordkin.client.files.tables.columns import name_key

_LIST_SUFFIXES = ".tsv", ".csv", ".xlsx", ".txt", ".json"  # a word has none of these


@flags("Prediction")
@dataclass(frozen=True)
class Guessing:
    model: str | None = None
    """A model that can predict. By default one is learned from the list's own cognate sets."""
    top: int = 1
    """The most candidates for each word."""
    min_probability: float = 0
    """Leave out candidates below this probability."""
    vocabulary: str | None = None
    """Propose only the words of this stored vocabulary."""
    explain: bool = False
    """Give the pattern behind each sound. For a list, this writes the predictions alone."""

    def predict(
        self, kin: Client, cases: Sequence[Any], wanted: Sequence[str], model: str | Model
    ) -> Predictions:
        with progress_bar() as progress:
            found = kin.predict_words(
                cases,
                wanted,
                model=model,
                top=self.top,
                explain=self.explain,
                vocabulary=self.vocabulary,
                progress=progress,
            )
        tell_oddities(replace(found, unknown_symbols={}))
        if found.unknown_symbols:
            counts = ", ".join(f"{symbol} ({count})" for symbol, count in found.unknown_symbols.items())
            tell(f"Symbols that the model never saw, read as similar ones or left out: {counts}")
        return found

    def table(self, found: Predictions, **about: Sequence[str]) -> dict[str, list[Any]]:
        """A row for each candidate that is likely enough, after some columns `about` its case."""
        columns = found.to_dict()
        cases = columns.pop("case")
        columns = {name: [own[case] for case in cases] for name, own in about.items()} | columns
        rows = [at for at, chance in enumerate(columns["probability"]) if chance >= self.min_probability]
        return {name: [column[at] for at in rows] for name, column in columns.items()}


def predict(
    *given: FilePath,
    language: Languages | None = None,
    source: Annotated[str | None, Parameter(name="--from")] = None,
    words: FilePath | None = None,
    lacking_meanings: bool = False,
    profiles: ProfilesFolder = None,
    guessing: Guessing = Guessing(),
    reading: FamilyReading = FamilyReading(),
    scoring: FamilyScoring = FamilyScoring(),
    output: ListOutput = ListOutput(),
    engine: Engine = Engine(),
) -> None:
    """Fill the gaps of a word list, or predict the words of a language from those of others.

    Args:
        given: A word list. Or with a --model, words; or the words of one set, each as LANGUAGE=WORD.
        language: The languages whose words are wanted. For a list, by default all of them.
        source: The language of the words, if the model has more than two.
        words: A file with a word a line, in place of words on the command line; - reads standard input.
        lacking_meanings: In a list, predict only where a language has no word at all for the meaning.
    """
    check_probability(guessing.min_probability)
    output.check()
    if bool(given) == bool(words):
        raise InvalidInput("Give a word list, or words, or --words.")
    if output.format == "cldf" and guessing.explain:
        raise InvalidInput("--explain gives a plain table, not --format cldf.")
    if len(given) == 1 and not source and _is_list(given[0], guessing):
        entries = inputs.entries(given[0], reading, scoring.notation, needs_meanings=lacking_meanings)
        family = Family.of(entries, engine.client(), scoring, profiles)
        return _fill(given[0], family, language, lacking_meanings, guessing, output)
    if not guessing.model or not language or output.format == "cldf":
        raise InvalidInput("Words need a --model and a --language, and give a plain table.")
    if lacking_meanings:
        raise InvalidInput("--lacking-meanings is for a word list.")
    if words:
        texts = [line.strip() for line in files.read_lines(words, encoding=reading.encoding) if line.strip()]
    elif missing := [path for path in given if path.suffix.lower() in _LIST_SUFFIXES]:
        reason = (
            "--from is for words; a file of them goes after --words"
            if source
            else "is no file, or not the only one"
        )
        raise InvalidInput(f"{missing[0]}: {reason}.")
    else:
        texts = list(map(str, given))
    _for_words(texts, source, language, guessing, output, engine.client(), is_typed=not words)


def _is_list(given: Path, guessing: Guessing) -> bool:
    # Unlike `Path.exists`, this takes a word that is too long to name a file.
    return not guessing.model or os.path.exists(given) or is_standard_input(given)  # noqa: PTH110


def _as_in(known: Sequence[str], names: Sequence[str]) -> list[str]:
    """Names of languages as they are written among the known ones, whatever their case."""
    by_key = {name_key(name): name for name in known}
    spelled = {name: name if name in known else by_key.get(name_key(name), name) for name in set(names)}
    return [spelled[name] for name in names]


def _typed_case(texts: list[str], known: Sequence[str]) -> dict[str, str]:
    names, words = zip(*(text.split("=", 1) for text in texts), strict=True)
    case = dict(zip(_as_in(known, names), words, strict=True))
    if len(case) < len(texts):
        raise InvalidInput("Give one word for each language.")
    return case


def _for_words(
    texts: list[str],
    source: str | None,
    wanted: list[str],
    guessing: Guessing,
    output: ListOutput,
    kin: Client,
    is_typed: bool,
) -> None:
    known = kin.get_model(guessing.model or "").predicted_languages
    wanted = list(dict.fromkeys(_as_in(known, wanted)))
    cases: Sequence[Any] = texts
    if source:
        (name,) = _as_in(known, [source])
        cases = [{name: text} for text in texts]
    elif is_typed and any("=" in text for text in texts):
        if not all("=" in text for text in texts):
            raise InvalidInput("Give all words as LANGUAGE=WORD or none, or name their language with --from.")
        cases, texts = [_typed_case(texts, known)], [" ".join(texts)]
    languages = wanted * len(cases)
    found = guessing.predict(kin, [case for case in cases for _ in wanted], languages, guessing.model or "")
    if missed := sum(not own for own in found):
        tell(f"Cases with no candidate: {missed:,}.")
    output.write(guessing.table(found, given=[text for text in texts for _ in wanted], language=languages))


def _fill(
    file: Path,
    family: Family,
    wanted: list[str] | None,
    lacking_meanings: bool,
    guessing: Guessing,
    output: ListOutput,
) -> None:
    entries, sets = family.entries, None
    if entries.sets is None:
        tell("The file has no cognate sets, so they are found first.")
        inputs.with_meanings(entries)
        sets = family.find_sets(loans=entries.loans, without_loans=True)
    set_ids = sets.set_ids.tolist() if sets else inputs.set_names(entries)
    model = family.kin.get_model(guessing.model) if guessing.model else _learn(family, set_ids)
    known = model.predicted_languages
    wanted = list(dict.fromkeys(_as_in(known, wanted or known)))
    # The model may write a name otherwise than the list, and the new rows follow the list.
    listed = list(dict.fromkeys(entries.languages))
    languages, own_names = (
        _as_in(known, entries.languages),
        dict(zip(_as_in(known, listed), listed, strict=True)),
    )
    if unknown := [own for name, own in own_names.items() if known and name not in known]:
        tell(f"The model cannot go by these languages: {', '.join(unknown)}.")

    gaps = _gaps(replace(entries, languages=languages), set_ids, known, wanted, lacking_meanings)
    cases = [{languages[at]: entries.words[at] for at in rows[::-1]} for _, rows in gaps]
    found = guessing.predict(family.kin, cases, [language for language, _ in gaps], guessing.model or model)
    added = [
        Prediction(own_names.get(language, language), one.segments, one.probability, rows[0])
        for (language, rows), candidates in zip(gaps, found, strict=True)
        for one in candidates
        if one.probability >= guessing.min_probability
    ]
    tell(f"Predicted {len(added):,} words for {len(gaps):,} gaps.")
    if not guessing.explain:
        return output.write_list(file, entries, Findings(predictions=added), sets)
    about = {
        "language": [language for language, _ in gaps],
        **({"meaning": [entries.meanings[rows[0]] for _, rows in gaps]} if entries.meanings else {}),
        "set": [str(set_ids[rows[0]]) for _, rows in gaps],
    }
    output.write(guessing.table(found, **about))


def _learn(family: Family, set_ids: Sequence[Any]) -> Model:
    entries = family.entries
    model = family.kin.induce_from_sets(
        entries.words, entries.languages, set_ids, loans=entries.loans, **family.keywords
    )
    if not model.predicted_languages:
        raise InvalidInput("The list has no cognates in two languages to learn from.")
    return model


def _gaps(
    entries: files.Entries,
    set_ids: Sequence[Any],
    known: Sequence[str],
    wanted: list[str],
    lacking_meanings: bool,
) -> list[tuple[str, list[int]]]:
    """Each wanted language with each set that has no word of it, as the entries to go by. Loans are none."""
    members, spoken, usable = defaultdict(list), set(zip(entries.languages, set_ids, strict=True)), set(known)
    for at, (set_id, language, is_loan) in enumerate(
        zip(set_ids, entries.languages, entries.loans, strict=True)
    ):
        if set_id and language in usable and not is_loan:
            members[set_id].append(at)
    meanings = entries.meanings or []
    said = set(zip(entries.languages, meanings, strict=False)) if lacking_meanings else set()
    return [
        (language, rows)
        for language in wanted
        for set_id, rows in members.items()
        if (language, set_id) not in spoken and not (said and (language, meanings[rows[0]]) in said)
    ]
