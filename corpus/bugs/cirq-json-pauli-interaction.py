"""PauliInteractionGate loses its exponent in JSON."""

# route: cirq+json

import cirq

gate = cirq.PauliInteractionGate(cirq.X, True, cirq.Y, False, exponent=0.5)
circuit = cirq.Circuit(gate.on(*cirq.LineQubit.range(2)))
