"""Two replicas over one store, one of them killed under load. No call of the SDK may fail."""

import logging
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from benchmarks.operations.harness import Outcome, faults, languages, load
from benchmarks.server import Replica
from wordkin.client import Client, ModelExists, ModelNotFound
from wordkin.core.store.registry import FRESH_SECONDS

CALLERS = 16
SECONDS_BEFORE, SECONDS_AFTER = 3, 10  # the kill; the second is longer than all of a call's retries


def _one_winner(clients: list[Client]) -> bool:
    def save(number: int) -> bool:
        with suppress(ModelExists):
            return bool(clients[number % 2].import_model([("p", "bdfgklmn"[number])], save_as="contested"))
        return False

    with ThreadPoolExecutor(8) as pool:
        return sum(pool.map(save, range(8))) == 1


def _deletion_is_seen(first: Client, second: Client) -> bool:
    second.get_model("contested")
    first.delete_model("contested")
    time.sleep(FRESH_SECONDS)
    try:
        return not second.get_model("contested")
    except ModelNotFound:
        return True


def _trial(store: str) -> Outcome:
    with (
        Replica(store) as doomed,
        Replica(store) as survivor,
        Client(doomed.address) as first,
        Client(survivor.address) as second,
        Client(f"{doomed.address},{survivor.address}") as kin,
    ):
        sources, targets = languages(200)
        model = first.induce_correspondences(sources, targets, save_as="shared")
        file = first.export_model(model)
        scores = [first.score_pair(*pair, model=model).score for pair in zip(sources, targets, strict=True)]
        best = list(first.rank_vocabulary(sources, targets, model=model, top=20))
        checks = {
            "one of 8 rival saves wins": _one_winner([first, second]),
            "a deletion is seen": _deletion_is_seen(first, second),
            "an empty file is listed as damaged": [one.name for one in kin.list_models() if one.error]
            == ["empty"],
        }

        def call(chance: random.Random) -> bool:
            at, kind = chance.randrange(len(sources)), chance.random()
            if kind < 0.8:
                return kin.score_pair(sources[at], targets[at], model="shared").score == scores[at]
            if kind < 0.9:
                return list(kin.rank_vocabulary(sources, targets, model="shared", top=20)) == best
            name = f"copy-{chance.getrandbits(64)}"
            return kin.get_model(kin.import_model(file, save_as=name)).digest == model.digest

        with load(CALLERS, call) as tally:
            time.sleep(SECONDS_BEFORE)
            doomed.kill()
            served = len(doomed.calls()), len(survivor.calls())
            time.sleep(SECONDS_AFTER)
    unmet = "".join(f"; NOT SO: {check}" for check, holds in checks.items() if not holds)
    return Outcome(
        not (faults(tally) or unmet),
        f"{tally.total():,} calls, {faults(tally) or 'none failed'}; "
        f"split {served[0]:,} to {served[1]:,} before the kill{unmet}",
    )


def _with_an_empty_file(store: str) -> str:
    system, root = import_module("fsspec").url_to_fs(store)
    system.makedirs(root, exist_ok=True)
    system.pipe_file(f"{root}/empty.json", b"")
    return store


def on_a_folder() -> Outcome:
    with TemporaryDirectory() as folder:
        return _trial(_with_an_empty_file(folder))


def on_s3() -> Outcome:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    moto: Any = import_module("moto.server").ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    moto.start()
    # None of the user's own settings may lead to a real service.
    variables = {
        name: value for name, value in os.environ.items() if not name.startswith(("AWS_", "FSSPEC_"))
    }
    endpoint = f"http://127.0.0.1:{moto.get_host_and_port()[1]}"
    variables |= {
        "AWS_ENDPOINT_URL": endpoint,
        "FSSPEC_S3_ENDPOINT_URL": endpoint,
        "AWS_ACCESS_KEY_ID": "dummy",
        "AWS_SECRET_ACCESS_KEY": "dummy",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "no_proxy": "127.0.0.1",
    }
    try:
        with patch.dict(os.environ, variables, clear=True):
            return _trial(_with_an_empty_file("s3://wordkin/models"))
    finally:
        moto.stop()
