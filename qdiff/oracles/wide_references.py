"""What is known of a case that is too wide for a state vector."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from qdiff.config.options import DENSE_QUBITS, Options
from qdiff.ir.observables import Term
from qdiff.oracles import scripts
from qdiff.oracles.answer import Answer
from qdiff.oracles.case import Case
from qdiff.oracles.oracle import Check
from qdiff.oracles.verdict import Verdict
from qdiff.reference import Expected
from qdiff.reference.wide.circuits import WideCircuit, within_reach
from qdiff.workers import Catalogue, Part
from qdiff_adapters.protocol import Estimates


def wide_circuit(case: Case) -> WideCircuit | None:
    return case.once("wide", lambda: within_reach(lambda: WideCircuit(case.circuit)))


def wide_expected(case: Case) -> Expected | None:
    """If its outcomes are few enough to list."""

    def listed() -> Expected | None:
        circuit = wide_circuit(case)
        outcomes = circuit and circuit.distribution
        return Expected(outcomes, None, frozenset()) if outcomes else None

    return case.once("wide outcomes", listed)


def method_for(case: Case, options: Options) -> str | None:
    """The reference that knows all its outcomes."""
    circuit = wide_circuit(case) if options.may_go_wide else None
    if circuit and circuit.is_clifford:
        return "stabilizers"
    return "sparse states" if circuit and circuit.sparse else None


def is_too_wide(case: Case, options: Options) -> bool:
    return case.circuit.num_qubits > max(options.max_qubits, DENSE_QUBITS)


def value_check(failure: Verdict, catalogue: Catalogue, term: Term, gap: float) -> Iterator[Check]:
    """Shows that a Pauli string's mean is not its weight, on each simulator that goes so wide."""
    letters = "".join(letter for _, letter in term.factors)
    observable = [(1.0, letters, [qubit for qubit, _ in term.factors])]

    def ending(answer: Answer) -> str:
        return scripts.two_numbers(answer, "np.ravel(values)[0]", round(term.weight, 12), gap)

    for name in catalogue.wide_simulators:
        route = replace(failure.route, simulator=Part(name))
        for estimator, _ in catalogue.estimators_on(route)[:1]:
            query = Estimates(estimator, [observable])
            yield scripts.ending_with(ending, replace(failure, route=route), query)
