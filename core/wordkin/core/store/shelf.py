"""The vocabularies that an engine holds: a cache in front of the store, with what lookups make of them."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

from wordkin.core.errors import (
    LimitExceeded,
    ModelUnreadable,
    Unavailable,
    VocabularyExists,
    VocabularyNotFound,
    VocabularyUnreadable,
    quoted,
)
from wordkin.core.store.folder import Store, check_name
from wordkin.core.store.registry import FRESH_SECONDS
from wordkin.core.store.vocabulary_file import HEAD_BYTES, Head, SavedVocabulary, head_of, seal, unseal
from wordkin.core.work import CHECK_SECONDS, Work

Value = TypeVar("Value")

DEFAULT_BUDGET = 4 << 30
_ENTRIES = "entries"  # the key of the vocabulary itself


class _Item(NamedTuple):
    value: Any
    memory: int


class Shelved:
    """One vocabulary, by its content. Its entries, and all that is made from them, are loaded once."""

    def __init__(self, shelf: "Shelf", name: str, head: Head) -> None:
        self._shelf, self.name, self.head = shelf, name, head
        self.items: dict[Hashable, _Item] = {}
        self.used: dict[Hashable, float] = {}
        self._making = threading.Lock()

    @property
    def memory(self) -> int:
        return sum(item.memory for item in list(self.items.values()))

    @property
    def last_use(self) -> float:
        """Each lookup asks for the entries first."""
        return self.used.get(_ENTRIES, 0)

    def entries(self, work: Work) -> SavedVocabulary:
        return self.prepared(_ENTRIES, lambda: self._shelf.load(self, work), work)

    def prepared(self, key: Hashable, make: Callable[[], tuple[Value, int]], work: Work) -> Value:
        """What `make` gives, beside its bytes of memory. It may not ask for another such thing."""
        if (item := self.items.get(key)) is None:
            with self._turn(work):
                if (item := self.items.get(key)) is None:
                    work.claim.queue()
                    self._shelf.hold(self, key, item := _Item(*make()))
        self.used[key] = time.monotonic()
        value: Value = item.value
        return value

    @contextmanager
    def _turn(self, work: Work) -> Iterator[None]:
        while not self._making.acquire(timeout=CHECK_SECONDS):
            work.check()
            work.claim.step_aside()  # the call that is at it may need the slot
        try:
            yield
        finally:
            self._making.release()
        work.claim.resume()


class Shelf:
    """Forgets the least used vocabularies past its budget."""

    def __init__(self, store: Store, budget: int = DEFAULT_BUDGET) -> None:
        self._store, self.budget, self.memory = store, budget, 0
        self._held: dict[str, Shelved] = {}
        self._expiries: dict[str, float] = {}
        self._lock = threading.Lock()

    def check_writable(self, name: str) -> None:
        check_name(name, "name")
        self._store.check_writable()

    def add(
        self, name: str, vocabulary: SavedVocabulary, prepare: Callable[[Shelved], object], work: Work
    ) -> Shelved:
        """It is in the store when this returns; saving it again changes nothing.

        It is prepared first, so that nothing is saved that could not be looked up in.
        """
        shelved = Shelved(self, name, head_of(content := seal(vocabulary, work)))
        shelved.prepared(_ENTRIES, lambda: (vocabulary, vocabulary.memory(len(content))), work)
        prepare(shelved)
        work.check()  # a caller who has gone saves nothing
        while not self._store.create(name, content):
            with suppress(VocabularyNotFound):  # deleted in between, so try again
                if self.head(name).digest != shelved.head.digest:
                    raise VocabularyExists(
                        f"another vocabulary is saved as {quoted(name)}; delete it or choose another name"
                    )
                if self._read(name) != content:
                    raise VocabularyUnreadable(f"vocabulary {quoted(name)} is damaged; delete it first")
                break
        self._put(name, shelved)
        return shelved

    def get(self, name: str) -> Shelved:
        held = self._held.get(name)
        if held and time.monotonic() < self._expiries.get(name, 0):
            return held
        check_name(name or " ", "vocabulary")
        head = self.head(name)
        with self._lock:
            if (held := self._held.get(name)) is None or held.head != head:
                held = self._held[name] = Shelved(self, name, head)
        self._put(name, held)
        return held

    def names(self) -> list[str]:
        return self._store.names()

    def head(self, name: str) -> Head:
        with _naming(name):
            return head_of(self._read(name, HEAD_BYTES))

    def delete(self, name: str) -> None:
        check_name(name, "name")
        found = self._store.delete(name)
        self._put(name, None)
        if not found:
            raise _missing(name)

    def load(self, shelved: Shelved, work: Work) -> tuple[SavedVocabulary, int]:
        work.reserve("the vocabulary", self._store.size(shelved.name))
        with _naming(shelved.name):
            if head_of(content := self._read(shelved.name)) != shelved.head:
                self._put(shelved.name, None)
                raise Unavailable(f"vocabulary {quoted(shelved.name)} has just been replaced; try again")
            vocabulary = unseal(content, work)
        return vocabulary, vocabulary.memory(len(content))

    def hold(self, shelved: Shelved, key: Hashable, item: _Item) -> None:
        """Give a vocabulary one more item. If that is too much, those that it has not used lately go."""
        with self._lock:
            lately = shelved.last_use
            for unused in [old for old in shelved.items if shelved.used.get(old, lately) < lately]:
                if shelved.memory + item.memory > self.budget:
                    del shelved.items[unused], shelved.used[unused]
            if (size := shelved.memory + item.memory) > self.budget:
                raise LimitExceeded(
                    "vocabulary",
                    f"needs at least {size >> 20:,} MiB of memory, which is over the limit of "
                    f"{self.budget >> 20:,} MiB for vocabularies; raise the server's --memory-mib",
                )
            shelved.items[key] = item
            self._trim(shelved, self.budget)

    def _read(self, name: str, most: int | None = None) -> bytes:
        if (content := self._store.read(name, most)) is None:
            self._put(name, None)
            raise _missing(name)
        return content

    def _put(self, name: str, shelved: Shelved | None) -> None:
        with self._lock:
            if shelved:
                self._held[name], self._expiries[name] = shelved, time.monotonic() + FRESH_SECONDS
            else:
                self._held.pop(name, None)
                self._expiries.pop(name, None)
            self._trim(shelved, self.budget)

    def shed(self, size: int) -> None:
        with self._lock:
            self._trim(None, self.memory - size)

    def _trim(self, spared: Shelved | None, most: int) -> None:
        self.memory = sum(held.memory for held in self._held.values())
        for held in sorted(self._held.values(), key=lambda held: held.last_use):
            if self.memory > most and held is not spared:
                self.memory -= self._held.pop(held.name).memory
                self._expiries.pop(held.name, None)


def _missing(name: str) -> VocabularyNotFound:
    return VocabularyNotFound(f"there is no vocabulary named {quoted(name)}")


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except (VocabularyUnreadable, ModelUnreadable) as error:  # the store has one error for any file
        raise VocabularyUnreadable(f"vocabulary {quoted(name)}: {error}") from None
