"""Beyond one process: forks, Dask and Kubernetes."""

import logging
import multiprocessing
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import dask
import distributed
import kubernetes_validate
import pytest
import yaml

from benchmarks.operations.harness import languages, wait_for
from benchmarks.server import Replica
from tests.support import ENGLISH, EXAMPLES, GERMAN, VOCABULARIES
from wordkin.cli import main
from wordkin.client import Client, Unavailable, call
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


def check_forks_beside_a_call(address):
    INHERITED["client"] = kin = Client(address)
    expected, begun, forked = answers(kin), threading.Event(), threading.Event()

    def lines():
        begun.set()
        forked.wait(60)
        yield "the water is cold"

    with ThreadPoolExecutor(1) as threads:
        running = threads.submit(kin.extract_lexicon, lines(), ["das Wasser ist kalt"])
        begun.wait(60)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map_async(answers, [None, kin], 1).get(60) == [expected] * 2
        forked.set()
        assert running.result().signature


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


def test_a_fork_harms_no_running_call(address):
    assert in_a_new_process(check_forks_beside_a_call, address) == 0


def test_a_used_local_client_works_pickled_and_in_a_forked_pool():
    assert in_a_new_process(check_forks, None, None) == 0


def dask_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.ERROR,
    )


def test_a_lost_scheduler_is_unavailable(monkeypatch):
    monkeypatch.setattr(tiles, "TILE_SOURCES", 200)
    monkeypatch.setattr(call, "BACKOFF", (0,))
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "1s"}),
        dask_cluster(workers=0) as cluster,
        distributed.Client(cluster.scheduler_address, timeout=1) as scheduler,
        ThreadPoolExecutor(1) as pool,
    ):
        kin = Client.local(executor=scheduler.get_executor(pure=False), timeout=60)
        running = pool.submit(kin.rank_vocabulary, *languages(1500), method="edit")
        wait_for(lambda: len(cluster.scheduler.tasks) >= 8)
        cluster.sync(cluster.scheduler.close)
        with pytest.raises(Unavailable, match="the cluster could not run the work"):
            running.result()


def test_dask_gives_exactly_the_local_ranking(engine, monkeypatch, capsys):
    words = languages(1500)
    requests = [{"top": 500}, {"method": "kondrak", "per_source": 2}, {"method": "edit", "top": 500}]
    command = ["rank-vocabulary", *(str(EXAMPLES / name) for name in FILES), "--method", "aline"]
    expected = [list(engine.rank_vocabulary(*words, **request)) for request in requests]
    assert main(command) == 0
    printed = capsys.readouterr().out
    monkeypatch.setattr(tiles, "TILE_SOURCES", 200)
    with dask_cluster(workers=2) as cluster, distributed.Client(cluster) as scheduler:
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


def test_the_pods_speak_tls_with_the_certificate_that_they_mount():
    pod = MANIFESTS[0]["spec"]["template"]["spec"]
    (container,) = pod["containers"]
    (volume,) = (one["name"] for one in pod["volumes"] if "secret" in one)
    (folder,) = (mount["mountPath"] for mount in container["volumeMounts"] if mount["name"] == volume)
    values = {variable["name"]: variable.get("value") for variable in container["env"]}
    assert (values["WORDKIN_TLS_CERT"], values["WORDKIN_TLS_KEY"]) == (
        f"{folder}/tls.crt",
        f"{folder}/tls.key",
    )
