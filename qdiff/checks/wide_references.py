"""This module works out what is known of a case that is too wide for a state vector."""

from __future__ import annotations

from qdiff.checks.case import Case
from qdiff.config.options import DENSE_QUBITS, Options
from qdiff.reference import Expected
from qdiff.reference.wide.circuits import WideCircuit, within_reach


def wide_circuit(case: Case) -> WideCircuit | None:
    return case.once("wide", lambda: within_reach(lambda: WideCircuit(case.circuit)))


def wide_expected(case: Case) -> Expected | None:
    """Returns the outcomes of a wide case, if they are few enough to list."""

    def listed() -> Expected | None:
        circuit = wide_circuit(case)
        outcomes = circuit and circuit.distribution
        return Expected(outcomes, None, frozenset()) if outcomes else None

    return case.once("wide outcomes", listed)


def method_for(case: Case, options: Options) -> str | None:
    """Returns the name of the reference that knows all the case's outcomes, if one does."""
    circuit = wide_circuit(case) if options.may_go_wide else None
    if circuit and circuit.is_clifford:
        return "stabilizers"
    return "sparse states" if circuit and circuit.sparse else None


def is_too_wide(case: Case, options: Options) -> bool:
    return case.circuit.num_qubits > max(options.max_qubits, DENSE_QUBITS)
