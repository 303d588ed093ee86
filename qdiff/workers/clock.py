"""A time-out counts only the time that a worker had, so a busy or paused machine is no hang."""

from __future__ import annotations

import math
import sys
import time
from typing import Any

TICK_SECONDS = 0.1
# In time-outs. A worker that gets next to no time at all must still be given up on.
_LONGEST_WAIT = 20
_LEAST_WAIT = 30.0  # seconds


class Starved(TimeoutError):
    """The machine did not let the worker run."""


class PastMemoryCap(Exception):
    """A worker is past its memory cap.

    Linux holds a worker to its cap, but macOS takes that limit and lets `mmap` pass it.
    """


class WorkerClock:
    """This clock times one request.

    Call `tick` after each wait of `TICK_SECONDS` in which nothing came.
    """

    def __init__(self, pid: int, timeout: float, memory_cap: float = math.inf) -> None:
        self._pid, self._left, self._memory_cap = pid, timeout, memory_cap
        self._patience = max(_LEAST_WAIT, _LONGEST_WAIT * timeout)
        self._process: Any = None
        self._cpu = 0.0
        self._last = time.monotonic()

    def tick(self) -> None:
        """Raises TimeoutError or PastMemoryCap."""
        import psutil  # which few requests last long enough to need

        now = time.monotonic()
        waited = min(now - self._last, 2 * TICK_SECONDS)  # any more, and the host was paused
        self._last, self._patience = now, self._patience - waited
        try:
            is_first, self._process = not self._process, self._process or psutil.Process(self._pid)
            cpu, status = sum(self._process.cpu_times()[:2]), self._process.status()
            if self._process.memory_info().rss > self._memory_cap:
                raise PastMemoryCap
        except psutil.Error:  # it has ended, as the next read will tell
            return
        # Waiting for a core, for the disk or for SIGCONT is not its doing. Sleeping is.
        is_its_doing = status == psutil.STATUS_SLEEPING
        if sys.platform == "darwin":  # which reports a sleeping process as running
            is_its_doing = status != psutil.STATUS_STOPPED
        self._left -= waited if is_its_doing else 0 if is_first else cpu - self._cpu
        self._cpu = cpu
        if self._left <= 0:
            raise TimeoutError
        if self._patience <= 0:
            raise Starved
