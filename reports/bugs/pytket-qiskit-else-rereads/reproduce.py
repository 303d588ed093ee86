# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0, pytket 2.18.5, pytket-qiskit 0.79.0; passes once mended.
from pytket.extensions.qiskit import qiskit_to_tk
from qiskit import QuantumCircuit

circuit = QuantumCircuit(2, 1)
circuit.h(0)
circuit.measure(0, 0)
with circuit.if_test((circuit.cregs[0], 1)) as else_:
    circuit.measure(1, 0)
with else_:
    circuit.h(1)
circuit_2 = qiskit_to_tk(circuit)
wires = sorted(circuit_2.implicit_qubit_permutation().items())
listed = '\n'.join(map(str, [wires, circuit_2.bits, circuit_2.phase, *circuit_2]))
wrong = '[(q[0], q[0]), (q[1], q[1])]\n[c[0], tk_SCRATCH_BIT[0], tk_SCRATCH_BIT[1]]\n0.0\nH q[0];\nMeasure q[0] --> c[0];\nRangePredicate([1,1]) c[0], tk_SCRATCH_BIT[0];\nIF ([tk_SCRATCH_BIT[0]] == 1) THEN CircBox q[1], c[0];\nRangePredicate([1,1]) c[0], tk_SCRATCH_BIT[1];\nIF ([tk_SCRATCH_BIT[1]] == 0) THEN CircBox q[1];'
assert listed != wrong, f"WRONG: this is not the circuit that went in:\n{listed}"
