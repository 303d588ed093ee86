"""These steps use Cirq's functions from a matrix to gates.

Each replaces every gate of its width.
"""

from __future__ import annotations

from typing import Any

from qdiff_adapters.cirq.native import Native, limit_work, with_circuit
from qdiff_adapters.cirq.transformers import find
from qdiff_adapters.interface import Promise, Step
from qdiff_adapters.script import Script

# The KAK decomposition has a tolerance of 1e-8 on quantities that are squares of angles.
_PROMISE = Promise(1e-6)


def _replaced(circuit: Any, width: int, synthesise: Any, function: Any) -> Any:
    import cirq

    def gates_of(op: Any, _: int) -> Any:
        if len(op.qubits) != width or not cirq.has_unitary(op):
            return op
        return list(cirq.flatten_to_ops(synthesise(function, cirq.unitary(op), *op.qubits)))

    return cirq.map_operations_and_unroll(circuit, gates_of)


def _on_one(function: Any, matrix: Any, qubit: Any) -> Any:
    return [gate.on(qubit) for gate in function(matrix)]


def _qubits_first(function: Any, matrix: Any, *qubits: Any) -> Any:
    return function(*qubits, matrix)


def _as_a_list(function: Any, matrix: Any, *qubits: Any) -> Any:
    return function(list(qubits), matrix)


def _with_partial_czs(function: Any, matrix: Any, *qubits: Any) -> Any:
    return function(*qubits, matrix, allow_partial_czs=True)


def _diagonal_first(function: Any, matrix: Any, *qubits: Any) -> Any:
    import cirq

    diagonal, operations = function(*qubits, matrix)
    return [cirq.MatrixGate(diagonal).on(*qubits), operations]


def _in_fsim(function: Any, matrix: Any, *qubits: Any) -> Any:
    import cirq

    return function(matrix, fsim_gate=cirq.FSimGate(1.4, 0.3), qubits=qubits).all_operations()


def _step(name: str, width: int, call: Any) -> Step:
    def run(script: Script, native: Native) -> Native:
        function = find(script, name)
        limit_work(script, native, 0.02 * width**2)
        made = script.helper(_replaced)(native.circuit, width, script.helper(call), function)
        return with_circuit(script, native, made)

    summary = f"synthesises each {width}-qubit gate from its matrix"
    return Step(name, "compile", summary, run, promise=_PROMISE._replace(per_result=True))


STEPS = [
    _step("single_qubit_matrix_to_gates", 1, _on_one),
    _step("two_qubit_matrix_to_cz_operations", 2, _with_partial_czs),
    _step("two_qubit_matrix_to_diagonal_and_cz_operations", 2, _diagonal_first),
    _step("two_qubit_matrix_to_ion_operations", 2, _qubits_first),
    _step("two_qubit_matrix_to_sqrt_iswap_operations", 2, _qubits_first),
    _step("decompose_two_qubit_interaction_into_four_fsim_gates", 2, _in_fsim),
    _step("three_qubit_matrix_to_operations", 3, _qubits_first),
    _step("quantum_shannon_decomposition", 3, _as_a_list),
]
