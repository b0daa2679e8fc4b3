"""Beyond one process: forks, Dask and Kubernetes."""

import logging
import multiprocessing
import pickle
from pathlib import Path

import distributed
import kubernetes_validate
import pytest
import yaml

from benchmarks.operations.harness import languages
from benchmarks.server import Replica
from tests.support import ENGLISH, EXAMPLES, GERMAN, VOCABULARIES
from wordkin.cli import main
from wordkin.client import Client
from wordkin.core.search import tiles

MANIFESTS = list(yaml.safe_load_all((Path(__file__).parents[2] / "deploy/wordkin.yaml").read_text()))
FILES = "spanish.tsv", "italian.tsv"
INHERITED = {}


def answers(kin):
    kin = kin or INHERITED["client"]
    return (
        kin.induce_correspondences(ENGLISH, GERMAN, save_as="name").digest,
        kin.score_pair("tooth", "Zahn", model="name").score,
        kin.score_pairs(*languages(5000)).scores.tolist(),  # enough to need the pool of threads
        list(kin.rank_word_list(ENGLISH, GERMAN)),
        list(kin.rank_vocabulary(*VOCABULARIES)),
    )


def check_forks(address, token):
    INHERITED["client"] = kin = Client(address, token=token) if address else Client.local(threads=2)
    expected = answers(kin)
    assert answers(pickle.loads(pickle.dumps(kin))) == expected
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(answers, [None, kin, None, kin], 1).get(60) == [expected] * 4
    assert answers(kin) == expected


def in_a_new_process(function, *arguments):
    """Its exit code. Servers of other tests have left threads in this one, which a fork would copy."""
    process = multiprocessing.get_context("spawn").Process(target=function, args=arguments)
    process.start()
    process.join(120)
    process.kill()
    return process.exitcode


def test_a_used_remote_client_works_pickled_and_in_a_forked_pool(models):
    with Replica(models, token="token") as server:
        assert in_a_new_process(check_forks, server.address, "token") == 0


def test_a_used_local_client_works_pickled_and_in_a_forked_pool():
    assert in_a_new_process(check_forks, None, None) == 0


def test_dask_gives_exactly_the_local_ranking(engine, monkeypatch, capsys):
    words = languages(1500)
    requests = [{"top": 500}, {"method": "kondrak", "per_source": 2}, {"method": "edit", "top": 500}]
    command = ["rank-vocabulary", *(str(EXAMPLES / name) for name in FILES), "--method", "aline"]
    expected = [list(engine.rank_vocabulary(*words, **request)) for request in requests]
    assert main(command) == 0
    printed = capsys.readouterr().out
    monkeypatch.setattr(tiles, "TILE_SOURCES", 200)
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            silence_logs=logging.ERROR,
        ) as cluster,
        distributed.Client(cluster) as scheduler,
    ):
        kin = Client.local(executor=scheduler.get_executor(pure=False))
        for request, ranking in zip(requests, expected, strict=True):
            before = cluster.scheduler.n_tasks
            assert list(kin.rank_vocabulary(*words, **request)) == ranking
            assert cluster.scheduler.n_tasks > before
        before = cluster.scheduler.n_tasks
        monkeypatch.setattr(tiles, "TILE_SOURCES", 5)
        assert main([*command, "--dask", cluster.scheduler_address]) == 0
        assert cluster.scheduler.n_tasks > before
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize("manifest", MANIFESTS, ids=lambda manifest: manifest["kind"])
def test_a_manifest_fits_its_schema(manifest):
    kubernetes_validate.validate(manifest, "1.30", strict=True)
    with pytest.raises(kubernetes_validate.ValidationError):
        kubernetes_validate.validate(manifest | {"spec": manifest["spec"] | {"typo": 1}}, "1.30", strict=True)


def test_the_pods_need_a_shared_store_and_clients_see_each_of_them():
    deployment, service, autoscaler = (manifest["spec"] for manifest in MANIFESTS)
    (container,) = deployment["template"]["spec"]["containers"]
    sources = {variable["name"]: variable.get("valueFrom") for variable in container["env"]}
    assert sources["WORDKIN_MODELS"] == {"secretKeyRef": {"name": "wordkin", "key": "WORDKIN_MODELS"}}
    assert (service["clusterIP"], service["selector"]) == (
        "None",
        deployment["template"]["metadata"]["labels"],
    )
    assert autoscaler["minReplicas"] > 1
