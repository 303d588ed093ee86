"""A catalogue is what one installed SDK offers, as its worker describes it."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from qdiff._text import unknown
from qdiff.workers.routes import Installation, Part, Route, SpecError, parse_route
from qdiff.workers.user_pass import TAKE_FORMS, UserPass, check_error
from qdiff_adapters.protocol import ANY_TEXT, USER_PASS, Accepts, Description, Offer, Stage


def settings_of(offer: Offer, part: Part | None) -> dict[str, str]:
    defaults = {name: values[0] for name, values in offer.options.items()}
    return defaults | dict(part.options if part else ())


class Catalogue:
    """A catalogue lists an installation's steps, simulators and routes, and checks specs."""

    def __init__(
        self,
        installation: Installation,
        description: Description,
        of_another: Callable[[Installation], Catalogue] | None = None,
    ) -> None:
        """`of_another` gives the catalogue of the SDK that a converter leads to."""
        self.installation, self._of_another = installation, of_another
        self.packages = description.packages
        self.version = next(iter(self.packages.values()))
        self.python = description.python
        self.noisy = description.noisy
        self.exact_with_channels = description.exact_with_channels
        self.sampled_with_channels = description.sampled_with_channels
        self.slow_steps = frozenset(description.slow_steps)
        offers = description.offers
        self.simulators = {offer.name: offer for offer in offers if offer.stage == "simulate"}
        self.steps = {offer.name: offer for offer in offers if offer.stage != "simulate"}
        forms = (each.options["form"] for each in offers if each.name in TAKE_FORMS)
        self.forms = next(forms, ())[1:]  # that a circuit can take, besides its plain one
        self.importer = next((Part(each.name) for each in offers if each.stage == "import"), None)
        self._plain, self._with_modifiers = description.plain, description.with_modifiers
        self.routes = self._resolved(["", *description.routes])
        self._estimators = description.estimators
        self._dynamic_estimators = description.dynamic_estimators
        wide = [each for each in self.simulators.values() if each.holds]
        self.wide_simulators = [
            e.name for e in sorted(wide, key=lambda e: e.holds != "stabilizers")
        ]
        # `--deep` is about an SDK, and adds nothing to one that is only there for a step's sake.
        self.is_for_a_step = bool(installation.needs)
        if self.is_for_a_step:
            description = description._replace(observing_routes=(), briefly_observed={})
        # Where `--deep` asks for expectation values, and where it sends wide circuits.
        self.observing_routes = self._resolved(description.observing_routes)
        self.briefly_observed = {
            self._resolved([spec])[0]: names for spec, names in description.briefly_observed.items()
        }
        self.wide_routes = self._resolved(["", *description.wide_routes])

    def _resolved(self, specs: Sequence[str]) -> list[Route]:
        routes = (parse_route(self.installation.sdk + each) for each in specs)
        resolved = (self.resolve(each.on(self.installation)) for each in routes)
        return list(dict.fromkeys(resolved))

    def estimators_on(self, route: Route) -> list[tuple[str, str]]:
        """Returns the name and the quantity of each estimator that works on this route."""
        simulator, is_read = self.simulator(route).name, "import" in self.stages(route)[1:]
        offered = () if self.exports(route) or is_read else self._estimators
        return [(name, quantity) for name, quantity, where in offered if simulator in where]

    def takes_dynamic(self, estimator: str) -> bool:
        """Says whether the estimator takes a circuit with a reset or a mid-circuit measurement."""
        return estimator in self._dynamic_estimators

    def takes_symbols(self, route: Route) -> bool:
        """Says whether a circuit can go through the route's steps with its angles unbound."""
        return all(self.steps[step.name].takes_symbols for step in route.steps)

    def accepts(self, route: Route) -> Accepts:
        return self._with_modifiers if route.modifiers else self._plain

    def simulator(self, route: Route) -> Offer:
        name = route.simulator.name if route.simulator else ""
        return self.simulators[name] if name else next(iter(self.simulators.values()))

    def stages(self, route: Route) -> list[Stage]:
        return [self.steps[step.name].stage for step in route.steps]

    def imports(self, route: Route) -> bool:
        return self.stages(route)[:1] == ["import"]

    def exports(self, route: Route) -> bool:
        """Says whether the route ends in OpenQASM or a converter, and so runs no simulator."""
        is_text = bool(route.steps) and self.steps[route.steps[-1].name].writes_qasm
        return is_text or bool(route.conversion)

    def of_onward(self, route: Route) -> Catalogue:
        """Returns the catalogue of a route's `onward`. Raises Unavailable."""
        assert self._of_another
        return self._of_another(route.installation)

    def resolve(self, route: Route) -> Route:
        """Returns the route in its one canonical spelling, or raises SpecError."""
        if not (route.simulator or route.steps):
            return route
        try:
            name = route.simulator.name if route.simulator else ""
            if name and name not in self.simulators:
                raise SpecError(unknown("simulator", name, self.simulators))
            simulator = _checked(route.simulator or Part(""), self.simulator(route))
            for step in route.steps:
                if step.name not in self.steps:
                    raise SpecError(unknown("step", step.name, [*self.steps, "modifiers"]))
            self._check_order(route)
            steps = tuple(_checked(step, self.steps[step.name]) for step in route.steps)
            if onward := route.onward:
                later = self.of_onward(onward).resolve(onward).steps
                if self.of_onward(onward).imports(onward):
                    raise SpecError("a converter gives a circuit, so no importer can follow it")
                steps = (*steps[:-1], replace(steps[-1], onward=later))
        except SpecError as error:
            raise SpecError(f"{route}: {error}") from None
        is_default = simulator == Part(next(iter(self.simulators)))
        return replace(route, simulator=None if is_default else simulator, steps=steps)

    def offered(self, routes: Iterable[Route]) -> list[Route]:
        """Returns those of the SDK's routes that this release has too, as routes of its own."""
        found = []
        for route in routes:
            with contextlib.suppress(SpecError):
                if route.needs in ((), self.installation.needs):
                    found.append(self.resolve(route.on(self.installation)))
        return list(dict.fromkeys(found))

    def nearest(self, route: Route) -> Route:
        """Returns the route without the options that only another release has."""

        def offered(part: Part, offer: Offer | None) -> Part:
            kept = (each for each in part.options if not offer or _is_offered(offer, *each))
            return replace(part, options=tuple(kept))

        steps = (offered(each, self.steps.get(each.name)) for each in route.steps)
        if simulator := route.simulator:
            simulator = offered(simulator, self.simulators.get(simulator.name))
        return replace(route, simulator=simulator, steps=tuple(steps))

    def _check_order(self, route: Route) -> None:
        stages = self.stages(route)
        if route.modifiers and self.imports(route):
            raise SpecError("an importer reads the text itself, so +modifiers cannot come first")
        for index in range(1, len(stages)):
            if (stages[index] == "import") != self.steps[route.steps[index - 1].name].writes_qasm:
                raise SpecError("an importer comes first or after a QASM export, and only it does")


def _checked(part: Part, offer: Offer) -> Part:
    given = dict(part.options)
    for name, value in given.items():
        if name not in offer.options:
            raise SpecError(unknown(f"option of {offer.name}", name, offer.options))
        if not _is_offered(offer, name, value):
            raise SpecError(f"{name} is one of {', '.join(offer.options[name])}, not {value!r}")
    changed = [(n, given[n]) for n, v in offer.options.items() if given.get(n, v[0]) != v[0]]
    part = Part(offer.name, tuple(changed))
    if part.name == USER_PASS:
        UserPass.of(part)
    if part.name in TAKE_FORMS:
        check_error(given.get("error", "0"))
    return part


def _is_offered(offer: Offer, option: str, value: str) -> bool:
    if option not in offer.options:
        return False
    is_open = takes_any_text(offer, option) or option in offer.open_options
    return is_open or value in offer.options[option]


def takes_any_text(offer: Offer, option: str) -> bool:
    return tuple(offer.options[option]) == ANY_TEXT
