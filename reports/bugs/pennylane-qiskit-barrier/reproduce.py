# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0, qiskit 2.3.0, qiskit-aer 0.17.2, qiskit-qasm3-import 0.6.0, pennylane-qiskit 0.45.0; passes once mended.
import pennylane as qml
from pennylane_qiskit.converter import circuit_to_qiskit

with qml.tape.QuantumTape() as tape:
    qml.Barrier(wires=[0])
circuit_to_qiskit(tape, 1)
