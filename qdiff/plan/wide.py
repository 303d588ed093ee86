"""These plans are for a route that no state vector could judge."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from qdiff.checks import Case, Check, Plan, Task, Verdict, ask
from qdiff.checks.wide_references import is_too_wide, wide_circuit
from qdiff.config.options import DENSE_QUBITS
from qdiff.oracles.compiled import COMPILED, OUT_OF_REACH
from qdiff.oracles.exact import ForVote
from qdiff.oracles.sampled import SampledDetail
from qdiff.oracles.wide_shots import WIDE_SHOTS
from qdiff.oracles.wide_values import AMPLITUDES, WideValues
from qdiff.results.status import Untested
from qdiff.workers import Part
from qdiff_adapters.circuit import Gate, walk

_FEW_SHOTS_FROM = 12  # qubits, past which a dynamic circuit's shots are too slow to see much
# A matrix product state's bond can double with each gate across a cut.
_MOST_GATES_ACROSS = 8
_FEW_TERMS = 64


def is_past_state_vectors(task: Task, verdict: Verdict) -> bool:
    """Says whether the circuit was too wide for the usual questions, or a compiler made it so."""
    case, route, options, _ = task
    if not options.may_go_wide or case.has_channels or route.conversion:
        return False
    has_only_shots = verdict.has_held and isinstance(verdict.detail, SampledDetail)
    if route.steps and has_only_shots and options.mode == "both":
        return case.circuit.num_qubits > _FEW_SHOTS_FROM
    if route.device or not (
        verdict.ending is Untested.LIMIT or isinstance(verdict.detail, ForVote)
    ):
        return False
    sizes = verdict.answer.reply.sizes[1:] if verdict.answer else ()
    is_widened = any(each.qubits > DENSE_QUBITS for each in sizes)
    return not case.expected(options) or (verdict.place.stage == "simulate" and is_widened)


def past_state_vectors(task: Task, usual: Verdict) -> Plan[Verdict]:
    """Plans the checks by the wide references. The `usual` verdict stands if none can be made."""
    case, route, options, catalogue = task
    if route.steps:
        wide = yield from ask(task, COMPILED)
        is_dense = not is_too_wide(case, options) and wide.status in ("unsupported", "inconclusive")
        return usual if is_dense else wide
    verdicts = []
    for there, oracle, _ in _simulator_checks(task):
        if oracle.requests(there):
            verdicts.append((yield from ask(there, oracle)))
            if verdicts[-1].has_failed:
                break
    judged = (
        [each for each in verdicts if each.has_failed]
        or [each for each in verdicts if each.has_held]
        or [each for each in verdicts if each.ending is Untested.PARTLY_CHECKED]
    )
    if not judged:
        why = verdicts[0].message if verdicts else _why_not(task)
        is_limit = usual.ending is Untested.LIMIT and is_too_wide(case, options)
        return replace(usual, message=f"{usual.message}; {why}") if is_limit else usual
    notes = [note for each in judged for note in each.notes]
    if judged[0].has_held and verdicts[0].ending is Untested.PARTLY_CHECKED:
        notes.append(verdicts[0].message)
    if judged[0].route != route:
        notes.append(f"run on {catalogue.simulator(judged[0].route).name}")
    return replace(judged[0], backend=route, notes=tuple(dict.fromkeys(notes)))


def _why_not(task: Task) -> str:
    circuit = wide_circuit(task.case)
    if circuit and (circuit.is_clifford or circuit.sparse):
        return f"no simulator of {task.route} takes such a circuit this wide"
    return "it is too entangled for a matrix product state" if circuit else OUT_OF_REACH


def on_a_wide_simulator(task: Task) -> Task | None:
    """Returns the task on its route's simulator, or else the first that holds the circuit."""
    case, route, _, catalogue = task
    names = [catalogue.simulator(route).name] if route.simulator else catalogue.wide_simulators
    fitting = [name for name in names if _fits(case, catalogue.simulators[name].holds)]
    if not fitting or (route.simulator and route.simulator.options):
        return None
    return task._replace(route=replace(route, simulator=Part(fitting[0])))


def _simulator_checks(task: Task) -> Iterator[Check]:
    options, catalogue = task.options, task.catalogue
    if not (there := on_a_wide_simulator(task)):
        return
    if options.mode != "exact":
        yield Check(there, WIDE_SHOTS)
    for number, (estimator, quantity) in enumerate(catalogue.estimators_on(there.route)):
        if options.mode != "sampled" and (number == 0 or quantity == AMPLITUDES):
            yield Check(there, WideValues(estimator, quantity))


def _fits(case: Case, holds: str) -> bool:
    circuit = wide_circuit(case) if holds else None
    if not circuit or holds == "stabilizers":
        return bool(circuit and circuit.is_clifford)
    across = [0] * (case.circuit.num_qubits + 1)
    for op in walk(case.circuit.body):
        if isinstance(op, Gate) and op.qubits:
            across[min(op.qubits)] += 1
            across[max(op.qubits)] -= 1
    is_sparse = 0 < len(circuit.sparse or ()) <= _FEW_TERMS
    return is_sparse or max(accumulate(across)) <= _MOST_GATES_ACROSS
