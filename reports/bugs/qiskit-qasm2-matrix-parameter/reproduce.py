# qiskit, export (qasm2): TypeError: only 0-dimensional arrays can be converted to Python
# scalars
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

import qiskit.qasm2 as qasm2
from qiskit import ClassicalRegister
from qiskit import QuantumCircuit
from qiskit import QuantumRegister
from qiskit.circuit.library import HGate

creg = ClassicalRegister(2, 'c')
circuit = QuantumCircuit(QuantumRegister(2, 'q'), creg)
circuit.append(HGate().power(2).control(1, annotated=False), [0, 1])
circuit.measure(0, 0)
circuit.measure(1, 1)
qasm2.dumps(circuit)
