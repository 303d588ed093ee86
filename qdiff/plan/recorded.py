"""These plans judge what a recorded call gave, and look for its failure on qdiff's own routes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from qdiff.checks import Answer, Case, Oracle, Plan, Task, Verdict, ask
from qdiff.excuses.conventions import by_convention
from qdiff.ir.compact import is_measured
from qdiff.ir.matrices import has_disputed_root
from qdiff.ir.symbolic import Symbolic
from qdiff.oracles.compiled import COMPILED
from qdiff.oracles.converted import CONVERTED
from qdiff.oracles.exact import Exact
from qdiff.oracles.recorded_argument import RECORDED_ARGUMENT
from qdiff.oracles.recorded_derivative import RECORDED_DERIVATIVE
from qdiff.oracles.recorded_memory import RECORDED_MEMORY
from qdiff.oracles.recorded_output import RECORDED_OUTPUT, RecordedOutput
from qdiff.oracles.recorded_run import RECORDED_RUN
from qdiff.oracles.recorded_state import RECORDED_STATE
from qdiff.oracles.recorded_values import RECORDED_VALUES
from qdiff.oracles.sampled import SAMPLED
from qdiff.plan.estimates import estimates_on, examine_estimates
from qdiff.plan.route import examine
from qdiff.results.status import Untested
from qdiff.workers import Route, SpecError, lifted, parse_route
from qdiff_adapters.circuit import Circuit, Gate, Observable, Term
from qdiff_adapters.conversion_messages import Conversion
from qdiff_adapters.protocol import Placed, Tally, Text
from qdiff_adapters.recorded_calls import (
    ChangedStart,
    Derivative,
    FinalState,
    Observation,
    RunValues,
    ShotsApart,
)
from qdiff_adapters.returned_values import Returned, Returns

_ORACLES: dict[type, Oracle] = {
    Placed: RECORDED_OUTPUT,
    Text: RECORDED_OUTPUT,
    Tally: SAMPLED,
    FinalState: RECORDED_STATE,
    Returns: RECORDED_VALUES,
    RunValues: RECORDED_RUN,
    ChangedStart: RECORDED_ARGUMENT,
    ShotsApart: RECORDED_MEMORY,
    Derivative: RECORDED_DERIVATIVE,
    Conversion: CONVERTED,
}


def examine_recorded(task: Task, answer: Answer) -> Plan[Verdict]:
    """Plans the check of a recorded answer, and its excuses. Nothing is sent to an SDK."""
    own = _ORACLES[type(answer.reply.result)]

    def reexamine(case: Case, oracle: Oracle | None = None) -> Plan[Verdict]:
        """Holds the same result to another reading of what the call was given, or gave."""
        again = replace(answer, request=answer.request._replace(case=case), given=case.written)
        asked = RecordedOutput(oracle.dialect) if isinstance(oracle, Exact) else own
        verdict = yield from ask(task.of(case), asked, [again])
        # An export names no bit for the measurements that the wide oracle would add.
        may_go_wide = asked is RECORDED_OUTPUT and (is_measured(case.written) or not answer.export)
        if verdict.ending is Untested.OUT_OF_REACH and may_go_wide:
            return (yield from ask(task.of(case), COMPILED, [again]))
        return verdict

    verdict = yield from reexamine(task.case)
    if verdict.ending is Untested.NO_REFERENCE:
        return replace(verdict, message="it is too large for the reference")
    if verdict.has_failed and task.catalogue.imports(task.route):
        if breach := task.case.breach:
            why = f"the text is not strictly OpenQASM ({breach})"
            return replace(verdict, ending=Untested.ILLEGAL_TEXT, oracle=None, message=why)
        if any(map(has_disputed_root, task.case.gates())):
            why = "it may take another branch of a fractional power"
            return replace(verdict, ending=Untested.UNDECIDED, oracle=None, message=why)
    return (yield from by_convention(task, verdict, reexamine, allows_roots=False))


def failure_on_a_like_route(
    plain: Task, observation: Observation, raised: str = ""
) -> Plan[Verdict | None]:
    """Returns the failure of a route that makes a like call, which triage can then reduce.

    The task has the recorded case, and the plain route of the program's installation. The failure
    is a wrong result, or a crash with the type of error that the call has `raised`.
    """

    def is_alike(verdict: Verdict) -> bool:
        if raised:
            return verdict.status == "crash" and verdict.place.error_type == raised
        return verdict.status == "differ"

    case = plain.case if isinstance(observation.given, str) else with_observables(plain.case)
    if isinstance(observation.result, Derivative):
        case = _with_inputs(case, lifted.decode(observation.result.shares[0].copies[0].circuit))
    task = plain.of(case)
    for route in _like_routes(task, observation.routes):
        if observation.estimators and case.written.observables:
            offered = estimates_on(task.using(deep=True), [route])
            alike = [each for each in offered if each[1].estimator in observation.estimators]
            verdicts = yield from examine_estimates(alike)
        else:
            verdicts = [(yield from examine(task.on(route)))]
        if wrong := next(filter(is_alike, verdicts), None):
            return wrong
    return None


def with_observables(case: Case) -> Case:
    """Returns the lifted circuit alone, with an observable for each value that was asked of it."""
    asked = () if case.has_channels else case.returned  # no estimator takes noise
    observables = tuple(filter(None, map(_observable_for, asked)))
    return Case.of(replace(case.written, observables=observables))


def _with_inputs(case: Case, shifted: Circuit) -> Case:
    """Returns the case with an input for each angle of the table's gates that the copy moves."""
    body, names = list(case.written.body), map("x{}".format, count())
    for place, (op, other) in enumerate(zip(body, shifted.body, strict=False)):
        if isinstance(op, Gate) and isinstance(other, Gate) and op.name == other.name:
            pairs = zip(op.params, other.params, strict=True)
            angles = (a if a == b else Symbolic.of_input(next(names), a) for a, b in pairs)
            body[place] = op if op.definition else replace(op, params=tuple(angles))
    return Case.of(replace(case.written, body=tuple(body)))


def _observable_for(value: Returned) -> Observable:
    """For a value of some qubits, estimators take an observable with a term on each."""
    terms = value.observable or [(1.0, "Z", [qubit]) for qubit in value.qubits]
    return tuple(
        Term(weight, tuple(sorted(zip(qubits, letters, strict=True))))
        for weight, letters, qubits in terms
    )


def _like_routes(task: Task, specs: Sequence[str]) -> Iterator[Route]:
    for spec in specs:
        for modifiers in (False, True):
            try:
                route = parse_route(task.route.sdk + spec).on(task.route.installation)
                route = replace(route, modifiers=modifiers)
                yield task.catalogue.resolve(route)
            except SpecError:  # this adapter has no such step, or not for this release
                continue
