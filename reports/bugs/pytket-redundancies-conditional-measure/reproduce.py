# Fails on pytket 2.18.5; passes once mended.
from pytket.circuit import Circuit
from pytket.passes import RemoveRedundancies

circuit = Circuit(1)
q = circuit.qubits
c = circuit.add_c_register('c', 1)
circuit.Measure(q[0], c[0])
circuit.Measure(q[0], c[0], condition_bits=[c[0]], condition_value=0)
RemoveRedundancies().apply(circuit)
