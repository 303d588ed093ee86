"""All that one run holds: its backends, their workers, and what has been found."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Self

from qdiff.backends import Backend, Pool, SpecError, Unavailable, parse_backend, sdk_names
from qdiff.backends.sdks import DEFAULT_SDKS
from qdiff.campaign.options import Options, UsageError
from qdiff.campaign.results import Change, CircuitReport, Report, Stats
from qdiff.oracles import Examiner, Settings, Subject
from qdiff.triage import Finding, Investigator, KnownIssuesError, load_known_issues
from qdiff.triage.known import parse_issues

Tell = Callable[[str], None]

# A bound on the routes of one SDK, for sharing out the run's risk of a false alarm.
_ROUTES_AT_MOST = 200


def release_pool(jobs: int | None, tell: Tell) -> Pool:
    def find_release(sdk: str, release: str) -> str:
        from qdiff.backends.releases import find_interpreter

        return find_interpreter(sdk, release, tell)

    return Pool(jobs, find_release=find_release)


def chosen_backends(options: Options) -> list[Backend]:
    for name in options.named_backends.keys() & set(sdk_names()):
        raise UsageError(f"a named backend cannot be called {name}, as an SDK is")
    backends = []
    for spec in options.backends or DEFAULT_SDKS:
        name, plus, steps = spec.partition("+")
        try:
            backends.append(parse_backend(options.named_backends.get(name, name) + plus + steps))
        except SpecError as error:
            raise UsageError(str(error)) from None
    return list(dict.fromkeys(backends))


class Harness:
    def __init__(
        self,
        options: Options,
        circuits: int = 1,
        deep_by_default: bool = False,
        tell: Tell = lambda _: None,
        pool: Pool | None = None,
    ) -> None:
        """`tell` hears warnings and news of slow work. A pool that is lent is not closed."""
        self.options = options
        self.tell = tell
        self.requested = chosen_backends(options)
        # Naming one route is asking for that route.
        names_sdks = all(backend == backend.installation for backend in self.requested)
        deep = deep_by_default and names_sdks if options.deep is None else options.deep
        routes = len(self.requested) * (_ROUTES_AT_MOST if deep else 1)
        self.settings = Settings(
            mode=options.mode,
            deep=deep,
            shots=options.shots or Settings.shots,
            detect=options.detect,
            test=options.test,
            seed=options.seed or 0,
            timeout=options.timeout,
            max_qubits=options.max_qubits,
            reference=options.reference,
            comparisons=circuits * routes * (1 + options.variants),
        )
        try:
            own = parse_issues(*options.known_tables) if options.known_tables else []
            known = own + load_known_issues(options.known_files)
        except KnownIssuesError as error:
            raise UsageError(str(error)) from None
        self.known_issues = known if options.known else []
        self.pool = pool or release_pool(options.jobs, tell)
        self.examiner = Examiner(self.pool, self.settings)
        # More threads than jobs, since some only wait for their SDK's worker.
        self.threads = ThreadPoolExecutor(2 * self.pool.jobs + 2 * len(self.requested))
        self.unavailable: dict[Backend, str] = {}
        self.investigators: dict[Backend, Investigator] = {
            backend.installation: Investigator(self.examiner, self.known_issues)
            for backend in self.requested
        }
        self._owns_pool = pool is None
        self._began = time.monotonic(), self.pool.executions

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._owns_pool:
            self.pool.close()
        self.threads.shutdown(wait=False, cancel_futures=True)

    def start(self) -> None:
        self.pool.start(self.requested)

    @cached_property
    def backends(self) -> list[Backend]:
        """Those that can run, in their canonical spelling. Waits for the SDKs to load."""
        self.start()
        usable = []
        for backend in self.requested:
            try:
                usable.append(self.pool.catalogue(backend).resolve(backend))
            except SpecError as error:
                raise UsageError(str(error)) from None
            except Unavailable as error:
                if backend.release:  # it was asked for by name, so going on without it is no use
                    raise UsageError(str(error)) from None
                if backend.installation not in self.unavailable:
                    self.tell(str(error))
                self.unavailable[backend.installation] = str(error)
        return list(dict.fromkeys(usable))

    @property
    def installations(self) -> list[Backend]:
        return list(dict.fromkeys(backend.installation for backend in self.backends))

    def routes(self, subject: Subject, installation: Backend) -> list[Backend]:
        named = [backend for backend in self.backends if backend.installation == installation]
        every = self.examiner.deep(subject, installation) if self.settings.deep else []
        return list(dict.fromkeys(named + every))

    @property
    def findings(self) -> list[Finding]:
        found = [f for each in self.investigators.values() for f in list(each.findings.values())]
        return sorted(found, key=lambda f: (not f.confirmed, f.known is not None, f.sdk, f.id))

    def report(
        self,
        command: str,
        exit_status: int,
        count: int,
        circuits: Sequence[CircuitReport] = (),
        changes: Sequence[Change] = (),
    ) -> Report:
        began, executions = self._began
        seconds = round(time.monotonic() - began, 3)
        loaded = self.installations if "backends" in vars(self) else []
        return Report(
            command,
            self.settings.seed,
            exit_status,
            circuits,
            [finding for finding in self.findings if finding.count],
            Stats(count, self.pool.executions - executions, seconds),
            {str(each): self.pool.catalogue(each).packages for each in loaded},
            {str(each): why for each, why in self.unavailable.items()},
            changes,
        )
