"""Making models, and managing those that the engine holds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar, Unpack

from wordkin.client import replies
from wordkin.client.call import QUICK_TIMEOUT, Call, Step
from wordkin.client.calls.scoring import put_vocabularies, put_word_list
from wordkin.client.errors import invalid
from wordkin.client.options import Options, put, put_options, reference
from wordkin.client.results import Correspondence, CorrespondenceTable, Model, Word, present
from wordkin.client.words import as_list, texts
from wordkin.v1 import wordkin_pb2 as pb

Item = TypeVar("Item")


def _learn(rpc: str, request: Any, options: Options, **fields: object) -> Call[Model]:
    for name, value in present(**fields).items():
        put(request, name, value)
    put_options(request.options, options)
    return Call(rpc, [Step(request)], lambda parts: replies.model(parts[0].model, parts[0].info))


def induce_correspondences(
    sources: Iterable[Word],
    targets: Iterable[Word],
    meanings: Iterable[str] | None = None,
    *,
    labels: Iterable[bool | None] | None = None,
    save_as: str | None = None,
    examples: int = 0,
    predict: bool = False,
    languages: Iterable[str] | None = None,
    **options: Unpack[Options],
) -> Call[Model]:
    """Learn a model from pairs of translations. It keeps `examples` word pairs for each correspondence.

    With `predict` it also serves `predict_words`, for two `languages`: by default "source" and "target".
    """
    request = pb.InduceCorrespondencesRequest(languages=texts(languages, "languages"))
    put(request, "predict", predict)
    put_word_list(request.word_list, sources, targets, meanings, labels)
    return _learn("InduceCorrespondences", request, options, save_as=save_as, examples=examples)


def induce_from_vocabularies(
    sources: Iterable[Word],
    targets: Iterable[Word],
    source_glosses: Iterable[str] | None = None,
    target_glosses: Iterable[str] | None = None,
    *,
    save_as: str | None = None,
    examples: int = 0,
    **options: Unpack[Options],
) -> Call[Model]:
    """Learn a model from two vocabularies with no pairing."""
    request = pb.InduceCorrespondencesRequest()
    put_vocabularies(request.vocabularies, sources, targets, source_glosses, target_glosses)
    return _learn("InduceCorrespondences", request, options, save_as=save_as, examples=examples)


def train_model(
    sources: Iterable[Word],
    targets: Iterable[Word],
    labels: Iterable[bool | None],
    *,
    save_as: str | None = None,
    **options: Unpack[Options],
) -> Call[Model]:
    """Fit the parameters of `kondrak` on labelled translations, for use on other language pairs."""
    request = pb.TrainModelRequest()
    put_word_list(request.word_list, sources, targets, None, labels)
    return _learn("TrainModel", request, options, save_as=save_as)


def train_from_vocabularies(
    sources: Iterable[Word],
    targets: Iterable[Word],
    source_glosses: Iterable[str] | None = None,
    target_glosses: Iterable[str] | None = None,
    *,
    cognates: Iterable[tuple[int, int]],
    save_as: str | None = None,
    **options: Unpack[Options],
) -> Call[Model]:
    """Fit the parameters of `kondrak` on two vocabularies, given the indices of all their cognate pairs."""
    request = pb.TrainModelRequest()
    put_vocabularies(request.vocabularies.vocabularies, sources, targets, source_glosses, target_glosses)
    for name, indices in zip(("source_indices", "target_indices"), zip(*cognates, strict=True), strict=False):
        put(request.vocabularies, name, indices)
    return _learn("TrainModel", request, options, save_as=save_as)


def list_models() -> Call[list[Model]]:
    """The saved models, without their correspondences."""
    return listing("ListModels", pb.ListModelsRequest, lambda page: map(replies.model, page.models))


def listing(rpc: str, request: Callable[..., Any], read: Callable[[Any], Iterable[Item]]) -> Call[list[Item]]:
    """A call that asks for page after page."""

    def pages() -> Iterator[Step]:
        yield Step(request())
        while token := call.replies[-1].next_page_token:
            yield Step(request(page_token=token))

    call = Call(
        rpc, pages(), lambda parts: [one for part in parts for one in read(part)], timeout=QUICK_TIMEOUT
    )
    return call


def _about(request: Any, model: str | Model) -> Any:
    put(request, "name", model.name or model.digest if isinstance(model, Model) else model)
    return request


def get_model(model: str | Model) -> Call[Model]:
    """A model with its correspondences."""
    request = _about(pb.GetModelRequest(allow_large_reply=True), model)
    return Call(
        "GetModel", [Step(request)], lambda parts: replies.model(parts[0].model), timeout=QUICK_TIMEOUT
    )


def export_model(model: str | Model) -> Call[bytes]:
    """A model's file, which `import_model` takes."""
    request = _about(pb.GetModelRequest(with_file=True, allow_large_reply=True), reference(model))
    return Call("GetModel", [Step(request)], lambda parts: bytes(parts[0].file), timeout=QUICK_TIMEOUT)


def _rule(row: Sequence[Any], index: int) -> dict[str, Any]:
    if not isinstance(row, str):
        with suppress(TypeError, ValueError):
            rule = Correspondence(*row)
            return rule._asdict() | {"examples": [{"source": x, "target": y} for x, y in rule.examples]}
    raise invalid("content", "must be a Correspondence, or a (source, target) pair", [index])


def import_model(
    content: bytes | Iterable[Sequence[Any]], *, save_as: str | None = None, **options: Unpack[Options]
) -> Call[Model]:
    """Take in a model's file, or a table of `Correspondence`s or (source, target) pairs with its options."""
    request = pb.ImportModelRequest()
    put(request, "save_as", save_as)
    if isinstance(content, bytes):
        if given := present(**options):
            raise invalid(next(iter(given)), "applies to a table; a model's file brings its own options")
        request.file = content
    else:
        rows = [_rule(row, index) for index, row in enumerate(as_list(content, "content"))]
        put(request.table, "correspondences", rows)
        if isinstance(content, CorrespondenceTable) and content.method and not options.get("method"):
            put(request.table.options, "method", content.method)
        put_options(request.table.options, options)
    return Call(
        "ImportModel", [Step(request)], lambda parts: replies.model(parts[0].model), timeout=QUICK_TIMEOUT
    )


def delete_model(model: str | Model) -> Call[None]:
    """Remove a model."""
    # A second try could remove a model that someone saved under the name in between.
    return Call(
        "DeleteModel",
        [Step(_about(pb.DeleteModelRequest(), model), repeatable=False)],
        lambda _: None,
        timeout=QUICK_TIMEOUT,
    )
