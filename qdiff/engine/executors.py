"""Where a campaign's tasks run: in this process, or on a Dask cluster."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from qdiff.compare.harness import Harness
from qdiff.workers import Pool

P = ParamSpec("P")
T = TypeVar("T")


class Workplace(Protocol):
    @property
    def slots(self) -> int:
        """How many tasks it takes to keep it busy."""

    def submit(
        self, task: Callable[Concatenate[Pool, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Future[T]:
        """A task gets the pool of the process that runs it. It may be run more than once."""


class Here:
    def __init__(self, harness: Harness) -> None:
        self._harness = harness
        # One more than the workers, so that the host's share of one task overlaps another's wait.
        self.slots = harness.pool.jobs + 1

    def submit(
        self, task: Callable[Concatenate[Pool, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> Future[T]:
        return self._harness.threads.submit(task, self._harness.pool, *args, **kwargs)


@contextlib.contextmanager
def workplace(harness: Harness, scheduler: str | None) -> Iterator[Workplace]:
    if scheduler is None:
        yield Here(harness)
        return
    from qdiff.engine.cluster import connected

    with connected(harness, scheduler) as cluster:
        yield cluster
