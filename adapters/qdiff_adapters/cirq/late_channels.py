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
    moments = list(circuit)
    busy: set[object] = set()
    for index in reversed(range(first + 1, len(moments))):
        kept = [
            op
            for op in moments[index]
            if op.gate is None
            or isinstance(op.gate, cirq.ResetChannel)
            or cirq.is_measurement(op)
            or cirq.has_unitary(op)
            or busy.intersection(op.qubits)
        ]
        moments[index] = cirq.Moment(kept)
        busy.update(moments[index].qubits)
    return circuit if sum(map(len, moments)) == sum(map(len, circuit)) else cirq.Circuit(moments)
