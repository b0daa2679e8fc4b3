"""How a call uses the machine: one shared thread pool, memory, cancellation and progress."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np

from wordkin.core import clock
from wordkin.core.arrays import Ints
from wordkin.core.errors import Cancelled, EngineError, Unavailable

Job = TypeVar("Job")
Result = TypeVar("Result")
Item = TypeVar("Item")

JOBS_PER_THREAD, CLUSTER_JOBS = 2, 256  # that one call has under way
CHECK_SECONDS = 0.05  # how often a waiting call looks whether it was cancelled
STRIDE = 4096  # items between two checks, where each takes microseconds
# Where Linux keeps a container's processor quota and its period, in cgroup v2 and v1.
QUOTA_FILES = (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"])


def processor_count(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """The processors that this process may use, a container's limit included."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    for names in QUOTA_FILES:
        if (cgroup / names[0]).exists():
            quota, period = " ".join((cgroup / name).read_text() for name in names).split()
            if quota.isdigit():
                return min(count, math.ceil(int(quota) / int(period)))
    return count


@cache
def _pool(threads: int, process: int) -> Executor:
    # Keyed by process, because a pool inherited through a fork has no threads and hangs.
    return ThreadPoolExecutor(threads, thread_name_prefix="wordkin")


class Jobs(Generic[Job]):
    """Jobs that are made as their turn comes, where all at once would take long or fill the memory."""

    def __init__(self, count: int, make: Callable[[int], Job]) -> None:
        self._count, self._make = count, make

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, at: int) -> Job:
        return self._make(at)

    def __iter__(self) -> Iterator[Job]:
        return map(self._make, range(self._count))


class Claim:
    """What a call holds of the machine. A server rations that; in the caller's own process, nothing does."""

    revoked: EngineError | None = None  # why the call has to stop

    def revoke(self, reason: EngineError) -> None:
        self.revoked = self.revoked or reason

    def reserve(self, purpose: str, size: int) -> None:
        """See `Work.reserve`."""

    def give_way(self) -> None:
        """The call is between two steps, where others may run."""

    def queue(self) -> None:
        """A call that began as a light one has long work ahead, and waits for a slot."""

    def step_aside(self) -> None:
        """Give up the slot, to wait for something else."""

    def resume(self) -> None:
        """Wait for the slot that the call gave up, if it did."""

    def finish(self, size: int) -> None:
        """The computing is over, and a result of `size` bytes waits for the caller to read it."""


_CANCELLED = Cancelled("the call passed its deadline, or was cancelled")


@dataclass(frozen=True)
class Work:
    """The running of one call. A copy with another `on_progress` is cancelled along with it."""

    threads: int = field(default_factory=processor_count)
    cluster: Executor | None = None
    on_progress: Callable[[str, float], None] = lambda stage, share: None
    deadline: float = math.inf  # on `clock`
    claim: Claim = field(default_factory=Claim)

    def cancel(self) -> None:
        self.claim.revoke(_CANCELLED)

    def check(self) -> None:
        """Raise if the call is to stop. No more than about a tenth of a second may pass between checks."""
        if self.deadline < math.inf and clock.now() > self.deadline:
            self.cancel()
        if self.claim.revoked:
            raise copy(self.claim.revoked)  # a traceback on the original would keep the call's arrays alive
        self.claim.give_way()

    def reserve(self, purpose: str, size: float) -> None:
        """Announce the bytes that a step is about to take. It waits for them, or is refused.

        A call holds the most that it has named for each purpose, so a step in a loop counts once.
        """
        self.check()
        self.claim.reserve(purpose, int(size))

    def each(self, items: Iterable[Item], stride: int = STRIDE) -> Iterable[Item]:
        """The items, with a check at every stride. A loop in C, as in `set`, lets other threads run there."""
        if isinstance(items, list | range) and len(items) <= stride:
            self.check()
            return items
        return chain.from_iterable(self._strides(iter(items), stride))

    def _strides(self, items: Iterator[Item], stride: int) -> Iterator[list[Item]]:
        while some := list(islice(items, stride)):
            self.check()
            yield some

    def map(
        self,
        function: Callable[[Job], Result],
        jobs: Sequence[Job] | Jobs[Job],
        stage: str = "",
        remote: bool = False,
    ) -> Iterator[Result]:
        """Run short jobs on all threads, or on the cluster if they are `remote`; results come in order.

        A job may `check`, but never `map` or `reserve`: it would wait for the pool that it runs on.
        """
        self.check()
        if len(jobs) == 1:
            yield function(jobs[0])
            return
        cluster = self.cluster if remote else None
        executor = cluster or _pool(self.threads, os.getpid())
        # Few jobs wait at a time, so that calls share the pool and results do not pile up.
        ahead = CLUSTER_JOBS if cluster else JOBS_PER_THREAD * self.threads
        running: deque[Future[Result]] = deque()
        try:
            for done in range(len(jobs)):
                with _reaching_cluster() if cluster else nullcontext():
                    for at in range(done + len(running), min(done + ahead + 1, len(jobs))):
                        running.append(executor.submit(function, jobs[at]))
                    result = self._wait_for(running[0])
                running.popleft()
                if stage:
                    self.on_progress(stage, (done + 1) / len(jobs))
                yield result
        finally:
            for future in running:
                future.cancel()
            if not cluster:  # those that have begun still use the memory of this call
                wait([future for future in running if not future.cancelled()])

    def spread(
        self, function: Callable[[Job, "Work"], Result], jobs: Sequence[Job], stage: str
    ) -> Iterator[Result]:
        """Run long jobs that use a `Work` of their own: side by side on the cluster, or else one by one."""
        if self.cluster and len(jobs) > 1:
            yield from self.map(partial(_on_worker, function), jobs, stage, remote=True)
            return
        quiet = self if len(jobs) == 1 else replace(self, on_progress=UNLIMITED.on_progress)
        for done, job in enumerate(jobs, 1):
            yield function(job, quiet)
            self.on_progress(stage, done / len(jobs))

    def _wait_for(self, future: Future[Result]) -> Result:
        while True:
            self.check()
            try:
                future.exception(timeout=CHECK_SECONDS)
            except TimeoutError:
                continue
            return future.result()


UNLIMITED = Work(threads=1)  # for steps outside any call, which nobody cancels


def _on_worker(function: Callable[[Job, Work], Result], job: Job) -> Result:
    return function(job, Work())


@contextmanager
def _reaching_cluster() -> Iterator[None]:
    try:
        yield
    except EngineError:
        raise
    except Exception as error:  # each executor has its own errors for a lost scheduler or worker
        raise Unavailable(f"the cluster could not run the work ({type(error).__name__})") from error


def slices(count: int, size: int) -> list[slice]:
    """Cut `count` items into equal runs of at most `size`; no items give one empty run."""
    parts = max(1, math.ceil(count / size))
    return [slice(count * part // parts, count * (part + 1) // parts) for part in range(parts)]


def slices_by_cost(costs: Ints, most: int) -> list[slice]:
    """Cut items into runs that cost `most` at most, but for their last item. No items give one empty run."""
    budgets = (costs.cumsum() - costs) // most
    cuts = [0, *(np.flatnonzero(budgets[1:] != budgets[:-1]) + 1).tolist(), len(costs)]
    return [slice(start, end) for start, end in pairwise(cuts)]
