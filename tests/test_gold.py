"""The public gold data: all of it is read, and the papers' headline figures hold."""

import numpy as np
import pytest

from benchmarks import gold as data
from benchmarks.papers import CLUSTERS
from tests.support import rules
from wordkin.client import files
from wordkin.core.words.encoding import encode
from wordkin.core.words.notations import reader, ready_made


@pytest.fixture(scope="module")
def stems(gold):
    return data.test_lists(gold, "kessler_stem")


@pytest.fixture(scope="module")
def nouns(gold):
    return dict(data.vocabularies(gold / "vocabularies/test/algonquian_nouns.tsv"))


def precision(engine, lists, **options):
    return np.mean(data.list_precision(engine, lists, **options))


def test_every_word_is_read(gold):
    paths = [*gold.glob("wordlists/*/*.tsv"), *gold.glob("vocabularies/*/*.tsv")]
    assert paths
    for path in paths:
        rows = data.rows(path)
        for column in {"FORM", "TOKENS", "ORTHOGRAPHY", "NATIVE_SCRIPT"}.intersection(rows[0]):
            forms = [row[column] for row in rows if row[column].strip("-? ")]
            if column != "TOKENS":
                assert len(encode(forms, reader("spelling"), path.stem)) == len(forms)
            elif forms:
                notation = "asjp" if path.stem in data.ASJP_SETS else "ipa"
                words = encode(list(map(ready_made, forms)), reader(notation), path.stem)
                assert words.unknown().total() < 0.001 * len(words.symbols), path


@pytest.mark.parametrize("name", ["lingpy-kessler.csv", "lingpy-tujia.tsv", "cldf-chapacuran"])
def test_files_rank_as_published(engine, gold, name):
    path = gold / "native" / name
    first, second, *_ = dict.fromkeys(files.read_entries(path).languages)
    words = files.read_word_list(path, languages=(first, second))
    ranking = engine.rank_word_list(words.sources, words.targets, method="kondrak", notation=words.notation)
    cognate = np.array(words.labels, bool)[ranking.source_indices]
    assert cognate[: len(cognate) // 4].mean() > cognate.mean()


@pytest.mark.parametrize("method", ["aline", "kondrak"])
def test_unsegmented_forms_rank_as_well_as_tokens(engine, gold, stems, method):
    by_form = precision(engine, data.test_lists(gold, "kessler_stem", "FORM"), method=method, notation="ipa")
    assert by_form == pytest.approx(precision(engine, stems, method=method), abs=0.02)


@pytest.mark.parametrize(("compounds", "alone", "together"), [(False, 0.618, 0.679), (True, 0.605, 0.668)])
def test_table_5(engine, gold, stems, compounds, alone, together):
    training = data.word_list(gold / "wordlists/train/iecor.tsv", "Italian", "Polish")
    model = engine.train_model(training.sources, training.targets, training.labels, compounds=compounds)
    phonetic = precision(engine, stems, method="aline")
    correspondences = precision(engine, stems, method="correspondences", compounds=compounds)
    assert phonetic >= 0.616 - 0.025
    assert correspondences >= alone - 0.025
    assert precision(engine, stems, model=model) >= max(together - 0.025, phonetic, correspondences)


def test_the_shipped_parameters_on_word_lists(engine, stems):
    assert precision(engine, stems, method="kondrak") >= 0.679 - 0.025


def test_guy_on_word_lists(engine, stems):
    assert precision(engine, stems, method="guy") >= 0.45


def test_grimms_law(engine, gold):
    latin = data.word_list(gold / "wordlists/test/kessler_stem.tsv", "English", "Latin")
    model = engine.induce_correspondences(latin.sources, latin.targets, method="kondrak")
    assert {"t:d", "f:p", "h:k"} <= set(rules(model)[:10])


def test_all_evidence_beats_each_kind_and_the_baseline(engine, nouns):
    def mean(**options):
        return np.mean(
            [data.vocabulary_precision(engine, pair, method="kondrak", **options) for pair in nouns.values()]
        )

    assert mean() > max(0.577, *(mean(evidence=[kind]) for kind in ("phonetic", "meaning")))


def test_cree_and_ojibwa_clusters(engine, gold):
    pair = dict(data.vocabularies(gold / "vocabularies/test/algonquian.tsv"))["Cree", "Ojibwa"]
    model = engine.induce_from_vocabularies(*pair[:4], method="kondrak", compounds=True)
    assert len(set(CLUSTERS.split()).intersection(rules(model))) >= 5
