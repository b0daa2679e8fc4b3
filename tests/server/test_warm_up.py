import gc
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from random import Random

from google.protobuf.message_factory import GetMessageClass
from numba.core.dispatcher import Dispatcher

from benchmarks.operations import generation
from benchmarks.operations.harness import languages
from tests.support import ENGLISH, GERMAN, LABELS, LEARNING, MEANINGS, METHODS, NOTATIONS, VOCABULARIES
from wordkin.client import Client, InvalidInput
from wordkin.client.local import Local
from wordkin.server.service import SERVICE
from wordkin.server.warmup import warm_up

VARIANTS = [
    *({"method": method} for method in METHODS),
    *({"notation": notation} for notation in NOTATIONS),
    {"method": "kondrak", "compounds": True},
    {"method": "kondrak", "combination": "average"},
    {"method": "correspondences", "compounds": True},
    {"method": "guy", "vowels": True},
]


def loaded():
    kernels = (one for one in gc.get_objects() if type(one) in Dispatcher.__subclasses__())
    return {f"{kernel.__name__}{types}" for kernel in kernels for types in kernel.signatures}


def use_every_method(kin):
    for options in VARIANTS:
        if options.get("method", "adaptive") in LEARNING:
            model = kin.induce_correspondences(ENGLISH, GERMAN, examples=1, **options)
            kin.rank_vocabulary(*VOCABULARIES, explain=True, top=5, **options)
        else:
            model = None
        kin.rank_word_list(ENGLISH, GERMAN, MEANINGS, labels=LABELS, explain=True, **options)
        kin.score_pair("tooth", "Zahn", model=model, **options)
        kin.score_pairs(ENGLISH, GERMAN, model=model, **options)
        kin.rank_vocabulary(ENGLISH, GERMAN, per_source=2, model=model, **options)
    kin.rank_vocabulary(*languages(1500))
    kin.align_sentences(ENGLISH, ENGLISH)  # nothing teaches
    kin.rank_vocabulary(ENGLISH, GERMAN, model=kin.import_model([("t", "z"), ("s t", "")]))
    kin.rank_word_list(ENGLISH, GERMAN, model=kin.train_model(ENGLISH, GERMAN, LABELS))


def use_every_rpc():
    """Gives the RPCs that never succeeded. The requests follow the proto, so that no new RPC is forgotten."""
    service, unused = Local(None, None, None), set()
    Client.local().save_vocabulary(generation.VOCABULARY, GERMAN, MEANINGS)
    generation.save_predictor(Client.local())
    for rpc in SERVICE.methods:
        if "options" in rpc.input_type.fields_by_name:
            unused.add(rpc.name)
            for seed in range(20):
                generation.fill(request := GetMessageClass(rpc.input_type)(), Random(seed), 30, 0.03)
                if seed % 2 and rpc.name != "PredictWords":
                    request.options.Clear()
                with suppress(InvalidInput, LookupError):
                    list(service.exchange(rpc.name, [request] if rpc.client_streaming else request, 600))
                    unused.discard(rpc.name)
    return unused


def left_to_compile():
    warm_up()
    before = loaded()
    assert before
    use_every_method(Client.local())
    return use_every_rpc(), loaded() - before


def test_nothing_is_left_to_compile():
    # A new process, since other tests have loaded kernels into this one.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(left_to_compile).result() == (set(), set())
