"""This module takes out the channels that `with_noise` puts behind the last measurements.

They change no outcome, but with them no one state holds the exact result.
"""

from __future__ import annotations

from typing import Any

from qdiff_adapters.cirq.native import Native
from qdiff_adapters.script import Script


def without_late_channels(script: Script, native: Native) -> Native:
    real = script.peek(native.circuit)
    if _without_late_channels(real) is real:
        return native
    circuit = script.helper(_without_late_channels)(native.circuit)
    return native._replace(circuit=script.let("circuit", circuit))


def _without_late_channels(circuit: Any) -> Any:
    import cirq

    measurements = circuit.findall_operations(cirq.is_measurement)
    first = min((index for index, _ in measurements), default=len(circuit))
    late, busy = [], set()
    for index in reversed(range(first + 1, len(circuit))):
        for op in circuit[index]:
            is_other = (
                cirq.is_measurement(op) or cirq.has_unitary(op) or op.gate == cirq.ResetChannel()
            )
            if op.gate is not None and not is_other and busy.isdisjoint(op.qubits):
                late.append((index, op))
            else:
                busy.update(op.qubits)
    if late:
        circuit = circuit.copy()
        circuit.batch_remove(late)
    return circuit
