"""The repr of WaitGate loses its number of qubits."""

# route: cirq+repr

import cirq

circuit = cirq.Circuit(cirq.wait(*cirq.LineQubit.range(2), nanos=10))
