"""This module chooses where a long job's parts run: on threads, in processes, or on Dask."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Protocol, TypeVar

from qdiff.engine.engine import Engine
from qdiff.executors.processes import ProcessExecutor
from qdiff.load.selection import Selection
from qdiff.output.progress import progress
from qdiff.workers import machine

T = TypeVar("T")

_MEMORY_AN_SDK = 2**29  # in each process: its worker, and what runs its scripts


class Executor(Protocol):
    """An executor runs the parts of a long job, and gives each an engine."""

    slots: int  # how many parts it takes to keep it busy
    task_seconds: float  # how much work a part should be, to be worth sending

    def submit(self, work: Callable[[Engine], T]) -> Future[T]:
        """Starts `work` on the engine of whichever process runs it. It may run more than once."""


class LocalExecutor:
    """This executor runs its parts on threads of this process."""

    task_seconds = 0.3

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # One more than the workers, so that the host's share of one part overlaps another's wait.
        self.slots = engine.pool.jobs + 1

    def submit(self, work: Callable[[Engine], T]) -> Future[T]:
        return self._engine.threads.submit(work, self._engine)


@contextlib.contextmanager
def executor_for(
    engine: Engine, selection: Selection, scheduler: str | None, is_long: bool = False
) -> Iterator[Executor]:
    """Yields an executor for the job.

    Each further process must load the SDKs, which only a job that `is_long` repays.
    """
    if scheduler is None:
        with progress("setting up the SDKs"):  # which may have to build environments
            installations = selection.installations
        fitting = machine.default_jobs(_MEMORY_AN_SDK * max(1, len(installations)))
        count = selection.jobs or fitting
        if not is_long or count == 1 or selection.devices:
            yield LocalExecutor(engine)
            return
        engine.pool.end_idle_workers()
        with contextlib.closing(ProcessExecutor(engine, count)) as processes:
            yield processes
        return
    from qdiff.executors.dask_cluster import connected

    with connected(selection, scheduler) as cluster:
        yield cluster
