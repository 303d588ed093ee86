"""This module finds how many cores and how much memory this process may really use."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

_CGROUPS = Path("/sys/fs/cgroup")
_MEMBERSHIP = Path("/proc/self/cgroup")
_GIB = 2**30


def _numbers(controller: str, *names: str) -> Iterator[list[int]]:
    """Yields the numbers in these files of our control group and those above, if they set a limit.

    The controller is "" for version 2 of cgroups, which has one tree for all.
    """
    rows = _MEMBERSHIP.read_text().splitlines() if _MEMBERSHIP.exists() else []
    for _, controllers, path in (row.split(":", 2) for row in rows):
        if controller in controllers.split(","):
            own = PurePosixPath(path.lstrip("/"))
            for group in (own, *own.parents):
                with contextlib.suppress(OSError, ValueError):  # as "max" raises
                    texts = ((_CGROUPS / controller / group / e).read_text() for e in names)
                    yield [int(word) for text in texts for word in text.split()]


def usable_cores() -> int:
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    quotas = [*_numbers("", "cpu.max"), *_numbers("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return min([cores, *(-(-quota // period) for quota, period in quotas if quota > 0)])


def usable_memory() -> int:
    caps = [*_numbers("", "memory.max"), *_numbers("memory", "memory.limit_in_bytes")]
    return min([os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"), *(e[0] for e in caps)])


def default_jobs(memory_a_job: int = _GIB) -> int:
    return max(1, min(usable_cores(), usable_memory() // memory_a_job))
