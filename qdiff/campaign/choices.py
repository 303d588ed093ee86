"""A campaign checks a random sample of what could be checked about each case."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from qdiff.checks import Case, Task, Verdict
from qdiff.config.options import DENSE_QUBITS
from qdiff.plan import Choices
from qdiff.plan.estimates import Estimate, estimates_on, is_rare, with_made_up_observables
from qdiff.plan.route_relations import vary_route
from qdiff.triage.features import WIDE_QUBITS
from qdiff.workers import Catalogue, Route
from qdiff.workers.user_pass import in_some_form, user_passes

_WIDE_ROUTES_A_CASE = 3
_CHANCE_OF_A_ROUTE = 0.4
_ROUTES_A_CASE = 20
_SLOW_ROUTES_A_CASE = 2.5
# A compiler takes far longer on a circuit that is lowered to more, and shows no more.
_COMPILED_OPERATIONS = 80
_SHARE_OF_A_FORM = 0.1
_ELSEWHERE_SHARE = 0.2  # of the checks of laws
_ESTIMATORS_A_CASE = 8


class Focus(NamedTuple):
    """A focus says which routes a case gets, and the chance of each further kind of check."""

    routes: Sequence[Route] = ()  # with none, they are drawn
    varied: float = 0.1
    shots: float = 0.15  # they cost more than they find
    laws: float = 0.04
    estimates: float = 0.3


@dataclass(kw_only=True)
class DrawnChoices(Choices):
    """These choices are drawn from the case's own source of randomness."""

    rng: Random
    familiarity: Mapping[str, int]  # by route, about how often it has failed
    varies_routes: bool
    is_thorough: bool  # a seed file that is run as it is gets every check
    is_for_a_pass: bool = False  # a user's pass then gets modifiers, and the SDK's other forms
    focus: Focus = field(default_factory=Focus)
    drawn: list[Route] = field(default_factory=list)  # the routes so far, before they were varied

    def routes(self, task: Task) -> Sequence[Route]:
        routes = super().routes(task)
        if task.options.deep and self.focus.routes:
            routes = _focused(self.focus.routes, task)
        elif task.options.deep and not (self.is_thorough or task.catalogue.is_for_a_step):
            routes = _some_routes(routes, task.catalogue, task.case, self.familiarity, self.rng)
        self.drawn += routes
        return routes

    def for_outcomes(self, task: Task) -> Task:
        if self.is_thorough:
            return task
        if self.is_for_a_pass and _would_hide_modifiers_from_a_pass(task):
            task = task.on(replace(task.route, modifiers=True))
        if self.is_for_a_pass and user_passes(task.route):
            task = task.on(self._in_some_form(task))
        if task.route.conversion:
            return task.on(self._for_a_converter(task))
        width = task.case.circuit.num_qubits
        may_vary = task.options.deep and self.varies_routes and width < WIDE_QUBITS
        if may_vary and self.rng.random() < self.focus.varied:
            task = task.on(vary_route(task.route, task.catalogue, self.rng))
        wants_shots = width < WIDE_QUBITS and self.rng.random() < self.focus.shots
        # Without shots, few of the widest circuits could be judged.
        if wants_shots or width > DENSE_QUBITS or task.options.mode != "both":
            return task
        return task.using(mode="exact")

    def _for_a_converter(self, task: Task) -> Route:
        """A converter meets the most of an SDK in its own modifiers and forms."""
        may_modify = not task.catalogue.imports(task.route) and self.rng.random() < 0.5
        return replace(self._in_some_form(task), modifiers=task.route.modifiers or may_modify)

    def _in_some_form(self, task: Task) -> Route:
        route, forms = task.route, task.catalogue.forms
        if not forms or self.rng.random() >= _SHARE_OF_A_FORM * len(forms):
            return route
        return route.with_steps(in_some_form(step, forms, self.rng) for step in route.steps)

    def for_laws(self, task: Task, outcomes: Verdict) -> Task | None:
        has_views = (task.case.native or task.case.library_operations) and not task.route.steps
        share = 1 if has_views else self.focus.laws
        if outcomes.status != "agree" or self.rng.random() >= share:
            return None
        return task.using(repeats_elsewhere=self.rng.random() < _ELSEWHERE_SHARE)

    def estimates(self, task: Task, verdicts: Sequence[Verdict]) -> Sequence[Estimate]:
        if not task.options.deep or task.catalogue.is_for_a_step:
            return super().estimates(task, verdicts) if self.is_thorough else []
        if not (self.is_thorough or self.rng.random() < self.focus.estimates):
            return []
        case = with_made_up_observables(task.case, task.options)
        routes, catalogue = task.catalogue.observing_routes, task.catalogue
        if compiling := [e for e in catalogue.routes if e.steps and catalogue.takes_symbols(e)]:
            routes = [*routes, self.rng.choice(compiling)]
        if focused := [e for e in _focused(self.focus.routes, task) if e in routes]:
            routes = focused
        every = estimates_on(task.of(case), dict.fromkeys(routes), case is not task.case)
        if self.is_thorough:
            return every
        # Apart, so that the rare ones take no turns from those that most users call.
        kinds = [e for e in every if not is_rare(e)], [e for e in every if is_rare(e)]
        samples = (self.rng.sample(each, min(len(each), _ESTIMATORS_A_CASE)) for each in kinds)
        return [each for sample in samples for each in sample]


def _focused(routes: Sequence[Route], task: Task) -> list[Route]:
    """Returns those of the routes that the task's release has, and that can take its case."""
    offered = task.catalogue.offered(routes)
    return [e for e in offered if not (task.case.is_specimen and task.catalogue.imports(e))]


def _would_hide_modifiers_from_a_pass(task: Task) -> bool:
    is_built = bool(user_passes(task.route)) and not task.catalogue.imports(task.route)
    return is_built and any(gate.modifiers for gate in task.case.gates())


def _some_routes(
    routes: Sequence[Route],
    catalogue: Catalogue,
    case: Case,
    familiarity: Mapping[str, int],
    rng: Random,
) -> list[Route]:
    """Draws a case's routes.

    Each gets about the same time, and one that keeps failing gets less.
    """
    if case.circuit.num_qubits > DENSE_QUBITS:
        return rng.sample(routes, min(len(routes), _WIDE_ROUTES_A_CASE))
    if case.circuit.num_qubits >= WIDE_QUBITS:  # only a simulator cares about width
        return list(dict.fromkeys([routes[0], rng.choice([r for r in routes if not r.steps])]))
    has_twins = any(route.modifiers for route in routes)
    is_long = case.lowered(catalogue.accepts(routes[0]))[0].circuit.size > _COMPILED_OPERATIONS
    slow = {r.steps for r in routes if any(step.name in catalogue.slow_steps for step in r.steps)}

    common = min(_CHANCE_OF_A_ROUTE, _ROUTES_A_CASE / len({each.steps for each in routes}))

    def chance(route: Route) -> float:
        share = common if route.steps or route.simulator else 1.0
        if route.steps in slow:
            share = min(share, _SLOW_ROUTES_A_CASE / len(slow))
        if is_long and "compile" in catalogue.stages(route):
            return 0.0
        # Once it is lowered, a circuit with modifiers is a circuit like any other.
        if has_twins and not (route.modifiers or catalogue.imports(route)):
            share /= 5
        return share / (1 + max(0, familiarity.get(str(route), 0).bit_length() - 2))

    return [route for route in routes if rng.random() < chance(route)] or [routes[0]]
