"""The pool holds a run's workers. Any thread may ask; at most `jobs` requests run at once."""

from __future__ import annotations

import contextlib
import os
import shlex
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from qdiff._errors import Unavailable
from qdiff.workers import machine
from qdiff.workers.catalogue import Catalogue
from qdiff.workers.routes import Installation
from qdiff.workers.scripts import ScriptEnd, ScriptRunner
from qdiff.workers.worker import Hear, Interrupted, Worker
from qdiff_adapters.protocol import Description, Reply, Request

LEAST_MEMORY_CAP = 2 * 2**30
# SDKs keep caches that only grow, so a worker is replaced after this many requests.
_REQUESTS_A_WORKER = 50_000
_REQUESTS_OF_A_LONG_RUN = 1_000


class PoolClosed(Exception):
    """The run is over, and a thread is still asking."""


@dataclass
class _Workers:
    """These are the workers of one installation."""

    interpreter: str | None
    idle: list[Worker] = field(default_factory=list)
    busy: set[Worker] = field(default_factory=set)
    catalogue: Catalogue | None = None
    failure: Unavailable | None = None
    requests: int = 0
    scripts: ScriptRunner | None = None


class Pool:
    """A pool starts workers as they are needed, and lends one to each request."""

    def __init__(
        self,
        jobs: int | None = None,
        interpreters: Mapping[str, str] | None = None,
        memory_cap: int | None = None,
        find_release: Callable[[Installation], str] | None = None,
    ) -> None:
        """`interpreters` and `find_release` give the Python that has an SDK."""
        self.jobs = jobs or machine.default_jobs()
        self._interpreters = dict(interpreters or {})
        self._find_release = find_release
        self.memory_cap = memory_cap or max(
            LEAST_MEMORY_CAP, machine.usable_memory() // (self.jobs + 1)
        )
        self._workers: dict[Installation, _Workers] = {}
        self._changed = threading.Condition()
        self._turns = threading.Semaphore(self.jobs)
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self.end_idle_workers()
            for workers in self._workers.values():
                for worker in workers.busy:
                    worker.kill()
                if workers.scripts:
                    workers.scripts.close()
            self._changed.notify_all()

    def start(self, installations: Iterable[Installation]) -> None:
        """Has the SDKs load while the caller does something else."""
        for installation in installations:
            self._grow(installation, 1)

    def fill(self, installations: Sequence[Installation]) -> None:
        """Starts every worker that a long run will come to need."""
        self.start(installations)
        for installation in installations:
            self._grow(installation, self._workers_each)

    def end_idle_workers(self) -> None:
        """Ends the idle workers, to free their memory while other processes do the work."""
        with self._changed:
            for workers in self._workers.values():
                while workers.idle:
                    workers.idle.pop().close()

    def catalogue(self, installation: Installation) -> Catalogue:
        """Raises Unavailable, saying what to install."""
        workers = self._workers_of(installation)
        if workers.catalogue is None and workers.failure is None:
            try:
                workers.catalogue = Catalogue(
                    installation, self._described(installation), self.catalogue
                )
            except Unavailable as error:
                packages = shlex.join(installation.manifest.packages)
                python = shlex.quote(workers.interpreter or sys.executable)
                workers.failure = Unavailable(
                    f"{installation} does not load ({error}). "
                    f"To install it: {python} -m pip install {packages}"
                )
        if workers.catalogue is None:
            assert workers.failure
            raise workers.failure
        return workers.catalogue

    def interpreter(self, installation: Installation) -> str:
        return self._workers_of(installation).interpreter or sys.executable

    def ask(
        self, installation: Installation, request: Request, timeout: float, hear: Hear | None = None
    ) -> Reply:
        with self._lease(installation, request.key) as worker, self._turns:
            try:
                return worker.ask(request, timeout, hear)
            except Unavailable as error:
                return Reply("interrupted", message=f"its worker did not start again: {error}")

    def ask_all(
        self, installation: Installation, requests: Sequence[Request], timeout: float
    ) -> Sequence[Reply]:
        """Returns the replies from one round trip, or none at all if that goes wrong."""
        with contextlib.suppress(Unavailable), self._lease(installation, "") as worker, self._turns:
            return worker.ask_all(requests, timeout)
        return []

    def run_script(
        self, installation: Installation, script: str, has_users_code: bool
    ) -> ScriptEnd:
        """Runs a script.

        One with a user's code may read files, so it runs in the current folder.
        """
        workers = self._workers_of(installation)
        with self._changed:
            if self._closed:
                raise PoolClosed
            workers.scripts = workers.scripts or ScriptRunner(
                installation.manifest, workers.interpreter
            )
        end = workers.scripts.run(script, os.getcwd() if has_users_code else None)
        if self._closed:
            raise PoolClosed
        return end

    def _described(self, installation: Installation) -> Description:
        with contextlib.suppress(Interrupted), self._lease(installation, "") as worker:
            return worker.describe()
        with self._lease(installation, "") as worker:
            return worker.describe()

    def _workers_of(self, installation: Installation) -> _Workers:
        if installation not in self._workers:
            try:
                workers = _Workers(self._interpreter_for(installation))
            except Unavailable as error:
                workers = _Workers(None, failure=error)
            self._workers.setdefault(installation, workers)
        return self._workers[installation]

    def _interpreter_for(self, installation: Installation) -> str | None:
        if installation.within:
            return self._workers_of(installation.within).interpreter
        if given := self._interpreters.get(str(installation)):
            return given
        if not (installation.release or installation.needs or installation.manifest.release_apart):
            return None
        if not self._find_release:
            raise Unavailable(f"there is no environment for {installation}")
        found = self._find_release(installation)
        return None if found == sys.executable and not installation.release else found

    @property
    def _workers_each(self) -> int:
        return -(-self.jobs // len(self._workers))

    def _grow(self, installation: Installation, size: int) -> None:
        workers = self._workers_of(installation)
        with self._changed:
            while len(workers.idle) + len(workers.busy) < size and not workers.failure:
                try:
                    workers.idle.append(self._spawn(installation, workers))
                except Unavailable as error:
                    workers.failure = error

    def _spawn(self, installation: Installation, workers: _Workers) -> Worker:
        return Worker(installation, workers.interpreter, self.memory_cap)

    @contextlib.contextmanager
    def _lease(self, installation: Installation, key: str) -> Iterator[Worker]:
        workers = self._workers_of(installation)
        with self._changed:
            # In a long run, the slowest SDK would otherwise leave the other cores idle.
            is_long = workers.requests > _REQUESTS_OF_A_LONG_RUN
            most = min(self.jobs, self._workers_each * (1 + is_long))
            self._changed.wait_for(lambda: self._closed or workers.idle or len(workers.busy) < most)
            if self._closed:
                raise PoolClosed
            # The one that last saw this circuit still has it built.
            workers.idle.sort(key=lambda worker: worker.last_key == key)
            worker = workers.idle.pop() if workers.idle else self._spawn(installation, workers)
            workers.busy.add(worker)
        finished = False
        try:
            yield worker
            finished = True
        finally:
            with self._changed:
                workers.requests += 1
                workers.busy.remove(worker)
                is_worn = workers.requests % _REQUESTS_A_WORKER == 0
                if finished and worker.is_alive and not (self._closed or is_worn):
                    workers.idle.append(worker)
                else:
                    worker.close()
                self._changed.notify_all()
        if self._closed:  # whatever the worker said came of its being killed
            raise PoolClosed
