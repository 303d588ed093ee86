"""Choices say how much of what could be checked about a case is checked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from qdiff.checks import Task, Verdict
from qdiff.plan.deep_routes import deep_routes
from qdiff.plan.estimates import Estimate, estimates_on, with_made_up_observables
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
            return task.using(measures_quality=True, deep=False)  # which would spare it the shots
        return task.using(measures_quality=True, patience=_PATIENCE_UNASKED)

    def for_laws(self, task: Task, outcomes: Verdict) -> Task | None:
        """Returns the task by which the laws are checked, or None to leave them out."""
        if task.route in self.named:
            return task
        return task.using(patience=_PATIENCE_UNASKED / 4)  # the laws take four runs

    def estimates(self, task: Task, verdicts: Sequence[Verdict]) -> Sequence[Estimate]:
        """Returns the estimators to ask, on the routes that have got the circuit itself right."""
        case, _, options, catalogue = task
        routes = list(self.named)
        if options.deep:
            case = with_made_up_observables(case, options)
            routes = list(dict.fromkeys([*routes, *catalogue.observing_routes]))
        # If the user asked for the values, each route owes an answer, or its own reason for none.
        excuses = () if case.trainable or options.asked.observables else ("unsupported", "limit")
        # An incidental failure may fail no run, so it must not cost the user's values their check.
        plain = (e for e in verdicts if not (e.variant or (e.is_incidental and task.case.asked)))
        spoiled = {each.backend for each in plain if each.has_failed or each.status in excuses}
        observing = task.of(case).using(measures_quality=True)
        sound = [route for route in routes if route not in spoiled]
        # If all are wrong, one is asked all the same, or the user's values would go unjudged.
        failing = [each.backend for each in verdicts if each.has_failed and each.backend in routes]
        return estimates_on(observing, sound or (failing[:1] if task.case.asked else []))
