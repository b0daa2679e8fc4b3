"""32 clients with mixed calls. No wrong answer, no internal error, and flat memory."""

import random
import threading
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.operations.harness import Outcome, faults, languages, load
from benchmarks.server import Replica
from wordkin.client import Client, InvalidInput

CLIENTS, INPUTS, SAMPLES = 32, 6, 30
MOST_GROWTH = 1.1  # of the memory, from the middle third of the run to the last


def _refused(kin: Client) -> object:
    try:
        return kin.score_pair("", "Zahn")
    except InvalidInput as error:
        return str(error)


def _save_use_delete(sources: list[str], targets: list[str], kin: Client) -> object:
    model = kin.induce_correspondences(sources, targets, save_as=f"own-{threading.get_ident()}")
    score = kin.score_pair(sources[0], targets[0], model=model.name).score
    kin.delete_model(model)
    return model.digest, score


def _calls(seed: int) -> list[Callable[[Client], object]]:
    sources, targets = languages(100 * (seed + 1), seed)
    left, right = ([" ".join(side[at : at + 6]) for at in range(0, 90, 2)] for side in (sources, targets))
    return [
        lambda kin: kin.score_pair(sources[0], targets[0]).score,
        lambda kin: kin.score_pair(sources[1], targets[1], model="shared").alignment,
        lambda kin: kin.score_pairs(sources, targets, method="aline").scores.tolist(),
        lambda kin: list(kin.rank_word_list(sources, targets, method="guy", top=20)),
        lambda kin: list(kin.rank_word_list(sources, targets, top=20, explain=True)),
        lambda kin: list(kin.rank_vocabulary(sources, targets, model="shared", top=50)),
        lambda kin: list(kin.rank_vocabulary(sources, targets, method="kondrak", top=50)),
        lambda kin: list(kin.align_sentences(left, right)),
        lambda kin: list(kin.extract_lexicon(left, right)),
        lambda kin: "shared" in [model.name for model in kin.list_models()],
        partial(_save_use_delete, sources, targets),
        _refused,
    ]


def run(seconds: float) -> Outcome:
    with TemporaryDirectory() as folder, Replica(folder) as server:
        (local := Client.local(folder)).induce_correspondences(*languages(300), save_as="shared")
        cases = [(call, call(local)) for seed in range(INPUTS) for call in _calls(seed)]
        own, memory = threading.local(), []

        def call(chance: random.Random) -> bool:
            if not hasattr(own, "client"):
                own.client = Client(server.address)
            ask, expected = chance.choice(cases)
            return ask(own.client) == expected

        with load(CLIENTS, call) as tally:
            for _ in range(SAMPLES):
                time.sleep(seconds / SAMPLES)
                memory.append(server.megabytes())
        internal = sum(record["code"] == "INTERNAL" for record in server.calls())
    first, middle, last = (median(memory[at : at + SAMPLES // 3]) for at in range(0, SAMPLES, SAMPLES // 3))
    return Outcome(
        not (faults(tally) or internal) and last < MOST_GROWTH * middle,
        f"{tally.total():,} calls in {seconds:.0f} s, {faults(tally) or 'all right'}; "
        f"{internal} internal errors; {first:.0f}, {middle:.0f} and {last:.0f} MB by thirds",
    )
