"""Generated requests and damaged model files, under a memory cap. Only documented errors may come back."""

import math
import resource
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import grpc
from google.protobuf.message_factory import GetMessageClass

from benchmarks.operations import generation
from benchmarks.operations.harness import Outcome
from benchmarks.server import Replica
from wordkin.client import Client
from wordkin.v1 import wordkin_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["CognateService"]
MEMORY_CAP = 2 << 30
DOCUMENTED = {"OK", "INVALID_ARGUMENT", "RESOURCE_EXHAUSTED", "NOT_FOUND", "ALREADY_EXISTS", "DATA_LOSS"}
MAY_BE_NAN = {
    f"wordkin.v1.{field}"
    for field in (
        "Neighbours.probabilities",
        "Loans.probabilities",
        "Loans.source_probabilities",
        "Relations.distances",
    )
}
USING_A_MODEL = [rpc for rpc in SERVICE.methods if "options" in rpc.input_type.fields_by_name]


def _models(kin: Client) -> list[bytes]:
    words = generation.SOURCES, generation.TARGETS
    models = [
        kin.induce_correspondences(*words, save_as="adaptive", examples=1),
        kin.induce_correspondences(*words, save_as="kondrak", method="kondrak", compounds=True),
        kin.induce_correspondences(*words, save_as="guy", method="guy", vowels=True),
        kin.import_model([("p", "f"), ("t", "d"), ("s t", "")], save_as="table"),
        kin.train_model(*words, [at % 2 == 0 for at in range(len(words[0]))], save_as="trained"),
        generation.save_predictor(kin),
        kin.induce_from_sets(
            [*words[0], *words[1]],
            ["language 0"] * len(words[0]) + ["language 1"] * len(words[1]),
            [*range(1, len(words[0]) + 1)] * 2,
            save_as="family",
            predict=False,
            examples=1,
        ),
    ]
    return [kin.export_model(model) for model in models]


def _request(rpc: Any, chance: Random, oddness: float) -> Any:
    request = GetMessageClass(rpc.input_type)()
    generation.fill(request, chance, chance.choice(generation.SIZES), oddness)
    return request


def _generated(chance: Random) -> Iterator[tuple[Any, bytes]]:
    rpc = chance.choice(list(SERVICE.methods))
    request = _request(rpc, chance, chance.choice((0.02, 0.06, 0.15)))
    if rpc.name == "DeleteModel":
        request.name += "-"  # the other requests need the saved models
    content = request.SerializeToString()
    yield rpc, generation.damaged(content, chance) if content and chance.random() < 0.05 else content


def _with_a_damaged_file(chance: Random, files: list[bytes], path: Path) -> Iterator[tuple[Any, bytes]]:
    """Import the file, and also use it from the store, where nothing has checked it."""
    damage = generation.resealed if chance.random() < 0.8 else generation.damaged
    path.write_bytes(file := damage(chance.choice(files), chance))
    rpcs = SERVICE.methods_by_name
    yield rpcs["ImportModel"], pb.ImportModelRequest(file=file).SerializeToString()
    yield rpcs["GetModel"], pb.GetModelRequest(name=path.stem).SerializeToString()
    for rpc in chance.sample(USING_A_MODEL, 3):
        (request := _request(rpc, chance, 0)).options.CopyFrom(pb.Options(model=path.stem))
        yield rpc, request.SerializeToString()
    path.unlink()


def _has_nan(value: Any) -> bool:
    if hasattr(value, "ListFields"):
        fields = value.ListFields()
        return any(_has_nan(inner) for field, inner in fields if field.full_name not in MAY_BE_NAN)
    return (
        any(map(_has_nan, value))
        if hasattr(value, "extend")
        else isinstance(value, float) and math.isnan(value)
    )


def _send(channel: grpc.Channel, rpc: Any, content: bytes) -> str:
    # On the wire every kind of RPC is a stream.
    parse = GetMessageClass(rpc.output_type).FromString
    method: Any = channel.stream_stream(f"/{SERVICE.full_name}/{rpc.name}", response_deserializer=parse)
    try:
        return "NaN in a reply" if any(map(_has_nan, list(method(iter([content]), timeout=60)))) else "OK"
    except grpc.RpcError as error:
        explained = "grpc-status-details-bin" in dict(error.trailing_metadata() or ())  # type: ignore[arg-type, unused-ignore]
        return error.code().name + " without a reason" * (not explained)


def run(count: int, seed: int) -> Outcome:
    """`count` cases, of which every fourth is a model file. Faults are printed with their case's number."""
    codes = Counter[str]()
    with (
        TemporaryDirectory() as folder,
        Replica(folder, threads=2) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        files = _models(Client.local(folder))
        Client.local(folder).save_vocabulary(generation.VOCABULARY, generation.TARGETS, generation.SOURCES)
        for case in range(count):
            chance, path = Random(f"{seed} {case}"), Path(folder, f"damaged-{case}.json")
            for rpc, content in _generated(chance) if case % 4 else _with_a_damaged_file(chance, files, path):
                codes[code := _send(channel, rpc, content)] += 1
                if code not in DOCUMENTED:
                    print(f"case {case}: {rpc.name}: {code}", file=sys.stderr)
            if server.process.poll() is not None:
                return Outcome(False, f"the server ended with {server.process.returncode} in case {case}")
        peak = server.megabytes("VmHWM")
    # Stack traces of internal errors, and anything else that is not a plain record.
    sys.stderr.writelines(line for line in server.log if '"level": "info"' not in line)
    tally = ", ".join(f"{number:,} {code}" for code, number in codes.most_common())
    return Outcome(codes.keys() <= DOCUMENTED, f"{count:,} cases gave {tally}; peak {peak:.0f} MB")
