"""This module turns the specs that a user gives into the routes that run."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from qdiff._errors import UsageError
from qdiff._text import printable
from qdiff.checks import Case, Request
from qdiff.config.options import Options
from qdiff.engine.engine import Engine
from qdiff.plan import Choices
from qdiff.results.ledger import NamedRoute
from qdiff.workers import Installation, Part, Route, SpecError, Unavailable, parse_route
from qdiff.workers.device import Device, ShotBudget
from qdiff.workers.sdks import default_sdks, find_sdk
from qdiff.workers.user_pass import users_code_in
from qdiff_adapters.circuit import Circuit
from qdiff_adapters.protocol import Compilation, Factory

# A bound on the routes of one SDK, for sharing out the run's risk of a false alarm.
_ROUTES_AT_MOST = 400


def named_routes(options: Options) -> list[Route]:
    """Returns the routes that the options name, without the devices."""
    for name in filter(find_sdk, [*options.file.named_backends, *options.file.devices]):
        raise UsageError(f"a named backend cannot be called {name}, as an SDK is")
    for name, table in options.file.devices.items():
        if table.sdk not in default_sdks():
            choice = f"sdk must be one of {', '.join(default_sdks())}"
            raise UsageError(f"{options.file.config}: backends.{name}: {choice}")
    routes = []
    for spec in options.backends or default_sdks():
        name, plus, steps = spec.partition("+")
        try:
            if spec not in options.file.devices:
                routes.append(
                    parse_route(options.file.named_backends.get(name, name) + plus + steps)
                )
        except SpecError as error:
            if name in options.file.named_backends:
                raise UsageError(f"{options.file.config}: backends.{name}: {error}") from None
            source = f" (the configuration is {options.file.config})" if options.file.config else ""
            raise UsageError(f"{error}{source}") from None
    return list(dict.fromkeys(routes))


def for_run(
    options: Options, circuits: int = 1, deep_by_default: bool = False, takes_devices: bool = False
) -> Options:
    """Checks what needs no SDK, settles `deep`, and shares out the risk of a false alarm."""
    routes, devices = (
        named_routes(options),
        [s for s in options.backends if s in options.file.devices],
    )
    if devices and (options.asked.noise or not takes_devices):
        raise UsageError(
            f"{devices[0]} is a device, which only diff, regress and test run, without --noise"
        )
    if options.asked.noise and options.asked.variants:
        raise UsageError("under --noise, a rewritten circuit is no longer the same circuit")
    if options.on_devices.dry_run and not devices:
        raise UsageError("--dry-run shows the jobs for a device, and -b names none")
    for learned in options.on_devices.calibrations:
        if all(
            (learned.sdk, learned.factory)
            != (options.file.devices[e].sdk, options.file.devices[e].factory)
            for e in devices
        ):
            raise UsageError(
                f"--calibration: it is for {learned.factory!r}, and -b names no such device"
            )
    if options.on_devices.calibrations and options.on_devices.tolerance is not None:
        raise UsageError("--calibration brings its own threshold, and takes no --tolerance")
    # Naming one route is asking for that route.
    names_sdks = all(route == Route(*route.installation) for route in routes)
    deep = deep_by_default and names_sdks if options.deep is None else options.deep
    each = len(routes) * (_ROUTES_AT_MOST if deep else 1) + len(devices)
    return options.using(deep=deep, comparisons=circuits * each * (1 + options.asked.variants))


class Selection:
    """A selection holds the routes that a run was asked for, and which of them can run."""

    def __init__(self, engine: Engine, options: Options) -> None:
        self._engine, self._options = engine, options
        self.named = [] if options.on_devices.dry_run else named_routes(options)
        self.jobs = options.jobs  # None unless the user chose
        self.unavailable: dict[Installation, str] = {}
        self.budget = ShotBudget(options.on_devices.shot_budget)
        folder = str(Path(options.file.config).parent.absolute())
        self.devices = [
            Route(table.sdk, device=Device(name, Factory(table.factory, folder), self.budget))
            for name in dict.fromkeys(options.backends)
            if (table := options.file.devices.get(name))
        ]

    def start(self) -> None:
        """Has the SDKs load while the caller does something else."""
        self._engine.pool.start(route.installation for route in self.named)

    @cached_property
    def routes(self) -> list[Route]:
        """Returns the routes that can run, spelled canonically, once the SDKs have loaded."""
        self.start()
        usable = []
        for device in self.devices:
            try:
                self._engine.catalogue(device)
            except Unavailable as error:
                raise UsageError(str(error)) from None
        for route in self.named:
            try:
                usable.append(self._engine.catalogue(route).resolve(route))
            except SpecError as error:
                raise UsageError(str(error)) from None
            except Unavailable as error:
                is_needed = (
                    self._options.backends and not self._options.installations.outlasts_missing_sdk
                )
                if is_needed or route.release:
                    raise UsageError(str(error)) from None
                if route.installation not in self.unavailable:
                    self._engine.tell(str(error))
                self.unavailable[route.installation] = str(error)
        for route in usable:
            self._try_users_code(route)
        return list(dict.fromkeys(usable))

    def _try_users_code(self, route: Route) -> None:
        """Tries each user's pass or converter, so that an unusable one ends the run at once."""
        for step in route.steps:
            is_converter = step == route.conversion
            alone = route.with_steps([Part(step.name, step.options[: 1 + is_converter])])
            if not users_code_in(alone):
                continue
            request = Request(Case.of(Circuit.of(1, 0, [])), alone, Compilation())
            reply = self._engine.sender.send(request, self._options.using(noise=())).reply
            if reply.status == "mistake":
                raise UsageError(printable(f"{alone}: {reply.message.rstrip()}"))

    @property
    def owed(self) -> list[NamedRoute]:
        """These are the routes that the user named, each of which must be judged somewhere.

        Of two releases that are held to each other, that is asked of the second alone.
        """
        if not self._options.backends:
            return []
        routes = [*self.routes, *(e for e in self.named if e.installation in self.unavailable)]
        if self._options.installations.contrast:
            routes = [each for each in routes if each.release == self.named[-1].release]
        owed = [NamedRoute(str(device)) for device in self.devices]
        for route in routes:
            is_plain = route == Route(*route.installation)
            owed.append(NamedRoute(str(route), is_plain and bool(self._options.deep)))
        return owed

    @property
    def has_loaded(self) -> bool:
        return "routes" in vars(self)

    @property
    def installations(self) -> list[Installation]:
        return list(dict.fromkeys(route.installation for route in self.routes))

    @property
    def releases(self) -> list[Installation]:
        """These are the installations, without what their steps need."""
        return list(dict.fromkeys(Installation(e.sdk, e.release) for e in self.installations))

    @property
    def versions(self) -> dict[str, dict[str, str]]:
        return {str(e): self._engine.pool.catalogue(e).packages for e in self.installations}

    def named_on(self, installation: Installation) -> list[Route]:
        return [route for route in self.routes if route.installation == installation]

    @property
    def max_growth(self) -> Mapping[str, float]:
        return self._options.asked.max_growth or {}

    def simulating_routes(self, case: Case) -> list[Route]:
        """Returns the routes that give outcomes, without the exporting ones that `--deep` adds."""

        def has_export(route: Route) -> bool:
            steps = self._engine.catalogue(route).steps
            return bool(route.conversion) or any(steps[e.name].writes_qasm for e in route.steps)

        for route in filter(has_export, self.routes):
            raise UsageError(f"{route} exports or converts, and this command needs outcomes")
        if not (self.routes or self.devices or self._options.on_devices.dry_run):
            raise UsageError("none of the backends is available")
        routes = list[Route]()
        for each in self.installations:
            task = self._engine.task(case, Route(*each), self._options)
            routes += Choices(self.named_on(each)).routes(task)
        return [route for route in routes if not has_export(route)]

    def contrast_to(self, installation: Installation) -> Installation | None:
        """Returns the other release, where two are held to each other."""
        if not self._options.installations.contrast:
            return None
        alike = (each.installation for each in self.named if each.needs == installation.needs)
        return next((each for each in alike if each != installation), None)
