# Fails on pytket 2.18.5, cirq-core 1.7.0, pytket-cirq 0.43.0; passes once mended.
from pytket.circuit import Circuit
from pytket.extensions.cirq import tk_to_cirq

circuit = Circuit(3)
q = circuit.qubits
circuit.CSWAP(q[0], q[1], q[2])
tk_to_cirq(circuit)
