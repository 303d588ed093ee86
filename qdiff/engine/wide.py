"""Chooses the questions for a route that no state vector could judge."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate

from qdiff.config.options import Options
from qdiff.ir.circuit import Gate, walk
from qdiff.oracles import Case, Oracle, Verdict
from qdiff.oracles.compiled import COMPILED, OUT_OF_REACH
from qdiff.oracles.wide_references import is_too_wide, wide_circuit
from qdiff.oracles.wide_shots import WIDE_SHOTS
from qdiff.oracles.wide_values import AMPLITUDES, WideValues
from qdiff.workers import Catalogue, Part, Route

# A matrix product state's bond can double with each gate across a cut.
_MOST_GATES_ACROSS = 8
_FEW_TERMS = 64


def past_state_vectors(
    verdict: Verdict,
    task: tuple[Case, Route, Options],
    catalogue: Catalogue,
    examine: Callable[[Route, Oracle], Verdict],
) -> Verdict:
    """`verdict` is what came of the usual questions. It stands if no other can be put."""
    case, route, options = task
    if route.steps:
        wide = examine(route, COMPILED)
        is_dense = not is_too_wide(case, options) and wide.status in ("unsupported", "inconclusive")
        return verdict if is_dense else wide
    verdicts = []
    for each, oracle in _questions(case, route, catalogue, options):
        if oracle.plan(case, each, options):
            verdicts.append(examine(each, oracle))
            if verdicts[-1].failed:
                break
    judged = [each for each in verdicts if each.failed] or [e for e in verdicts if e.method]
    if not judged:
        why = verdicts[0].message if verdicts else _why_not(case, route, catalogue)
        is_limit = verdict.status == "limit" and is_too_wide(case, options)
        return replace(verdict, message=f"{verdict.message}; {why}") if is_limit else verdict
    notes = [note for each in judged for note in each.notes]
    if judged[0].route != route:
        notes.append(f"run on {catalogue.simulator(judged[0].route).name}")
    return replace(judged[0], backend=route, notes=tuple(dict.fromkeys(notes)))


def _why_not(case: Case, route: Route, catalogue: Catalogue) -> str:
    circuit = wide_circuit(case)
    if circuit and (circuit.is_clifford or circuit.sparse):
        return f"no simulator of {route} takes such a circuit this wide"
    return "it is too entangled for a matrix product state" if circuit else OUT_OF_REACH


def _questions(
    case: Case, route: Route, catalogue: Catalogue, options: Options
) -> Iterator[tuple[Route, Oracle]]:
    """Where the route names no simulator, on the first that can hold the circuit."""
    names = [catalogue.simulator(route).name] if route.simulator else catalogue.wide_simulators
    fitting = [name for name in names if _fits(case, catalogue.simulators[name].holds)]
    for name in fitting[:1] if not (route.simulator and route.simulator.options) else ():
        there = replace(route, simulator=Part(name))
        if options.mode != "exact":
            yield there, WIDE_SHOTS
        for number, (estimator, quantity) in enumerate(catalogue.estimators_on(there)):
            if options.mode != "sampled" and (number == 0 or quantity == AMPLITUDES):
                yield there, WideValues(estimator, quantity)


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
