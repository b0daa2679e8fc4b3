"""Kill a Dask worker in the middle of a ranking, which must still be that of one machine."""

import logging
import os
import signal
from importlib import import_module
from tempfile import TemporaryDirectory

from benchmarks.operations.harness import Outcome, languages
from wordkin.client import Client

WORDS = 60_000


def run() -> Outcome:
    dask, words = import_module("distributed"), languages(WORDS)
    with (
        TemporaryDirectory() as folder,
        dask.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            silence_logs=logging.CRITICAL,
        ) as cluster,
        dask.Client(cluster) as scheduler,
    ):
        workers = scheduler.run(os.getpid)
        killed: list[tuple[float, int]] = []  # the share done, and the blocks that the worker had

        def kill_one(stage: str, share: float) -> None:
            if stage == "scoring" and share >= 0.2 and not killed:
                address, blocks = max(scheduler.processing().items(), key=lambda item: len(item[1]))
                os.kill(workers[address], signal.SIGKILL)
                killed.append((share, len(blocks)))

        spread = Client.local(folder, executor=scheduler.get_executor(pure=False))
        ranking = spread.rank_vocabulary(*words, top=10_000, progress=kill_one)
        same = list(ranking) == list(Client.local(folder).rank_vocabulary(*words, top=10_000))
    share, blocks = killed[0]
    return Outcome(
        same and blocks > 0,
        f"{WORDS**2:,} pairs, a worker killed at {share:.0%} with {blocks} blocks in hand; "
        f"{'the same' if same else 'ANOTHER'} ranking",
    )
