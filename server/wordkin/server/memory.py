"""The memory that this process may have, what it has, and handing back what it no longer uses."""

import ctypes
import platform
from functools import cache
from pathlib import Path

import psutil

BUDGET_SHARE = 0.75  # the rest is for what the estimates miss
# Where Linux keeps a container's limit, in cgroup v2 and v1.
LIMIT_FILES = "memory.max", "memory/memory.limit_in_bytes"
# Other allocators hand memory back by themselves. That of glibc keeps it, in a pool for each thread.
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX, _POOLS = -8, 1


def usual_budget(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """A share of the container's limit, or of the machine's memory if that is less."""
    texts = [(cgroup / name).read_text().strip() for name in LIMIT_FILES if (cgroup / name).exists()]
    limits = [psutil.virtual_memory().total, *(int(text) for text in texts if text.isdigit())]
    return int(BUDGET_SHARE * min(limits))


_process = cache(psutil.Process)


def resident() -> int:
    return _process().memory_info().rss


def share_pools() -> None:
    """Let what one thread has freed serve the others. It must come before the threads."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, _POOLS)


def hand_back() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
