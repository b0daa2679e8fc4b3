"""Which calls compute now. Each needs its memory from one budget, and a heavy one also needs a slot."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from copy import copy
from operator import attrgetter
from typing import Protocol

from wordkin.core.errors import LimitExceeded, Unavailable
from wordkin.core.work import CHECK_SECONDS, Claim

MIB = 1 << 20
OPEN_CALLS = 1024  # beside those that the slots and the queue hold
LIGHT_BYTES = MIB  # a request past this waits its turn, whatever its RPC
FREE_BYTES = 4 * MIB  # a call that needs no more never waits for memory; and the step in which others get it
SMALL_SHARE = 1 / 16  # of the room: a call that needs no more may pass an older one that waits for memory
# How long the next message waits for one that is being read: a little, but more while large ones are coming.
SPACING_SECONDS, ARRIVING_SECONDS = 0.1, 0.5
TINY_STEPS, BUSY_SECONDS, PAUSE_SECONDS = 32, 0.003, 0.0001  # a pause comes after both of the others
_REQUEST = "the request"


class Cache(Protocol):
    memory: int

    def shed(self, size: int) -> None:
        """Forget at least so many bytes, as far as they can be read again."""


class Seat(Claim):
    """One open call: what it holds, what it waits for, and whether the server waits for its client."""

    def __init__(self, admission: "Admission", light: bool, hang_up: Callable[[], object]) -> None:
        self._admission, self.light, self.hang_up = admission, light, hang_up
        self.opened = time.monotonic()
        self.heavy = False  # whether it has been let into the line
        self.held = self.wanted = 0  # bytes
        self._steps, self._next_pause = 0, 0.0
        self.hindered = 0.0  # seconds for which its silent client has kept memory from others
        self.needs: dict[str, int] = {}
        # Since when its client has owed a message, or has left one unread.
        self.receiving_since = self.sending_since = math.inf

    @property
    def silent_since(self) -> float:
        return min(self.receiving_since, self.sending_since)

    def reserve(self, purpose: str, size: int) -> None:
        if size > self.needs.get(purpose, 0):
            self.needs[purpose] = size
            if sum(self.needs.values()) > max(self.held, FREE_BYTES):
                self._admission.take_turn(self)

    def give_way(self) -> None:
        """Tiny steps drop and retake the GIL too fast for a waiting thread to get it, or to ask for it."""
        self._steps += 1
        if self._steps >= TINY_STEPS and (now := time.monotonic()) > self._next_pause:
            self._steps, self._next_pause = 0, now + BUSY_SECONDS
            if self.heavy:
                time.sleep(PAUSE_SECONDS)

    def expect(self) -> None:
        """A message is about to be read."""
        if self.light or 0 < self.needs.get(_REQUEST, 0) <= LIGHT_BYTES:  # a stream of small parts goes on
            self.receiving_since = time.monotonic()
        else:
            self._admission.await_arrival(self)

    def received(self, size: int) -> None:
        """A message has come. A heavy call waits with it for a slot."""
        self.receiving_since = math.inf
        if size > FREE_BYTES:
            self._admission.large_arrival = time.monotonic()
        self.needs[_REQUEST] = max(size, self.needs.get(_REQUEST, 0))
        if not self.light or size > LIGHT_BYTES:
            self._admission.let_in(self)
            self._admission.take_turn(self)

    def queue(self) -> None:
        self._admission.let_in(self)
        self.resume()

    def resume(self) -> None:
        if self.heavy and self not in self._admission.working:
            self._admission.take_turn(self)

    def step_aside(self) -> None:
        self._admission.release(self, self.held)

    def finish(self, size: int) -> None:
        self.needs = {_REQUEST: self.needs.get(_REQUEST, 0), "the reply": size}
        self._admission.release(self, sum(self.needs.values()))


class Admission:
    """Calls take turns by age. One that waits, whether for memory or for its client, holds no slot."""

    def __init__(
        self, slots: int, queue: int, budget: int, message_bytes: int, caches: Sequence[Cache]
    ) -> None:
        self._slots, self.capacity, self._caches = slots, slots + queue, caches
        self.budget, self.message_bytes = budget, message_bytes
        self.at_rest = 0  # the memory of the process with no call and empty caches
        self.seats: set[Seat] = set()
        self.working: set[Seat] = set()  # those with a slot
        self._waiting: set[Seat] = set()
        self._unread: list[Seat] = []
        self.reserved = 0
        self.large_arrival = -math.inf  # when the last large message came
        self._changed = threading.Condition()

    @property
    def room(self) -> int:
        """The memory that all calls share."""
        return self.budget - self.at_rest - sum(cache.memory for cache in self._caches)

    def heavy_calls(self) -> int:
        with self._changed:
            return len(self.working) + sum(seat.heavy for seat in self._waiting)

    def is_short_of_memory(self) -> bool:
        with self._changed:
            return any(seat.wanted - seat.held > max(self.room - self.reserved, 0) for seat in self._waiting)

    def open(self, seat: Seat) -> None:
        """Refuse what there is no place for, before its request is read."""
        if len(self.seats) >= self.capacity + OPEN_CALLS:
            raise Unavailable(f"the server is busy with its limit of {len(self.seats):,} calls; try again")
        if not seat.light:
            self._check_line()
        self.seats.add(seat)

    def close(self, seat: Seat) -> None:
        self.seats.discard(seat)
        self.release(seat, 0)

    def await_arrival(self, seat: Seat) -> None:
        """Read one message at a time, unless it stalls.

        Nothing tells its size beforehand, and gRPC copies it on the one thread that serves all calls.
        The newest call goes first, so that a crowd of silent ones does not hold it up.
        """
        with self._changed:
            self._unread.append(seat)
            while not seat.revoked:
                now = time.monotonic()
                patience = (
                    ARRIVING_SECONDS if now < self.large_arrival + ARRIVING_SECONDS else SPACING_SECONDS
                )
                if self._unread[-1] is seat and not any(
                    now - patience < one.receiving_since < math.inf
                    for one in self.seats.copy()
                    if not one.light
                ):
                    break
                self._changed.wait(SPACING_SECONDS)
            self._unread.remove(seat)
            seat.receiving_since = time.monotonic()

    def let_in(self, seat: Seat) -> None:
        """Put a call in line. Its request has arrived, and so cannot wait for memory."""
        with self._changed:
            if seat.heavy:
                return
            self._check_line()
            if (size := self._amount(seat)) > max(self.room - self.reserved, 0):
                raise _no_memory()
            self._hold(seat, size)
            seat.heavy, seat.wanted = True, size
            self._waiting.add(seat)

    def take_turn(self, seat: Seat) -> None:
        """Wait until the call has all the memory that it needs, and a slot if it is heavy."""
        with self._changed:
            try:
                seat.wanted = self._amount(seat)
                self.working.discard(seat)
                self._waiting.add(seat)
                self._advance()
                while seat in self._waiting and not seat.revoked:
                    self._changed.wait(CHECK_SECONDS)
            finally:
                self._waiting.discard(seat)
        if seat.revoked:
            raise copy(seat.revoked)

    def release(self, seat: Seat, kept: int) -> None:
        """Take back a call's slot, and its memory but for `kept` bytes."""
        if seat.heavy or seat.held:
            with self._changed:
                self.working.discard(seat)
                self._hold(seat, min(kept, seat.held))
                self._advance()

    def reconsider(self) -> None:
        """The room can grow with no call ending, as when a vocabulary is deleted."""
        if self._waiting:
            with self._changed:
                self._advance()

    def _check_line(self) -> None:
        if self.heavy_calls() >= self.capacity:
            raise Unavailable(f"the server is busy with its limit of {self.capacity} heavy calls; try again")

    def _amount(self, seat: Seat) -> int:
        need = sum(seat.needs.values())
        if need <= FREE_BYTES:
            return seat.held
        if self.room < need <= self.budget - self.at_rest:
            for cache in self._caches:
                cache.shed(need - self.room)
        if need > self.room:
            raise self.too_large(seat, need)
        return max(seat.held, min(need + FREE_BYTES, self.room))

    def too_large(self, seat: Seat, need: int) -> LimitExceeded:
        purpose = max(seat.needs, key=seat.needs.__getitem__, default=_REQUEST)
        return LimitExceeded(
            "request",
            f"needs at least {need // MIB:,} MiB of memory, above all for {purpose}, which is over the limit "
            f"of {max(self.room, 0) // MIB:,} MiB; ask for less, or raise the server's --memory-mib",
        )

    def _hold(self, seat: Seat, size: int) -> None:
        self.reserved += size - seat.held
        seat.held = size

    def _advance(self) -> None:
        """Let go every waiting call that can."""
        line = sorted((seat for seat in self._waiting if not seat.revoked), key=attrgetter("opened"))
        older_is_short = False
        for seat in line:
            more = seat.wanted - seat.held
            gives_way = older_is_short and self.working and seat.wanted > SMALL_SHARE * self.room
            if more and (more > self.room - self.reserved or gives_way):
                older_is_short = True
            elif not seat.heavy or len(self.working) < self._slots:
                self._hold(seat, seat.wanted)
                self._waiting.remove(seat)
                if seat.heavy:
                    self.working.add(seat)
        self._break_deadlock([seat for seat in line if seat in self._waiting])
        self._changed.notify_all()

    def _break_deadlock(self, line: list[Seat]) -> None:
        """If the waiting calls wait for each other's memory, the youngest gives its own up."""
        attainable = max(self.room - sum(seat.held for seat in line), 0)
        if line and all(seat.wanted - seat.held > attainable for seat in line):
            holders = [seat for seat in line if seat.held] or line
            holders[-1].revoke(_no_memory())


def _no_memory() -> Unavailable:
    return Unavailable("the server's memory is taken by other calls; try again")
