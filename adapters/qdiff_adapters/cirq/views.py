"""These views are what Cirq says of an operation in several ways. See `qdiff_adapters.views`."""

from __future__ import annotations

from typing import Any

import cirq

from qdiff_adapters.views import Views


def _operations_of(circuit: Any) -> Any:
    return list(circuit.all_operations())


def _describe(op: Any) -> tuple[str, set[Any]] | None:
    if op.gate is None or not op.qubits or not cirq.has_unitary(op):
        return None
    inner = getattr(op.gate, "sub_gate", None)
    if isinstance(inner or op.gate, cirq.CliffordGate):  # whose global phase is not defined
        return None
    return " of ".join(type(each).__name__ for each in (op.gate, inner) if each), set(op.qubits)


def _unitary_and_decomposition(op: Any) -> Any:
    import cirq

    parts = cirq.decompose_once(op, None)
    if parts is None or not set(op.qubits) >= cirq.Circuit(parts).all_qubits():
        return None
    return cirq.unitary(op), cirq.Circuit(parts).unitary(op.qubits, op.qubits)


def _unitary_and_application(op: Any) -> Any:
    import cirq

    return cirq.unitary(op), cirq.Circuit(op).unitary(op.qubits)


def _inverse_and_adjoint(op: Any) -> Any:
    import cirq

    inverse = cirq.inverse(op, None)
    if inverse is None:
        return None
    return cirq.Circuit(inverse).unitary(op.qubits, op.qubits), cirq.unitary(op).conj().T


def _powers_and_products(op: Any) -> Any:
    import cirq

    powers = [cirq.pow(op, exponent, None) for exponent in (2, 0.5)]
    if any(each is None for each in powers):
        return None
    square, root = (cirq.Circuit(each).unitary(op.qubits, op.qubits) for each in powers)
    whole = cirq.unitary(op)
    return [square, root @ root], [whole @ whole, whole]


def _controlled_and_block(op: Any) -> Any:
    import cirq
    import numpy as np

    whole, control = cirq.unitary(op), cirq.NamedQubit("control")
    controlled = cirq.Circuit(op.controlled_by(control)).unitary([control, *op.qubits], op.qubits)
    return controlled, cirq.block_diag(np.eye(len(whole), dtype=complex), whole)


def _copies_and_original(op: Any) -> Any:
    import copy
    import pickle

    import cirq

    copies = copy.deepcopy(op), pickle.loads(pickle.dumps(op))
    return [cirq.unitary(each) for each in copies], [cirq.unitary(op)] * 2


def _pauli_expansion_and_unitary(op: Any) -> Any:
    import cirq

    expansion = cirq.pauli_expansion(op.gate, default=None) if len(op.qubits) < 4 else None
    if expansion is None:
        return None
    terms = (
        weight * cirq.unitary(cirq.DensePauliString(word)) for word, weight in expansion.items()
    )
    return sum(terms), cirq.unitary(op.gate)


def _unitaries_of_equal_operations(first: Any, second: Any) -> Any:
    import cirq

    if first != second:
        return None
    return [cirq.Circuit(each).unitary(first.qubits) for each in (first, second)]


def _both_orders_of_commuting_operations(first: Any, second: Any) -> Any:
    import cirq

    if not cirq.commutes(first, second, default=False):
        return None
    return cirq.Circuit(first, second).unitary(), cirq.Circuit(second, first).unitary()


VIEWS = Views(
    lambda script, native: script.helper(_operations_of)(native.circuit),
    _describe,
    {
        "its unitary and its decomposition": _unitary_and_decomposition,
        "its unitary and its application": _unitary_and_application,
        "its inverse and its unitary": _inverse_and_adjoint,
        "its powers and its unitary": _powers_and_products,
        "its controlled form and its unitary": _controlled_and_block,
        "it and its copy": _copies_and_original,
        "its Pauli expansion and its unitary": _pauli_expansion_and_unitary,
    },
    {
        "equality and the unitaries": _unitaries_of_equal_operations,
        "commutation and the unitaries": _both_orders_of_commuting_operations,
    },
)
