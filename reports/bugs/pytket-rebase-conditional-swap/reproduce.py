# Fails on pytket 2.18.5; passes once mended.
from pytket.circuit import Circuit, OpType
from pytket.passes import AutoRebase

circuit = Circuit(2)
q = circuit.qubits
c = circuit.add_c_register('c0', 1)
c_2 = circuit.add_c_register('c1', 2)
circuit.SWAP(q[0], q[1], condition_bits=[c[0]], condition_value=1)
circuit.Measure(q[0], c_2[0])
circuit.Measure(q[1], c_2[1])
AutoRebase(gateset={OpType.CX, OpType.Rz, OpType.Rx}, allow_swaps=True).apply(circuit)
