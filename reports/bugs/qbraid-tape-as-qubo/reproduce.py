# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0, qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0, qbraid 0.13.0, pyqasm 1.4.0; passes once mended.
import pennylane as qml
from qbraid import transpile

with qml.tape.QuantumTape() as tape:
    qml.sample(wires=range(1))
transpile(qml.map_wires(tape, {0: 'w1'})[0][0], 'qiskit')
