"""The models that an engine holds: a cache by digest, in front of the store."""

import threading
import time
from collections import OrderedDict
from contextlib import suppress

from wordkin.core.errors import InvalidInput, ModelExists, ModelNotFound, ModelUnreadable, quoted
from wordkin.core.models.file import Sealed, unseal
from wordkin.core.models.store import Store, check_name

FRESH_SECONDS = 2.0  # how long a name is trusted before the store is asked again
DEFAULT_BUDGET = 256 << 20
_MEMORY_PER_BYTE = 8  # a parsed model against its file


class Registry:
    def __init__(self, store: Store, budget: int = DEFAULT_BUDGET) -> None:
        self._store, self._budget = store, budget
        self._models: OrderedDict[str, Sealed] = OrderedDict()
        self._names: dict[str, tuple[str, float]] = {}
        self._lock = threading.Lock()
        self.memory = 0

    def add(self, sealed: Sealed, name: str = "") -> None:
        """Hold a model. With a name it is in the store when this returns; saving it again changes nothing."""
        while name and not self._store.create(name, sealed.content):
            with suppress(ModelNotFound):  # deleted in between, so try again
                if self._load(name).digest != sealed.digest:
                    raise ModelExists(
                        f"another model is saved as {quoted(name)}; delete it or choose another name"
                    )
                break
        self._hold(sealed, name)

    def get(self, reference: str) -> Sealed:
        """A model by its name or its digest."""
        by_digest = reference.startswith("sha256:")
        with self._lock:
            digest, expiry = self._names.get(reference, (reference if by_digest else "", float("inf")))
            if digest in self._models and time.monotonic() < expiry:
                self._models.move_to_end(digest)
                return self._models[digest]
        if not by_digest:
            check_name(reference or " ", "model")
            return self._load(reference)
        if saved := self._saved(reference):
            return saved[1]
        raise ModelNotFound(f"no model has the digest {quoted(reference)}; only saved models outlast memory")

    def names(self) -> list[str]:
        return self._store.names()

    def delete(self, reference: str) -> None:
        """Remove a saved model by its name, or an unsaved one by its digest."""
        if unsaved := reference.startswith("sha256:"):
            if saved := self._saved(reference):
                raise InvalidInput(
                    "name", f"the model is saved as {quoted(saved[0])}; delete it by that name"
                )
            found = reference in self._models
        else:
            check_name(reference, "name")
            found = self._store.delete(reference)
        with self._lock:
            self._drop(reference if unsaved else self._names.pop(reference, ("", 0))[0])
        if not found:
            raise ModelNotFound(f"there is no model {quoted(reference)}")

    def _saved(self, digest: str) -> tuple[str, Sealed] | None:
        """The first saved model with this digest, and its name."""
        for name in self._store.names():
            with suppress(ModelNotFound, ModelUnreadable):
                if (sealed := self._load(name)).digest == digest:
                    return name, sealed
        return None

    def _load(self, name: str) -> Sealed:
        if (content := self._store.read(name)) is None:
            with self._lock:
                self._names.pop(name, None)
            raise ModelNotFound(f"there is no model named {quoted(name)}")
        held = self._models.get(self._names.get(name, ("", 0))[0])
        try:
            sealed = held if held and held.content == content else unseal(content)
        except ModelUnreadable as error:
            raise ModelUnreadable(f"model {quoted(name)}: {error}") from None
        self._hold(sealed, name)
        return sealed

    def _hold(self, sealed: Sealed, name: str) -> None:
        with self._lock:
            self._drop(sealed.digest)
            self._models[sealed.digest] = sealed
            self.memory += _MEMORY_PER_BYTE * len(sealed.content)
            if name:
                self._names[name] = sealed.digest, time.monotonic() + FRESH_SECONDS
            while self.memory > self._budget and len(self._models) > 1:
                self._drop(next(iter(self._models)))

    def _drop(self, digest: str) -> None:
        if sealed := self._models.pop(digest, None):
            self.memory -= _MEMORY_PER_BYTE * len(sealed.content)
