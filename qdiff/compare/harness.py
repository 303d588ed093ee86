"""All that one run holds: its backends, their workers, and what has been found."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Self

from qdiff._errors import UsageError
from qdiff.config.noise import parse_noise
from qdiff.config.options import Options
from qdiff.oracles import Case, Examiner, Settings
from qdiff.oracles.devices import Device, Rates
from qdiff.results.finding import Finding
from qdiff.results.ledger import Ledger, in_order
from qdiff.results.model import Change, CircuitReport, Report, Stats
from qdiff.triage import Investigator, KnownIssue, KnownIssuesError, load_known_issues
from qdiff.triage.known import parse_issues
from qdiff.workers import Pool, Route, SpecError, Unavailable, parse_route
from qdiff.workers.sdks import DEFAULT_SDKS, find_sdk

Tell = Callable[[str], None]

# A bound on the routes of one SDK, for sharing out the run's risk of a false alarm.
_ROUTES_AT_MOST = 200


def release_pool(jobs: int | None, tell: Tell) -> Pool:
    def find_release(sdk: str, release: str) -> str:
        from qdiff.envs import find_interpreter

        return find_interpreter(sdk, release, tell)

    return Pool(jobs, find_release=find_release)


def chosen_backends(options: Options) -> list[Route]:
    for name in filter(find_sdk, [*options.named_backends, *options.devices]):
        raise UsageError(f"a named backend cannot be called {name}, as an SDK is")
    backends = []
    for spec in options.backends or DEFAULT_SDKS:
        name, plus, steps = spec.partition("+")
        if spec in options.devices:
            continue
        try:
            backends.append(parse_route(options.named_backends.get(name, name) + plus + steps))
        except SpecError as error:
            raise UsageError(str(error)) from None
    return list(dict.fromkeys(backends))


def chosen_devices(options: Options) -> list[Device]:
    devices = []
    for name in dict.fromkeys(spec for spec in options.backends if spec in options.devices):
        table = options.devices[name]
        given = table.one_qubit_error, table.two_qubit_error, table.readout_error
        rates = Rates(*(each or 0.0 for each in given)) if given != (None,) * 3 else None
        devices.append(Device(name, table.sdk, table.factory, table.folder, table.local, rates))
    return devices


class Harness:
    def __init__(
        self,
        options: Options,
        circuits: int = 1,
        deep_by_default: bool = False,
        tell: Tell = lambda _: None,
        pool: Pool | None = None,
        takes_devices: bool = False,
    ) -> None:
        """`tell` hears warnings and news of slow work. A pool that is lent is not closed."""
        self.options = options
        self.tell = tell
        self.requested = chosen_backends(options)
        self.devices = chosen_devices(options)
        if self.devices and (options.noise or not takes_devices):
            name = self.devices[0].name
            raise UsageError(f"{name} is a device, which only `qdiff diff` runs, without --noise")
        if options.noise and options.variants:
            raise UsageError("under --noise, a rewritten circuit is no longer the same circuit")
        if options.dry_run:
            if not self.devices:
                raise UsageError("--dry-run shows the jobs for a device, and -b names none")
            self.requested = []
        self.device_ledger = Ledger()
        self.shots_spent = self.shots_saved = 0
        # Naming one route is asking for that route.
        names_sdks = all(backend == backend.installation for backend in self.requested)
        deep = deep_by_default and names_sdks if options.deep is None else options.deep
        routes = len(self.requested) * (_ROUTES_AT_MOST if deep else 1) + len(self.devices)
        settings = Settings(
            mode=options.mode,
            deep=deep,
            shots=options.shots or Settings.shots,
            detect=options.detect,
            test=options.test,
            seed=options.seed or 0,
            timeout=options.timeout or Settings.timeout,
            max_qubits=options.max_qubits,
            reference=options.reference,
            noise=parse_noise(options.noise),
            comparisons=circuits * routes * (1 + options.variants),
        )
        try:
            own = parse_issues(*options.known_tables) if options.known_tables else []
            known = own + load_known_issues(options.known_files)
        except KnownIssuesError as error:
            raise UsageError(str(error)) from None
        self.pool = pool or release_pool(options.jobs, tell)
        self.adopt(settings, known if options.known else [])
        # More threads than jobs, since some only wait for their SDK's worker.
        self.threads = ThreadPoolExecutor(2 * self.pool.jobs + 2 * len(self.requested))
        self.unavailable: dict[Route, str] = {}
        self._owns_pool = pool is None
        self._began = time.monotonic(), self.pool.executions

    def adopt(self, settings: Settings, known_issues: Sequence[KnownIssue]) -> None:
        """A harness that does part of another's work takes these over from it."""
        self.settings = settings
        self.known_issues = known_issues
        self.examiner = Examiner(self.pool, settings)
        self.investigators = {
            each: Investigator(self.examiner, known_issues, self.contrast_to(each))
            for each in (backend.installation for backend in self.requested)
        }

    def contrast_to(self, installation: Route) -> Route | None:
        others = (each.installation for each in self.requested if self.options.contrast)
        return next((other for other in others if other != installation), None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._owns_pool:
            self.pool.close()
        self.threads.shutdown(wait=False, cancel_futures=True)

    def start(self) -> None:
        self.pool.start(self.requested)

    @cached_property
    def backends(self) -> list[Route]:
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
    def installations(self) -> list[Route]:
        return list(dict.fromkeys(backend.installation for backend in self.backends))

    def routes(self, case: Case, installation: Route) -> list[Route]:
        named = [backend for backend in self.backends if backend.installation == installation]
        every = self.examiner.deep(case, installation) if self.settings.deep else []
        return list(dict.fromkeys(named + every))

    @property
    def findings(self) -> list[Finding]:
        ledgers = [self.device_ledger, *(each.ledger for each in self.investigators.values())]
        return in_order(finding for ledger in ledgers for finding in ledger.findings)

    @property
    def versions(self) -> dict[str, dict[str, str]]:
        return {str(each): self.pool.catalogue(each).packages for each in self.installations}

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
        return Report(
            command,
            self.settings.seed,
            exit_status,
            circuits,
            self.findings,
            Stats(
                count,
                self.pool.executions - executions,
                seconds,
                shots_spent=self.shots_spent,
                shots_saved=self.shots_saved,
            ),
            self.versions if "backends" in vars(self) else {},
            {str(each): why for each, why in self.unavailable.items()},
            changes,
            noise=self.options.noise,
        )
