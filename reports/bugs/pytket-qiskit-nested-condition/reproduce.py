# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0, pytket 2.18.5, pytket-qiskit 0.79.0; passes once mended.
from pytket.extensions.qiskit import qiskit_to_tk
from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister

creg = ClassicalRegister(2, 'c0')
circuit = QuantumCircuit(QuantumRegister(1, 'q'), creg, ClassicalRegister(2, 'c1'))
circuit.measure(0, 3)
with circuit.if_test((circuit.clbits[3], 1)):
    circuit.measure(0, 0)
    circuit.measure(0, 1)
    with circuit.if_test((creg, 0)):
        pass
qiskit_to_tk(circuit)
