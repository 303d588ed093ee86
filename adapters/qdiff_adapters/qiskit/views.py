"""These views are what Qiskit says of a gate in several ways. See `qdiff_adapters.views`."""

from __future__ import annotations

from typing import Any

from qiskit.circuit import Gate

from qdiff_adapters.qiskit.native import is_from_library, legacy_condition
from qdiff_adapters.views import Views


def _describe(instruction: Any) -> tuple[str, set[Any]] | None:
    gate = instruction.operation
    if not (isinstance(gate, Gate) and is_from_library(gate)) or legacy_condition(gate):
        return None
    if gate.name == "PauliEvolution":  # whose definition is documented as an approximation
        return None
    if not (gate.num_qubits and (hasattr(gate, "__array__") or gate.definition)):
        return None
    return getattr(gate, "base_class", type(gate)).__name__, set(instruction.qubits)


def _matrix_and_definition(instruction: Any) -> Any:
    from qiskit.quantum_info import Operator

    gate = instruction.operation
    if hasattr(gate, "__array__") and gate.definition is not None:
        return gate.to_matrix(), Operator(gate.definition).data
    return None


def _inverse_and_adjoint(instruction: Any) -> Any:
    from qiskit.quantum_info import Operator

    gate = instruction.operation
    return Operator(gate.inverse()).data, Operator(gate).adjoint().data


def _powers_and_products(instruction: Any) -> Any:
    from qiskit.quantum_info import Operator

    gate = instruction.operation
    whole, square, root = (Operator(each).data for each in (gate, gate.power(2), gate.power(0.5)))
    return [square, root @ root], [whole @ whole, whole]


def _controlled_and_block(instruction: Any) -> Any:
    import numpy as np
    from qiskit.quantum_info import Operator

    gate = instruction.operation
    if gate.num_qubits > 3 or gate.definition is None:  # control() works on the definition
        return None
    block = np.eye(2 << gate.num_qubits, dtype=complex)
    block[::2, ::2] = Operator(gate).data
    return Operator(gate.control(1, ctrl_state=0, annotated=False)).data, block


def _copies_and_original(instruction: Any) -> Any:
    import copy

    from qiskit.quantum_info import Operator

    gate = instruction.operation
    copies = [Operator(each).data for each in (gate.copy(), copy.deepcopy(gate))]
    return copies, [Operator(gate).data] * 2


def _matrices_of_equal_gates(first: Any, second: Any) -> Any:
    from qiskit.quantum_info import Operator

    if first.operation == second.operation:
        return Operator(first.operation).data, Operator(second.operation).data
    return None


def _both_orders_of_commuting_gates(first: Any, second: Any) -> Any:
    from qiskit import QuantumCircuit
    from qiskit.circuit.commutation_library import SessionCommutationChecker as checker
    from qiskit.quantum_info import Operator

    if not checker.commute(first.operation, first.qubits, [], second.operation, second.qubits, []):
        return None
    qubits = list(dict.fromkeys(first.qubits + second.qubits))
    orders = [first, second], [second, first]
    return [Operator(QuantumCircuit.from_instructions(e, qubits=qubits)).data for e in orders]


VIEWS = Views(
    lambda _, program: program.circuit.data,
    _describe,
    {
        "its matrix and its definition": _matrix_and_definition,
        "its inverse and its matrix": _inverse_and_adjoint,
        "its powers and its matrix": _powers_and_products,
        "its controlled form and its matrix": _controlled_and_block,
        "it and its copy": _copies_and_original,
    },
    {
        "equality and the matrices": _matrices_of_equal_gates,
        "commutation and the matrices": _both_orders_of_commuting_gates,
    },
)
