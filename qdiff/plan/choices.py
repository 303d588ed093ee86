"""Choices say how much of what could be checked about a case is checked."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from qdiff.checks import Task, Verdict
from qdiff.plan.deep_routes import deep_routes
from qdiff.plan.estimates import (
    Estimate,
    estimates_on,
    is_rare,
    takes_only_cliffords,
    with_made_up_observables,
)
from qdiff.workers import Route

_PATIENCE_UNASKED = 0.15  # with the hundred routes that --deep adds


@dataclass
class Choices:
    """By default everything is checked. A campaign overrides these methods to draw a sample."""

    named: Sequence[Route]  # by the user, on one installation
    tries_weaker_checks: bool = True

    def routes(self, task: Task) -> Sequence[Route]:
        """Returns the routes to try the case on."""
        added = deep_routes(task.catalogue, task.case, task.options) if task.options.deep else []
        return list(dict.fromkeys([*self.named, *added]))

    def for_outcomes(self, task: Task) -> Task:
        """Returns the task by which the outcomes are checked on the task's route."""
        if task.route in self.named:
            return task.using(measures_quality=True, is_named_route=True)
        return task.using(measures_quality=True, patience=_PATIENCE_UNASKED)

    def for_laws(self, task: Task, outcomes: Verdict) -> Task | None:
        """Returns the task by which the laws are checked, or None to leave them out."""
        if task.route in self.named:
            return task.using(repeats_elsewhere=bool(task.route.steps))
        return task.using(patience=_PATIENCE_UNASKED / 4)  # the laws take four runs

    def observing_routes(self, task: Task) -> Sequence[Route]:
        """Returns the routes whose estimators are asked."""
        offered = [*task.catalogue.observing_routes, *task.catalogue.briefly_observed]
        added = offered if task.options.deep else []
        return list(dict.fromkeys([*self.named, *added]))

    def picks_for(self, task: Task) -> Picks:
        """Returns what these choices come to on the task's installation."""
        return Picks(self.routes(task), self.observing_routes(task))

    def estimates(self, task: Task, verdicts: Sequence[Verdict]) -> Sequence[Estimate]:
        """Returns the estimators to ask, on the routes that have got the circuit itself right."""
        case, options, routes = task.case, task.options, self.observing_routes(task)
        if options.deep and routes:
            case = with_made_up_observables(case, options)
        # If the user asked for the values, each route owes an answer, or its own reason for none.
        excuses = () if case.trainable or options.asked.observables else ("unsupported", "limit")
        # An incidental failure may fail no run, so it must not cost the user's values their check.
        plain = (e for e in verdicts if not (e.variant or (e.is_incidental and task.case.asked)))
        spoiled = {each.backend for each in plain if each.has_failed or each.status in excuses}
        observing = task.of(case).using(measures_quality=True)
        are_made_up = case is not task.case
        sound = [
            route
            for route in routes
            if route not in spoiled or (are_made_up and takes_only_cliffords(task.on(route)))
        ]
        # If all are wrong, one is asked all the same, or the user's values would go unjudged.
        failing = [each.backend for each in verdicts if each.has_failed and each.backend in routes]
        asked = sound or (failing[:1] if task.case.asked else [])
        every = estimates_on(observing, asked, are_made_up)
        return [e for e in every if self._asks(e) and not (are_made_up and is_rare(e))]

    def _asks(self, estimate: Estimate) -> bool:
        task, oracle = estimate
        few = task.catalogue.briefly_observed.get(task.route)
        return few is None or oracle.estimator in few or task.route in self.named


class Picks(NamedTuple):
    """These are the routes of one circuit that are to run now, where others run later or never."""

    routes: Sequence[Route]  # for its outcomes
    observing: Sequence[Route]  # for their estimators
    brief: frozenset[Route] = frozenset()  # those that get no laws
    spares_shots: bool = False  # those get no shots either, if they give exact results
    unrepeated: frozenset[Route] = frozenset()  # those that get no laws of calls
    is_main: bool = True  # devices run now, and the values that the user asked for are owed now

    def without(self, done: Container[Route]) -> Picks:
        """Returns the picks less these routes."""
        routes = [each for each in self.routes if each not in done]
        observing = [each for each in self.observing if each not in done]
        return self._replace(routes=routes, observing=observing)


@dataclass
class PickedChoices(Choices):
    """These choices keep to the routes that were picked."""

    picks: Picks = field(kw_only=True)

    def routes(self, task: Task) -> Sequence[Route]:
        return _of_installation(self.picks.routes, task)

    def for_outcomes(self, task: Task) -> Task:
        is_spared = self.picks.spares_shots and task.route in self.picks.brief
        chosen = super().for_outcomes(task)
        return chosen.using(mode="exact") if is_spared and task.options.mode == "both" else chosen

    def for_laws(self, task: Task, outcomes: Verdict) -> Task | None:
        if task.route in self.picks.unrepeated:
            task = task.using(repetitions=0)
        return None if task.route in self.picks.brief else super().for_laws(task, outcomes)

    def observing_routes(self, task: Task) -> Sequence[Route]:
        return _of_installation(self.picks.observing, task)

    def estimates(self, task: Task, verdicts: Sequence[Verdict]) -> Sequence[Estimate]:
        spared = self.picks.unrepeated
        return [
            (each.using(repetitions=0) if each.route in spared else each, oracle)
            for each, oracle in super().estimates(task, verdicts)
        ]

    def picks_for(self, task: Task) -> Picks:
        return self.picks._replace(routes=self.routes(task), observing=self.observing_routes(task))


def _of_installation(routes: Sequence[Route], task: Task) -> list[Route]:
    return [each for each in routes if each.installation == task.route.installation]
