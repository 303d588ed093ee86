"""Where a long job's parts run: on this process's threads, or on a Dask cluster."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Protocol, TypeVar

from qdiff.engine.engine import Engine
from qdiff.engine.selection import Selection

T = TypeVar("T")


class Executor(Protocol):
    slots: int  # how many parts it takes to keep it busy

    def submit(self, work: Callable[[Engine], T]) -> Future[T]:
        """`work` gets the engine of the process that runs it. It may be run more than once."""


class LocalExecutor:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # One more than the workers, so that the host's share of one part overlaps another's wait.
        self.slots = engine.pool.jobs + 1

    def submit(self, work: Callable[[Engine], T]) -> Future[T]:
        return self._engine.threads.submit(work, self._engine)


@contextlib.contextmanager
def executor_for(engine: Engine, selection: Selection, scheduler: str | None) -> Iterator[Executor]:
    if scheduler is None:
        yield LocalExecutor(engine)
        return
    from qdiff.engine.cluster import connected

    with connected(selection, scheduler) as cluster:
        yield cluster
