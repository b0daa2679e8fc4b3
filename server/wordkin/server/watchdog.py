"""Ending the calls that hold what others need: those with a silent client, and those beyond the budget."""

import gc
import logging
import math
import threading
import time
from operator import attrgetter

from wordkin.core.errors import Unavailable
from wordkin.server import memory
from wordkin.server.admission import ARRIVING_SECONDS, MIB, Admission, Seat
from wordkin.server.monitoring import event

TICK_SECONDS = 0.025
SILENT_CALLS = 256  # past this many, those that have been silent longest end early
PRESSED_SECONDS = 5  # how long in all a silent call keeps memory that another one waits for
RECOVERY_SECONDS = 0.5  # for the memory of an ended call to come back
LULL_SECONDS = 5
MESSAGE_COPIES = 3  # that gRPC makes of a message as it arrives
UNUSED_BYTES = 64 * MIB  # that the process may keep for later calls


class Watchdog:
    def __init__(self, admission: Admission, idle_seconds: float) -> None:
        self._admission, self._idle_seconds = admission, idle_seconds
        self._stopped = threading.Event()
        self._handed_back = self._shed = self._busy = self._collected = -math.inf  # when each was last so

    def start(self) -> None:
        threading.Thread(target=self._watch, name="wordkin-watchdog", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _watch(self) -> None:
        while not self._stopped.wait(TICK_SECONDS):
            try:
                seats = sorted(self._admission.seats.copy(), key=attrgetter("silent_since"))
                self._end_silent(seats)
                self._admission.reconsider()
                if self._admission.at_rest:
                    self._keep_to_budget(seats)
            except Exception as error:  # one bad tick may not end the watch
                event("watchdog", logging.ERROR, message=f"A check failed with {type(error).__name__}")

    def _end_silent(self, seats: list[Seat]) -> None:
        now = time.monotonic()
        if self._admission.is_short_of_memory():
            for seat in seats:
                # This adds up, or a line now and then would keep the memory for ever.
                seat.hindered += TICK_SECONDS if seat.held and seat.silent_since < now else 0
        silent = [seat for seat in seats if now - seat.silent_since > ARRIVING_SECONDS]
        idle = [seat for seat in silent if now - seat.silent_since > self._idle_seconds]
        for seat in {
            *silent[:-SILENT_CALLS],
            *idle,
            *(one for one in seats if one.hindered > PRESSED_SECONDS),
        }:
            seat.hang_up()

    def _keep_to_budget(self, seats: list[Seat]) -> None:
        """Reservations are estimates, and a message has none until it has arrived. So measure, too."""
        admission, now = self._admission, time.monotonic()
        explained = admission.budget - admission.room + admission.reserved
        crowded = admission.budget - MESSAGE_COPIES * admission.message_bytes
        used = memory.resident()
        # Memory that was handed back is slow to get again, so that waits for a need or for a lull.
        if admission.heavy_calls():
            self._busy = now
        is_wanted = used > crowded or now > self._busy + LULL_SECONDS
        is_due = is_wanted and now > self._handed_back + RECOVERY_SECONDS
        if used > admission.budget or (is_due and used > explained + UNUSED_BYTES):
            self._collect_garbage(now)
            memory.hand_back()
            self._handed_back, used = now, memory.resident()
        if used > max(crowded, explained + UNUSED_BYTES) or used > admission.budget:
            # Half-arrived messages are what no reservation counts. The oldest may finish.
            for seat in [seat for seat in seats if now - seat.receiving_since > ARRIVING_SECONDS][1:]:
                seat.hang_up()
        if used > admission.budget and now > self._shed + RECOVERY_SECONDS:
            self._shed = now
            self._end_largest(used)

    def _collect_garbage(self, now: float) -> None:
        if now > self._collected + LULL_SECONDS:
            self._collected = now
            gc.collect()

    def _end_largest(self, used: int) -> None:
        admission = self._admission
        if not (working := admission.working.copy()):
            return
        largest = max(working, key=attrgetter("held", "opened"))
        if len(working) == 1 and admission.reserved == largest.held and not self._any_arriving():
            largest.revoke(admission.too_large(largest, used - admission.budget + admission.room))
        else:
            largest.revoke(Unavailable("the server has run short of memory; try again"))

    def _any_arriving(self) -> bool:
        return any(seat.receiving_since < math.inf for seat in self._admission.seats.copy())
