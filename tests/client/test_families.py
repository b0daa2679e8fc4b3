import asyncio

import grpc
import numpy as np
import pytest

from tests.support import EXAMPLES
from wordkin.client import AsyncClient, FamilyModel, InvalidInput, evaluation, files
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.wordkin_pb2_grpc import CognateServiceStub

EUROPE = files.read_entries(EXAMPLES / "europe.tsv")
COLUMNS = EUROPE.words, EUROPE.languages, EUROPE.meanings
ROOTS = [f"k{first}{middle}{last}" for first in "aeiou" for middle in "mnlp" for last in "au"]


def made_up():
    """B turns k into s before front vowels, but has one stray t. C loses k."""
    changed = [f"s{root[1:]}" if root[1] in "ei" else root for root in ROOTS]
    changed[0] = "tama"
    words = [*ROOTS, *changed, *(root[1:] for root in ROOTS), *ROOTS, *ROOTS]
    return words, [name for name in "ABCDE" for _ in ROOTS], [("root", root) for root in ROOTS] * 5


def test_alignments_have_the_callers_segments_and_any_label_names_a_set(kin):
    words, labels = [["ʔ", "a", "t", "e"], "ate", "ate", "pate"], [("x", 1), ("x", 1), None, None]
    found = kin.align_sets(words, list("ABCD"), labels, notation="ipa")
    assert found.alignments == [[*"ʔate"], [*"-ate"], [*"ate"], [*"pate"]]
    assert found.to_pandas()["set_id"].tolist() == labels
    kept = kin.align_sets(words[:2], list("AB"), [7, 7], alignments=["ʔ a t e", [*"a-te"]], notation="ipa")
    assert kept.alignments[1] == [*"a-te"]


def test_patterns_come_with_their_conditions_and_exceptions(kin):
    model = kin.induce_from_sets(*made_up(), notation="ipa")
    (fronted,) = (one for one in model.patterns if one.reflexes.get("B") == "s")
    assert (fronted.reflexes, fronted.count) == (dict(zip("ABCDE", "ks-kk", strict=True)), 16)
    assert fronted.examples[0].words["A"] == fronted.examples[0].set_id[1]
    assert ("A", "k", "B", "s", "before a front vowel", 16, 16) in [one[:7] for one in model.conditions]
    assert [(one.word, one.set_id, one.column, one.found, one.expected) for one in model.breaks] == [
        ("tama", ("root", "kama"), 0, "t", "k")
    ]
    assert list(model.to_pandas()) == ["pattern", "count", *"ABCDE", "examples"]
    marks = [word == "tama" for word in made_up()[0]]
    assert kin.induce_from_sets(*made_up(), loans=marks, notation="ipa").breaks == []


def test_a_family_model_is_kept_and_serves_only_its_own_kind_of_call(kin):
    model = kin.induce_from_sets(*made_up(), save_as="family", notation="ipa", profiles={"A": {"q": "k"}})
    file = kin.export_model("family")
    assert b"kama" not in file
    assert kin.import_model(file, save_as="copy").digest == model.digest
    assert [type(one) for one in kin.list_models()] == [FamilyModel] * 2
    stored = kin.get_model("copy")
    assert (stored.languages, stored.conditions) == (list("ABCDE"), model.conditions)
    assert [one[:3] for one in stored.patterns] == [one[:3] for one in model.patterns]
    assert kin.align_sets(["qila", "ila"], list("AC"), [1, 1], model="copy").alignments[1] == [*"-ila"]
    with pytest.raises(InvalidInput, match="contradicts the model"):
        kin.align_sets(["qila"], ["A"], [1], model="copy", profiles={"A": {"q": "p"}})
    for call in (kin.score_pair, kin.look_up, lambda a, b, model: kin.align_sentences([a], [b], model=model)):
        kin.save_vocabulary("b", ["b"])
        with pytest.raises(InvalidInput, match="family of languages"):
            call(["a"] if call == kin.look_up else "a", "b", model="family")
    assert b"ama" in kin.export_model(kin.induce_from_sets(*made_up(), examples=3))


def test_morphemes_have_their_own_sets_and_keep_known_ones(kin):
    words = ["mata+kolu", "mata+pipi", "kolu"]
    found = kin.find_cognate_sets(words, list("ABC"), ["eye"] * 3, partial=True, align=True)
    (eye, ball), (same, other), (alone,) = found.morpheme_ids
    assert (same, alone, len({eye, ball, other})) == (eye, ball, 3)
    assert found.alignments[0] == [*"mata+kolu"]
    assert found.morpheme_words[found.fellows.indices[4]] == 0
    known = {"known_morphemes": [[8, 9], None, [5]], "known_sets": [0, 40, 0]}
    kept = kin.find_cognate_sets(words, list("ABC"), ["eye"] * 3, partial=True, **known)
    assert (kept.morpheme_ids, kept.set_ids.tolist()) == ([[8, 9], [8, 10], [5]], [41, 40, 42])


def test_a_set_has_its_grounds_and_a_loan_can_stay_out(kin):
    columns = ["stone", "Stein", "pietra"], ["en", "de", "it"], ["stone"] * 3
    found = kin.find_cognate_sets(*columns)
    assert (found.fellows.indices.tolist(), found.outsiders.indices[:2].tolist()) == ([1, 0, -1], [2, 2])
    assert found.fellows.probabilities[0] > found.outsiders.probabilities[0]
    assert kin.find_cognate_sets(*columns, loans=[0, 1, None], without_loans=True).set_ids.tolist() == [
        1,
        0,
        2,
    ]


def test_each_language_is_read_by_its_own_profile(kin):
    columns = ["xqzw", "mana"], ["A", "B"], ["power"] * 2
    profiles = {"A": {"x": "m", "q": "a", "z": "n", "w": "a"}}
    assert kin.find_cognate_sets(*columns).set_ids.tolist() == [1, 2]
    assert kin.find_cognate_sets(*columns, profiles=profiles).set_ids.tolist() == [1, 1]


def test_a_loan_points_to_its_source(kin):
    added = ["bicicletta", "bisikleta"], ["Italian", "Swedish"], ["bicycle"] * 2
    found = kin.find_loans(*(own + more for own, more in zip(COLUMNS, added, strict=True)), donors="Italian")
    assert (found.sources[-2:], found.likely[-2:].tolist()) == ([None, "bicicletta"], [False, True])
    assert np.isnan(found.probabilities[-2])
    assert found.to_pandas()["source_language"].iloc[-1] == "Italian"


def test_relatives_are_close_in_both_clients(address):
    async def relate():
        async with AsyncClient(address) as kin:
            return await kin.relate_languages(*COLUMNS, progress=lambda stage, _: stages.add(stage))

    stages = set()
    found = asyncio.run(relate())
    german, dutch, italian = map(found.languages.index, ("German", "Dutch", "Italian"))
    assert found.distances[german, dutch] == found.distances[dutch, german] < found.distances[german, italian]
    assert found.p_values[german, dutch] < 0.01
    assert all(f"{name}:" in found.newick for name in found.languages)
    assert (len(found.to_pandas()), stages) == (15, {"comparing"})


def test_a_default_stub_gets_a_long_tree_in_parts(address):
    names = [letter * 700_000 for letter in "abc"]
    request = pb.RelateLanguagesRequest(words=pb.Words(forms=["ma"] * 3), languages=names, meanings=["x"] * 3)
    with grpc.insecure_channel(address) as channel:
        parts = list(CognateServiceStub(channel).RelateLanguages(request))
    assert max(part.ByteSize() for part in parts) < 1 << 20
    tree = "".join(piece for part in parts for piece in part.tree.newick)
    assert all(name in tree for name in names)


@pytest.mark.parametrize(
    ("call", "options", "field"),
    [
        ("align_sets", {"set_ids": [[1], [1]]}, "set_ids"),
        ("align_sets", {"set_ids": [1]}, "set_ids"),
        ("align_sets", {"set_ids": [1, 1], "alignments": ["a"]}, "alignments"),
        ("induce_from_sets", {"set_ids": [1, 1], "loans": ["yes", 0]}, "loans"),
        ("induce_from_sets", {"set_ids": [1, 1], "profiles": {"z": {"a": "b"}}}, "profiles"),
        ("find_loans", {"meanings": ["m", "m"], "donors": ["z"]}, "donors"),
        ("relate_languages", {"meanings": ["m", "m"], "loans": [True]}, "loans"),
        ("find_cognate_sets", {"meanings": ["m", "m"], "known_morphemes": [[1], [1]]}, "known_morphemes"),
    ],
)
def test_bad_input_is_named(engine, call, options, field):
    with pytest.raises(InvalidInput) as caught:
        getattr(engine, call)(["a", "b"], ["x", "y"], **options)
    assert caught.value.field == field


def test_disagreements_by_hand():
    # The third word left its set for one where it is a stranger, and the last only stands alone.
    assert evaluation.disagreements([1, 1, 2, 2, 2, 3], "aaabbb") == [(2, 0, 3), (5, 3, None)]
