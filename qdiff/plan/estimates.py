"""These functions choose the estimators to ask about a case, and plan their checks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from qdiff.checks import Case, Plan, Task, Verdict, together
from qdiff.checks.case import RETURNED_GRADIENT
from qdiff.checks.observables import observed
from qdiff.checks.quantities import FROM_SHOTS, RARE, UNASKED
from qdiff.config.options import Options
from qdiff.generate.observables import with_observables
from qdiff.ir.cliffords import with_only_cliffords
from qdiff.oracles.estimation import Estimation
from qdiff.oracles.exact import EXACT
from qdiff.oracles.repeated_estimate import RepeatedEstimate
from qdiff.plan.returned import owed_returns
from qdiff.plan.route import examine
from qdiff.plan.wide import on_a_wide_simulator
from qdiff.workers import Route

Estimate = tuple[Task, Estimation]

# Observables are made up for a circuit within these. A larger one would add time, and little else.
_MADE_UP_QUBITS = 8
_MADE_UP_OPERATIONS = 60
_NOT_ASKED = "these backends have no estimator for it, at this width, --mode and reference"
_NOT_DIFFERENTIATED = (
    "that takes its own SDK's default simulator among the backends, an exact method without shots,"
    " and only expval, var and probs"
)


def with_made_up_observables(case: Case, options: Options) -> Case:
    """Returns the case with random observables, unless it has its own, or takes none."""
    circuit = case.written
    is_small = circuit.num_qubits <= _MADE_UP_QUBITS and circuit.size <= _MADE_UP_OPERATIONS
    is_noisy = options.asked.noise or case.has_channels
    if circuit.observables or is_noisy or case.is_specimen or not is_small:
        return case

    def made_up() -> Case:
        rng = Random(options.seed_for(circuit.digest))
        return Case.of(with_observables(circuit, rng))

    return case.once("made up", made_up)


def takes_only_cliffords(task: Task) -> bool:
    return task.catalogue.simulator(task.route).holds == "stabilizers"


def _as_clifford(case: Case) -> Case:
    return case.once("cliffords", lambda: Case.of(with_only_cliffords(case.written)))


def estimates_on(task: Task, routes: Iterable[Route], are_made_up: bool = False) -> list[Estimate]:
    """Returns each estimator of these routes that applies to the case, with its task.

    If nobody asked for the observables, a Clifford simulator gets a circuit that it takes.
    """
    if not task.case.written.observables:
        return []
    tasks = [task.on(route) for route in routes]
    if are_made_up:
        tasks = [e.of(_as_clifford(e.case)) if takes_only_cliffords(e) else e for e in tasks]
    if observed(task.case).num_qubits > task.options.max_qubits and task.options.may_go_wide:
        tasks = list({e.route: e for e in map(on_a_wide_simulator, tasks) if e}.values())
    offered = [
        (each, Estimation(*e)) for each in tasks for e in each.catalogue.estimators_on(each.route)
    ]
    return [pair for pair in offered if _is_wanted(*pair)]


def is_rare(estimate: Estimate) -> bool:
    """Says whether the estimator is one that few users call."""
    return estimate[1].quantity in RARE


def _is_wanted(task: Task, oracle: Estimation) -> bool:
    if oracle.quantity in UNASKED and (task.route.steps or not task.options.deep):
        return False
    ruled_out_by = "exact" if oracle.quantity in FROM_SHOTS else "sampled"
    return task.options.mode != ruled_out_by and bool(oracle.question(task))


def examine_estimates(
    estimates: Sequence[Estimate], are_made_up: bool = False
) -> Plan[list[Verdict]]:
    """Returns a verdict for each, with the estimator's name as its variant."""
    return together(_examine_estimate(task, oracle, are_made_up) for task, oracle in estimates)


def _examine_estimate(task: Task, oracle: Estimation, is_made_up: bool) -> Plan[Verdict]:
    verdict, question = (yield from examine(task, oracle)), oracle.question(task)
    values = question.judges if question else ()
    if is_made_up and takes_only_cliffords(task):  # so it is another circuit than the user's
        verdict = replace(verdict, is_incidental=verdict.has_failed)
    elif verdict.has_failed and (is_made_up or not values):
        # Nobody asked for this value, but what spoils it may spoil the state too.
        state = yield from examine(task, EXACT)
        verdict = replace(verdict, is_incidental=state.has_held or state.is_incidental)
    if verdict.has_held and task.options.deep and (law := RepeatedEstimate(oracle)).requests(task):
        repeated = yield from examine(task, law)
        verdict = replace(repeated, is_incidental=True) if repeated.has_failed else verdict
    return replace(verdict, variant=oracle.estimator, values=values)


def unjudged_values(case: Case, verdicts: Sequence[Verdict]) -> dict[str, str]:
    """Returns each value that the user asked for and no verdict judged, with the reason."""
    reasons = dict.fromkeys(case.asked, _NOT_ASKED) | owed_returns(case, verdicts)
    if RETURNED_GRADIENT in reasons:
        reasons[RETURNED_GRADIENT] = _NOT_DIFFERENTIATED
    if case.native and case.native.original.may_stop_early:
        reasons["the file's own call"] = "it failed, and qdiff's call may have other arguments"
    for verdict in verdicts:
        for value in reasons.keys() & verdict.values:
            if verdict.is_judged:
                del reasons[value]
            else:
                reasons[value] = f"on {verdict.backend}, {verdict.message}"
    return reasons
