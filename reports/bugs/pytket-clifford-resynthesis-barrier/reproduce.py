# Fails on pytket 2.18.5; passes once mended.
from pytket.circuit import Circuit
from pytket.passes import CliffordResynthesis

circuit = Circuit(1)
circuit.add_barrier([circuit.qubits[0]])
CliffordResynthesis(allow_swaps=True).apply(circuit)
