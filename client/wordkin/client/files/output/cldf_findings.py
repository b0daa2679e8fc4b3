"""Cognate sets, alignments, loans and predicted words, added to a CLDF data set."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

from wordkin.client.family_results import CognateSets
from wordkin.client.files.entries import Entries
from wordkin.client.files.formats.cldf_cognates import judging_component, read_judged_forms, segment_places
from wordkin.client.files.formats.cldf_tables import (
    OUR_BORROWINGS,
    OUR_COGNATES,
    find_column,
    last_table,
    text,
)
from wordkin.client.files.output import cldf_tables as tables
from wordkin.client.files.output.cldf_tables import TERMS, column, usual_column
from wordkin.client.files.output.findings import Findings, Loans, Prediction
from wordkin.client.files.tables.cells import Word
from wordkin.client.files.tables.formulas import guard
from wordkin.client.files.tables.judgements import NO_SET, PREDICTED, morphemes

_ALIGNMENT = usual_column("alignment", separator=" ")
_DECIMALS = 4


def add_cognates(
    metadata: Path, form_ids: Sequence[str], entries: Entries, sets: CognateSets | None, findings: Findings
) -> list[str]:
    """Add a table of the sets that were found, or else of those in the user's table. It gives notes."""
    dataset = tables.load(metadata)
    # In one table with the authors' judgements, every form would be in two sets for those who read it.
    has_judgements = "CognateTable" in dataset or "CognatesetTable" in dataset
    is_partial = findings.morpheme_ids is not None or findings.by_morpheme
    rows: dict[tuple[str, str, str], dict[str, object]] = {}
    for at, names in enumerate(_set_names(entries, sets, findings)):
        alignment = findings.alignments[at] if findings.alignments else []
        slices = _slices(entries.words[at]) if is_partial else [""] * len(names)
        # A word in several sets is aligned with the first.
        pieces = iter(morphemes(alignment) if is_partial else [alignment])
        for name, part in zip(names, slices, strict=True):
            row: dict[str, object] = {"Form_ID": form_ids[at], "Cognateset_ID": name, "Segment_Slice": part}
            row["Alignment"] = guard(" ".join(next(pieces, [])), "\t")
            if sets:
                row["Cognate_Detection_Method"] = sets.signature
                row["Confidence"] = round(float(sets.confidences[at]), _DECIMALS)
            if name:  # The synonyms in one form's cell may have fallen into the same set.
                rows[form_ids[at], name, part] = row

    columns = [
        usual_column("formReference", required=True),
        # Beside a CognatesetTable, the term would claim that these are its sets.
        column("Cognateset_ID", None if has_judgements else "cognatesetReference", required=True),
        *([usual_column("segmentSlice", separator=" ")] if is_partial else []),
        *([_ALIGNMENT] if findings.alignments else []),
        *([column("Cognate_Detection_Method"), column("Confidence", datatype="float")] if sets else []),
    ]
    about = {} if has_judgements else {"dc:conformsTo": TERMS + "CognateTable"}
    about["dc:description"] = f"Cognate sets {'found' if sets else 'aligned'} by Wordkin."
    cells = [[row[one["name"]] for one in columns] for row in rows.values()]
    file = tables.add_table(metadata, OUR_COGNATES if has_judgements else "cognates", columns, cells, about)
    return [f"The data set's own cognate judgements are kept. The new sets are in {file}."] * has_judgements


def _set_names(entries: Entries, sets: CognateSets | None, findings: Findings) -> Sequence[Sequence[str]]:
    """For each word its sets, or the set of each of its morphemes, which is "" where there is none."""
    if findings.morpheme_ids is not None:
        return [[*map(_set_name, ids)] for ids in findings.morpheme_ids]
    if findings.by_morpheme:
        return entries.morpheme_sets or []
    if sets:
        return [[_set_name(one)] for one in sets.set_ids.tolist()]
    return [sorted(names, key=lambda name: (len(name), name)) for names in entries.sets or []]


def _set_name(number: int) -> str:
    return "" if str(number) == NO_SET else str(number)


def _slices(word: Word) -> list[str]:
    """The slice of each morpheme. It counts segments, as the specification says, if the form has any."""
    if isinstance(word, str):
        return [str(place) for place, _ in enumerate(morphemes(word), 1)]
    return [f"{places[0]}:{places[-1]}" for places in segment_places(word)]


def fill_alignments(metadata: Path, form_ids: Sequence[str], findings: Findings, ours: bool) -> None:
    """Put alignments beside the judgements that they are of: the authors', or `ours` from an earlier run."""
    dataset = tables.load(metadata)
    component = (ours and last_table(dataset, OUR_COGNATES)) or judging_component(dataset)
    forms = read_judged_forms(dataset, [*dataset["FormTable"]], component)
    own, rows = find_column(dataset, component, "alignment"), [*dataset[component]]
    for form_id, alignment in zip(form_ids, findings.alignments or (), strict=True):
        form = forms[form_id]
        if findings.by_morpheme:
            placed = zip(form.by_morpheme(), morphemes(alignment), strict=False)
        else:  # A word in several sets is aligned with the first.
            whole = sorted((x for x in form.judgements if not x.slices), key=lambda x: (len(x.name), x.name))
            placed = zip(whole, [[*alignment]], strict=False)
        for judgement, piece in placed:
            if judgement and piece:
                cell = _segments_cell(piece, own.separator if own else " ")
                rows[judgement.row][own.header if own else _ALIGNMENT["name"]] = cell
    tables.rewrite_table(metadata, component, [] if own else [_ALIGNMENT], rows)


def _segments_cell(segments: Sequence[str], separator: str | None) -> str | list[str]:
    cell = guard(" ".join(segments), "\t")
    return cell.split(separator) if separator else cell


def add_loans(metadata: Path, form_ids: Sequence[str], loans: Loans) -> list[str]:
    has_own = "BorrowingTable" in tables.load(metadata)
    columns = [
        usual_column("targetFormReference", required=True),
        usual_column("sourceFormReference"),
        column("Probability", datatype="float"),
    ]
    rows = {
        form_id: (form_id, form_ids[source] if source >= 0 else "", round(float(probability), _DECIMALS))
        for form_id, flag, probability, source in zip(form_ids, *loans, strict=True)
        if flag
    }
    about = {} if has_own else {"dc:conformsTo": TERMS + "BorrowingTable"}
    about["dc:description"] = "Loans found by Wordkin."
    stem = OUR_BORROWINGS if has_own else "borrowings"
    file = tables.add_table(metadata, stem, columns, [*rows.values()], about)
    return [f"The data set's own borrowings are kept. The new ones are in {file}."] * has_own


def add_predictions(
    metadata: Path, form_ids: Sequence[str], entries: Entries, predictions: Sequence[Prediction]
) -> None:
    """Add forms that are marked as guesses. No judgement refers to them, so no analysis counts them."""
    dataset = tables.load(metadata)
    key, rows = tables.form_key(dataset), [*dataset["FormTable"]]
    language, concept, form, segments = (
        find_column(dataset, "FormTable", term)
        for term in ("languageReference", "parameterReference", "form", "segments")
    )
    by_id = {text(row, key): row for row in rows}
    language_ids = {
        name: by_id[x][language.header] for name, x in zip(entries.languages, form_ids, strict=True)
    }
    required = [one.header for one in dataset["FormTable"].tableSchema.columns if one.required]
    for prediction, new_id in zip(predictions, _new_ids(by_id), strict=False):
        cognate, spelling = by_id[form_ids[prediction.cognate]], guard("".join(prediction.segments), "\t")
        row: dict[str, Any] = dict.fromkeys([*required, form.header], spelling)
        row |= {key.header: new_id, language.header: language_ids[prediction.language]}
        row |= {concept.header: cognate[concept.header], "Predicted_Cognate": cognate[key.header]}
        row |= {"Predicted": PREDICTED, "Predicted_Probability": round(prediction.probability, _DECIMALS)}
        if segments:
            row[segments.header] = _segments_cell(prediction.segments, segments.separator)
        rows.append(row)
    marks = [
        column("Predicted"),
        column("Predicted_Probability", datatype="float"),
        column("Predicted_Cognate"),
    ]
    tables.rewrite_table(metadata, "FormTable", marks, rows)


def _new_ids(taken: Collection[str]) -> Iterator[str]:
    """Numbers, since they suit a column of any type."""
    return (name for name in map(str, count(len(taken) + 1)) if name not in taken)
