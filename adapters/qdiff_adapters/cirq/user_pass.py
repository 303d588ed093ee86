"""This module runs a user's transformer or function on a circuit."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cirq

from qdiff_adapters.cirq.native import Native, with_circuit
from qdiff_adapters.interface import Unmeasured
from qdiff_adapters.protocol import Turns
from qdiff_adapters.script import Script
from qdiff_adapters.user_pass import require, require_last


def apply_pass(script: Script, native: Native, given: Any) -> Native:
    require(script.peek(given), callable, "a transformer or a function")
    result = given(native.circuit.unfreeze(copy=True))
    require(script.peek(result), cirq.AbstractCircuit, "the pass to return a cirq.Circuit")
    is_frozen = isinstance(script.peek(result), cirq.FrozenCircuit)
    return with_circuit(script, native, result.unfreeze() if is_frozen else result)


def unmeasured(script: Script, native: Native, bits: Sequence[int]) -> Unmeasured:
    keys = sorted({native.keys[bit] for bit in bits if bit in native.keys})
    parts = script.let("parts", script.helper(_split_off_measurements)(native.circuit, keys))
    circuit, final = script.let("unmeasured", parts[0]), parts[1]
    taken = list(script.peek(final))  # not a set, since a KrausChannel has no hash
    require_last(
        script.peek(circuit).all_measurement_key_names().isdisjoint(keys)
        and script.peek(native.circuit).are_all_matches_terminal(taken.__contains__)
    )

    def measure(after: Native) -> Native:
        return with_circuit(script, after, after.circuit + final)

    return Unmeasured(native._replace(circuit=circuit), measure)


def _split_off_measurements(circuit: Any, keys: list[str]) -> Any:
    """Returns the circuit without the measurements that qdiff added, and those."""
    import cirq

    moments, final = [], []
    for moment in circuit:
        added = [
            op for op in moment if isinstance(op.gate, cirq.MeasurementGate) and op.gate.key in keys
        ]
        final += added
        if not added:
            moments.append(moment)
        elif len(added) < len(moment):
            moments.append(cirq.Moment(op for op in moment if op not in added))
    rest = circuit[:0]  # which keeps its tags
    rest.append(moments)
    return rest, final


def with_input(script: Script, native: Native, turns: Turns) -> Native:
    circuit = script.helper(_on_input)(native.circuit, native.qubits, turns)
    return native._replace(circuit=script.let("on_input", circuit))


def _on_input(circuit: Any, qubits: Any, turns: Any) -> Any:
    import cirq

    front = [(cirq.ry(y)(qubit), cirq.rz(z)(qubit)) for qubit, (y, z) in zip(qubits, turns)]
    return cirq.Circuit(front) + circuit


def is_equal(before: Native, after: Native) -> bool:
    try:
        return bool(before.circuit == after.circuit)
    except ValueError:  # as comparing two KrausChannels of different shapes does
        return False


def gate_names(script: Script, native: Native) -> Any:
    return script.helper(_gate_names)(native.circuit)


def _gate_names(circuit: Any) -> Any:
    """Yields the name of each gate's public class: that of `cirq.X` is XPowGate."""
    import cirq

    operations = list(circuit.all_operations())
    for operation in operations:
        if isinstance(operation.untagged, cirq.ClassicallyControlledOperation):
            operation = operation.without_classical_controls()
        if type(operation.untagged).__name__ in ("If", "While"):
            operations.append(operation.untagged.sub_operation)
        elif isinstance(operation.untagged, cirq.CircuitOperation):
            operations += operation.untagged.circuit.all_operations()
        elif operation.qubits and cirq.has_unitary(operation):
            names = [kind.__name__ for kind in type(operation.gate or operation).__mro__]
            powers = [name for name in names if name.endswith("PowGate")]
            yield (powers or names)[0]
