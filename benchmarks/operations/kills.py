"""Kill the server while it saves. Every acknowledged model must open, whole, and so must any other."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import grpc

from benchmarks.operations.harness import Outcome, languages, wait_for
from benchmarks.server import Replica
from wordkin.client import Client
from wordkin.v1 import wordkin_pb2 as pb
from wordkin.v1.wordkin_pb2_grpc import CognateServiceStub

SAVERS = 4
MOST_SAVES = 10_000  # by one saver between two kills


def _save(address: str, prefix: str, files: list[bytes], acknowledged: dict[str, bytes]) -> None:
    # A plain stub, since the SDK would go on retrying after the kill.
    with grpc.insecure_channel(address) as channel, suppress(grpc.RpcError):
        stub = CognateServiceStub(channel)  # type: ignore[no-untyped-call, unused-ignore]
        for number in range(MOST_SAVES):
            request = pb.ImportModelRequest(file=files[number % len(files)], save_as=f"{prefix}-{number}")
            stub.ImportModel(request, timeout=60)
            acknowledged[request.save_as] = request.file


def _kill_while_saving(folder: str, turn: int, files: list[bytes]) -> dict[str, bytes]:
    acknowledged: dict[str, bytes] = {}
    with ThreadPoolExecutor(SAVERS) as pool, Replica(folder) as server:
        for saver in range(SAVERS):
            pool.submit(_save, server.address, f"m{turn}-{saver}", files, acknowledged)
        wait_for(lambda: acknowledged)
        time.sleep(random.Random(turn).uniform(0, 0.1))
    return acknowledged


def run(kills: int) -> Outcome:
    with TemporaryDirectory() as folder:
        local = Client.local(folder)
        files = [local.export_model(local.induce_correspondences(*languages(200, seed))) for seed in range(4)]
        acknowledged: dict[str, bytes] = {}
        for turn in range(kills):
            acknowledged |= _kill_while_saving(folder, turn, files)
        with Replica(folder) as server, Client(server.address) as kin:
            listed = kin.list_models()
            whole = {model.name for model in listed if not model.error}
            lost = sum(
                name not in whole or kin.export_model(name) != file for name, file in acknowledged.items()
            )
        drafts = len(list(Path(folder).glob(".saving-*")))
    return Outcome(
        not lost and len(whole) == len(listed),
        f"{kills} kills cut {drafts} writes short; {lost} of {len(acknowledged):,} acknowledged models lost, "
        f"{len(listed) - len(whole)} of {len(listed):,} stored ones damaged",
    )
