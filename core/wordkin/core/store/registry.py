"""The models that an engine holds: a cache in front of the store."""

import math
import threading
import time
from collections import OrderedDict
from contextlib import suppress
from typing import NamedTuple

from wordkin.core.errors import InvalidInput, ModelExists, ModelNotFound, ModelUnreadable, quoted
from wordkin.core.store.folder import Store, check_name
from wordkin.core.store.model_file import MEMORY_PER_BYTE, Sealed, unseal
from wordkin.core.work import UNLIMITED, Work

FRESH_SECONDS = 2.0  # how long a name is trusted before the store is asked again
DEFAULT_BUDGET = 256 << 20


class _Held(NamedTuple):
    sealed: Sealed
    expiry: float


class Registry:
    """Holds saved models by name and unsaved ones by digest, and forgets the least used past its budget."""

    def __init__(self, store: Store, budget: int = DEFAULT_BUDGET) -> None:
        self._store, self._budget = store, budget
        self._held: OrderedDict[str, _Held] = OrderedDict()
        self._lock = threading.Lock()
        self.memory = 0

    def check_writable(self) -> None:
        self._store.check_writable()

    def add(self, sealed: Sealed, name: str = "", work: Work = UNLIMITED) -> None:
        """Hold a model. With a name it is in the store when this returns; saving it again changes nothing."""
        while name and not self._store.create(name, sealed.content):
            with suppress(ModelNotFound):  # deleted in between, so try again
                if self._load(name, work).digest != sealed.digest:
                    raise ModelExists(
                        f"another model is saved as {quoted(name)}; delete it or choose another name"
                    )
                break
        self._hold(name or sealed.digest, sealed)

    def get(self, reference: str, work: Work = UNLIMITED) -> Sealed:
        """A model by its name or its digest."""
        with self._lock:
            if (held := self._held.get(reference)) and time.monotonic() < held.expiry:
                self._held.move_to_end(reference)
                return held.sealed
        if not _is_digest(reference):
            check_name(reference or " ", "model")
            return self._load(reference, work)
        if saved := self._saved(reference, work):
            return saved[1]
        raise ModelNotFound(f"no model has the digest {quoted(reference)}; only saved models outlast memory")

    def names(self) -> list[str]:
        return self._store.names()

    def delete(self, reference: str, work: Work = UNLIMITED) -> None:
        """Remove a saved model by its name, or an unsaved one by its digest."""
        if not _is_digest(reference):
            check_name(reference, "name")
        elif saved := self._saved(reference, work):
            raise InvalidInput("name", f"the model is saved as {quoted(saved[0])}; delete it by that name")
        found = reference in self._held if _is_digest(reference) else self._store.delete(reference)
        self._hold(reference, None)
        if not found:
            raise ModelNotFound(f"there is no model {quoted(reference)}")

    def shed(self, size: int) -> None:
        """Forget saved models, the least used first, until so many bytes are free."""
        with self._lock:
            most = self.memory - size
            for name in [name for name in self._held if not _is_digest(name)]:
                if self.memory > most:
                    self._drop(name)

    def _saved(self, digest: str, work: Work) -> tuple[str, Sealed] | None:
        """A saved model with this digest, and its name. The store is listed only if memory has none."""
        with self._lock:
            likely = [name for name, held in self._held.items() if held.sealed.digest == digest != name]
        return self._among(likely, digest, work) or self._among(self._store.names(), digest, work)

    def _among(self, names: list[str], digest: str, work: Work) -> tuple[str, Sealed] | None:
        for name in names:
            with suppress(ModelNotFound, ModelUnreadable):
                if (sealed := self.get(name, work)).digest == digest:
                    return name, sealed
        return None

    def _load(self, name: str, work: Work) -> Sealed:
        work.check()
        try:
            if (content := self._store.read(name)) is None:
                self._hold(name, None)
                raise ModelNotFound(f"there is no model named {quoted(name)}")
            held = self._held.get(name)
            sealed = held.sealed if held and held.sealed.content == content else unseal(content, work)
        except ModelUnreadable as error:
            raise ModelUnreadable(f"model {quoted(name)}: {error}") from None
        self._hold(name, sealed)
        return sealed

    def _hold(self, reference: str, sealed: Sealed | None) -> None:
        with self._lock:
            self._drop(reference)
            if sealed:
                self._held[reference] = _Held(
                    sealed, math.inf if _is_digest(reference) else time.monotonic() + FRESH_SECONDS
                )
                self.memory += MEMORY_PER_BYTE * len(sealed.content)
            while self.memory > self._budget and len(self._held) > 1:
                # Saved models go first, as they can be read again.
                others = list(self._held)[:-1]
                self._drop(next((name for name in others if not _is_digest(name)), others[0]))

    def _drop(self, reference: str) -> None:
        if held := self._held.pop(reference, None):
            self.memory -= MEMORY_PER_BYTE * len(held.sealed.content)


def _is_digest(reference: str) -> bool:
    return reference.startswith("sha256:")
