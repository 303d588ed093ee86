# Fails on pytket 2.18.5; passes once mended.
from pytket.circuit import Circuit
from pytket.passes import ComposePhasePolyBoxes

circuit = Circuit(1)
q = circuit.qubits
c = circuit.add_c_register('c0', 1)
circuit.add_c_register('c1', 1)
circuit.Measure(q[0], c[0])
ComposePhasePolyBoxes().apply(circuit)
