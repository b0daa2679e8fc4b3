"""How a call uses the processors: one shared thread pool, cancellation and progress."""

import math
import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TypeVar

from wordkin.core.errors import Cancelled

Job = TypeVar("Job")
Result = TypeVar("Result")

JOBS_PER_THREAD, CLUSTER_JOBS = 2, 256  # that one call has under way
CHECK_SECONDS = 0.05  # how often a waiting call looks whether it was cancelled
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


@dataclass(frozen=True)
class Work:
    """The running of one call. A copy with another `on_progress` is cancelled along with it."""

    threads: int = field(default_factory=processor_count)
    cluster: Executor | None = None
    on_progress: Callable[[str, float], None] = lambda stage, share: None
    deadline: float = math.inf  # on the monotonic clock
    _cancellations: list[None] = field(default_factory=list)  # far cheaper to make than an Event

    def cancel(self) -> None:
        self._cancellations.append(None)

    def check(self) -> None:
        if self._cancellations or time.monotonic() > self.deadline:
            raise Cancelled("the call passed its deadline, or was cancelled")

    def map(
        self, function: Callable[[Job], Result], jobs: Sequence[Job], stage: str = "", remote: bool = False
    ) -> Iterator[Result]:
        """Run short jobs on all threads, or on the cluster if they are `remote`; results come in order.

        A job is given no `Work`, so that it cannot wait for the pool that it runs on.
        """
        self.check()
        if len(jobs) == 1:
            yield function(jobs[0])
            return
        cluster = self.cluster if remote else None
        executor = cluster or _pool(self.threads, os.getpid())
        # Few jobs wait at a time, so that calls share the pool and results do not pile up.
        ahead = CLUSTER_JOBS if cluster else JOBS_PER_THREAD * self.threads
        running: deque[Future[Result]] = deque(executor.submit(function, job) for job in jobs[:ahead])
        try:
            for done in range(len(jobs)):
                result = self._wait_for(running[0])
                running.popleft()
                if done + ahead < len(jobs):
                    running.append(executor.submit(function, jobs[done + ahead]))
                if stage:
                    self.on_progress(stage, (done + 1) / len(jobs))
                yield result
        finally:
            for future in running:
                future.cancel()

    def _wait_for(self, future: Future[Result]) -> Result:
        while True:
            self.check()
            try:
                future.exception(timeout=CHECK_SECONDS)
            except TimeoutError:
                continue
            return future.result()


def slices(count: int, size: int) -> list[slice]:
    """Cut `count` items into equal runs of at most `size`; no items give one empty run."""
    parts = max(1, math.ceil(count / size))
    return [slice(count * part // parts, count * (part + 1) // parts) for part in range(parts)]
