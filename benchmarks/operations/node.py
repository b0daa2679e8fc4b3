"""A Node.js client that has only the proto, and default settings, must get the SDK's answers."""

import json
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.operations.harness import Outcome, languages
from benchmarks.server import Replica
from wordkin.client import Client

HERE = Path(__file__).parent
PROTO = HERE.parents[1] / "protos/wordkin/v1/wordkin.proto"
TOP = 250_000  # 6 MB of results, which is more than a client takes in one message


def run() -> Outcome:
    sources, targets = languages(600)
    with TemporaryDirectory() as folder, Replica(f"{folder}/models") as server, Client(server.address) as kin:
        for file in (PROTO, HERE / "client.js"):
            shutil.copy(file, folder)
        install = ["npm", "install", "--silent", "--no-audit", "--no-fund", "--prefix", folder]
        subprocess.run([*install, "@grpc/grpc-js", "@grpc/proto-loader"], check=True, timeout=300)
        printed = subprocess.check_output(
            ["node", "client.js", server.address],
            input=json.dumps({"sources": sources, "targets": targets, "top": TOP}).encode(),
            cwd=folder,
            timeout=300,
        )
        expected = {
            "InduceCorrespondences": kin.induce_correspondences(sources, targets).digest,
            "ScorePair": kin.score_pair(sources[0], targets[0], model="node").score,
            "ScorePairs": kin.score_pairs(sources, targets).scores.tolist(),
            "RankWordList": kin.rank_word_list(sources, targets).source_indices.tolist(),
            "RankVocabulary": kin.rank_vocabulary(sources, targets, top=TOP).scores.tolist(),
        }
    answers = json.loads(printed)
    wrong = [rpc for rpc, answer in expected.items() if answers[rpc] != answer]
    return Outcome(not wrong, f"{len(expected)} RPCs; {', '.join(wrong) or 'none'} differ from the SDK's")
