"""This module runs a user's transformer or function on a circuit."""

from __future__ import annotations

from typing import Any

import cirq

from qdiff_adapters.cirq.native import Native, with_circuit
from qdiff_adapters.script import Script
from qdiff_adapters.user_pass import require


def apply_pass(script: Script, native: Native, given: Any) -> Native:
    require(script.peek(given), callable, "a transformer or a function")
    result = given(native.circuit.unfreeze(copy=True))
    require(script.peek(result), cirq.AbstractCircuit, "the pass to return a cirq.Circuit")
    is_frozen = isinstance(script.peek(result), cirq.FrozenCircuit)
    return with_circuit(script, native, result.unfreeze() if is_frozen else result)


def is_equal(before: Native, after: Native) -> bool:
    return bool(before.circuit == after.circuit)


def gate_names(script: Script, native: Native) -> Any:
    return script.helper(_gate_names)(native.circuit)


def _gate_names(circuit: Any) -> Any:
    """Yields the name of each gate's public class: that of `cirq.X` is XPowGate."""
    import cirq

    operations = list(circuit.all_operations())
    for operation in operations:
        if isinstance(operation.untagged, cirq.ClassicallyControlledOperation):
            operation = operation.without_classical_controls()
        if isinstance(operation.untagged, cirq.CircuitOperation):
            operations += operation.untagged.circuit.all_operations()
        elif operation.qubits and cirq.has_unitary(operation):
            names = [kind.__name__ for kind in type(operation.gate or operation).__mro__]
            powers = [name for name in names if name.endswith("PowGate")]
            yield (powers or names)[0]
