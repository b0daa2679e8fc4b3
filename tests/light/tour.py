"""Use all of the SDK on a server, and print the outcomes as JSON. It imports only what the light client has.

Arguments: the server's address, and the client's keywords as JSON.
"""

import asyncio
import dataclasses
import inspect
import json
import pickle
import sys
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from wordkin.client import AsyncClient, Client, Spelled, WordkinError, files

EXAMPLES = Path(__file__).parents[2] / "examples"
WORDS = files.read_word_list(EXAMPLES / "english-german.tsv")
ENTRIES = files.read_entries(EXAMPLES / "europe.tsv")
NAME = "tour"

# By the name of the parameter, so that a new call needs an entry only for a new kind of argument.
REQUIRED = {
    "source": "night",
    "target": ["N", "a", "ch", "t"],
    "sources": np.array(WORDS.sources),
    "targets": WORDS.targets,
    "labels": np.array(WORDS.labels),
    "cognates": np.argwhere(np.diag(WORDS.labels)),
    "source_lines": list(files.read_lines(EXAMPLES / "harbour.en.txt"))[:12],
    "target_lines": list(files.read_lines(EXAMPLES / "harbour.es.txt"))[:12],
    "words": ENTRIES.words,
    "languages": ENTRIES.languages,
    "meanings": ENTRIES.meanings,
    "set_ids": [min(names) for names in ENTRIES.sets],
    "cases": ["night", ["t", "oo", "th"]],
    "language": "target",
    "donors": ["Italian"],
    "content": [("t", "z"), ("d", "t")],
    "model": NAME,
    "name": NAME,
    "vocabulary": NAME,
}
OPTIONAL = {"explain": True, "top": np.int64(20), "examples": 2, "partial": np.True_, "align": True}


def every_call():
    """Each call by name, with its arguments. What saves comes first, and what deletes last."""
    yield (
        "induce_correspondences",
        {"sources": WORDS.sources, "targets": WORDS.targets, "save_as": NAME, "predict": True},
    )
    names = [name for name in vars(Client) if not name.startswith("_") and name not in ("local", "close")]
    for name in sorted(names, key=lambda name: name.startswith("delete_") - name.startswith("save_")):
        _, *parameters = inspect.signature(getattr(Client, name)).parameters.values()
        required = [
            one.name for one in parameters if one.default is one.empty and one.kind != one.VAR_KEYWORD
        ]
        optional = {one.name: OPTIONAL[one.name] for one in parameters if one.name in OPTIONAL}
        yield name, {one: REQUIRED[one] for one in required} | optional


PAIR = {"source": "night", "target": "Nacht"}
# Releases of protobuf and NumPy differ in the values that they take.
ODD_CALLS = [
    ("score_pair", PAIR | {"prior": np.float32(0.25), "target_profile": {"ch": "x"}}),
    ("score_pair", PAIR | {"method": "kondrak", "evidence": ("phonetic",), "weights": {"phonetic": 2}}),
    ("score_pair", PAIR | {"method": "kondrak", "compounds": np.True_}),
    ("score_pairs", {"sources": [Spelled("fish"), np.str_("ʃip")], "targets": [["f", "i"], "☃ʃif"]}),
    ("score_pairs", {"sources": WORDS.sources * 500, "targets": WORDS.targets * 500, "method": "edit"}),
    ("score_pairs", {"sources": [], "targets": []}),
    ("rank_word_list", {"sources": WORDS.sources, "targets": WORDS.targets, "explain": np.True_}),
    ("align_sentences", {"source_lines": ["a"], "target_lines": ["b"], "beads": np.zeros((1, 2, 1), int)}),
]
BAD_CALLS = [
    ("score_pairs", {"sources": ["", "night", ""], "targets": ["a", "b", "c"]}),
    ("score_pairs", {"sources": ["night", "\ud800"], "targets": ["a", "b"]}),
    ("score_pair", PAIR | {"source": "a" * 300}),
    ("score_pair", PAIR | {"method": "none"}),
    ("get_model", {"model": "absent"}),
]


def plain(value):
    if dataclasses.is_dataclass(value):
        return plain({field.name: getattr(value, field.name) for field in dataclasses.fields(value)})
    if isinstance(value, np.ndarray):
        return [value.dtype.name, [None if item != item else item for item in value.tolist()]]  # NaN
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    return value.hex() if isinstance(value, bytes) else value


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def outcome(run, name, arguments):
    try:
        result = pickled(run(name, arguments))
    except WordkinError as caught:
        error = pickled(caught)
        violations = getattr(error, "violations", ())
        return {"call": name, "error": type(error).__name__, "message": str(error), "violations": violations}
    table = result.to_dict() if hasattr(result, "to_dict") else None
    return {"call": name, "result": plain(result), "table": plain(table)}


def tour(run):
    groups = {"every": every_call(), "odd": ODD_CALLS, "bad": BAD_CALLS}
    return {group: [outcome(run, *call) for call in calls] for group, calls in groups.items()}


def main(address, security):
    with pickled(Client(address, **security)) as kin:
        blocking = tour(lambda name, arguments: getattr(kin, name)(**arguments))
    with asyncio.Runner() as runner:
        kin = pickled(AsyncClient(address, **security))
        awaited = tour(lambda name, arguments: runner.run(getattr(kin, name)(**arguments)))
        runner.run(kin.close())
    with Client(address, **security | {"token": "wrong"}) as kin:
        refused = outcome(lambda name, _: getattr(kin, name)(), "list_models", {})
    json.dump({"blocking": blocking, "awaited": awaited, "refused": refused}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], json.loads(sys.argv[2]))
