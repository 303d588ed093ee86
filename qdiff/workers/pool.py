"""The workers of a run. Any thread may ask; at most `jobs` requests run at once."""

from __future__ import annotations

import contextlib
import shlex
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from qdiff.workers import machine
from qdiff.workers.catalogue import Catalogue
from qdiff.workers.reply import Reply
from qdiff.workers.routes import Route
from qdiff.workers.wire import Payload
from qdiff.workers.worker import Job, Unavailable, Worker
from qdiff_adapters.protocol import Message

_GIB = 2**30
# SDKs keep caches that only grow, so a worker is replaced after this many requests.
_REQUESTS_A_WORKER = 50_000


class PoolClosed(Exception):
    """The run is over, and a thread is still asking."""


@dataclass
class _Team:
    """The workers of one installation."""

    interpreter: str | None
    idle: list[Worker] = field(default_factory=list)
    busy: set[Worker] = field(default_factory=set)
    catalogue: Catalogue | None = None
    failure: Unavailable | None = None
    requests: int = 0


def _identity(backend: Route, request: Message, payload: Payload) -> tuple[object, ...]:
    return backend.sdk, backend.release, repr(request), payload.key


class Pool:
    def __init__(
        self,
        jobs: int | None = None,
        interpreters: Mapping[str, str] | None = None,
        memory_cap: int | None = None,
        find_release: Callable[[str, str], str] | None = None,
    ) -> None:
        """`interpreters` and `find_release(sdk, release)` give the Python that has an SDK."""
        self.jobs = jobs or machine.default_jobs()
        self.executions = 0
        self._interpreters = dict(interpreters or {})
        self._find_release = find_release
        self._memory_cap = memory_cap or max(2 * _GIB, machine.usable_memory() // (self.jobs + 1))
        self._teams: dict[Route, _Team] = {}
        self._changed = threading.Condition()
        self._turns = threading.Semaphore(self.jobs)
        self._closed = False
        self._this_thread = threading.local()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for team in self._teams.values():
                while team.idle:
                    team.idle.pop().close()
                for worker in team.busy:
                    worker.kill()
            self._changed.notify_all()

    def start(self, backends: Iterable[Route]) -> None:
        """Have the SDKs load while the caller does something else."""
        for backend in backends:
            self._grow(backend, 1)

    def fill(self, backends: Sequence[Route]) -> None:
        """Start every worker that a long run will come to need."""
        self.start(backends)
        for backend in backends:
            self._grow(backend, self._team_size)

    def catalogue(self, backend: Route) -> Catalogue:
        """Raises Unavailable, saying what to install."""
        team = self._team(backend)
        if team.catalogue is None and team.failure is None:
            try:
                with self._lease(backend, team, "") as worker:
                    team.catalogue = Catalogue(backend.installation, worker.describe())
            except Unavailable as error:
                packages = shlex.join(backend.source.packages)
                python = shlex.quote(team.interpreter or sys.executable)
                team.failure = Unavailable(
                    f"{backend.installation} does not load ({error}). "
                    f"To install it: {python} -m pip install {packages}"
                )
        if team.catalogue is None:
            assert team.failure
            raise team.failure
        return team.catalogue

    @property
    def executions_of_this_thread(self) -> int:
        return getattr(self._this_thread, "executions", 0)

    def interpreter(self, backend: Route) -> str:
        return self._team(backend).interpreter or sys.executable

    def ask(self, backend: Route, request: Message, payload: Payload, timeout: float) -> Reply:
        ready: dict[object, Reply] | None = getattr(self._this_thread, "ready", None)
        if ready and (reply := ready.pop(_identity(backend, request, payload), None)):
            return self._counted(reply)
        with self._lease(backend, self._team(backend), payload.key) as worker, self._turns:
            try:
                reply = worker.ask(request, payload, timeout)
            except Unavailable as error:
                reply = Reply("fault", message=f"its worker did not start again: {error}")
        return self._counted(reply)

    def ask_ahead(self, backend: Route, jobs: Sequence[Job], timeout: float) -> None:
        """Has quick requests answered in one go, for when this thread comes to ask them."""
        replies: list[Reply] = []
        if jobs:
            lease = self._lease(backend, self._team(backend), "")
            with contextlib.suppress(Unavailable), lease as worker, self._turns:
                replies = worker.ask_all(jobs, timeout)
        pairs = zip(jobs, replies, strict=False)
        self._this_thread.ready = {_identity(backend, *job): reply for job, reply in pairs}

    def _counted(self, reply: Reply) -> Reply:
        if self._closed:
            raise PoolClosed
        self._this_thread.executions = self.executions_of_this_thread + 1
        with self._changed:
            self.executions += 1
        return reply

    def _team(self, backend: Route) -> _Team:
        installation = backend.installation
        if installation not in self._teams:
            team = _Team(self._interpreters.get(str(installation)))
            if backend.release and not team.interpreter:
                try:
                    if not self._find_release:
                        raise Unavailable(f"there is no environment for {installation}")
                    team.interpreter = self._find_release(backend.sdk, backend.release)
                except Unavailable as error:
                    team.failure = error
            self._teams.setdefault(installation, team)
        return self._teams[installation]

    @property
    def _team_size(self) -> int:
        return -(-self.jobs // len(self._teams))

    def _grow(self, backend: Route, size: int) -> None:
        team = self._team(backend)
        with self._changed:
            while len(team.idle) + len(team.busy) < size and not team.failure:
                try:
                    team.idle.append(self._spawn(backend, team))
                except Unavailable as error:
                    team.failure = error

    def _spawn(self, backend: Route, team: _Team) -> Worker:
        return Worker(backend.source, team.interpreter, self._memory_cap)

    @contextlib.contextmanager
    def _lease(self, backend: Route, team: _Team, key: str) -> Iterator[Worker]:
        with self._changed:
            team_size = self._team_size
            self._changed.wait_for(lambda: self._closed or team.idle or len(team.busy) < team_size)
            if self._closed:
                raise PoolClosed
            # The one that last saw this circuit still has it built.
            team.idle.sort(key=lambda worker: worker.last_key == key)
            worker = team.idle.pop() if team.idle else self._spawn(backend, team)
            team.busy.add(worker)
        finished = False
        try:
            yield worker
            finished = True
        finally:
            with self._changed:
                team.requests += 1
                team.busy.remove(worker)
                is_worn = team.requests % _REQUESTS_A_WORKER == 0
                if finished and worker.is_alive and not (self._closed or is_worn):
                    team.idle.append(worker)
                else:
                    worker.close()
                self._changed.notify_all()
