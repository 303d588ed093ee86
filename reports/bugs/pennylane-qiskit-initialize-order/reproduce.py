# Fails on qiskit 2.3.0, qiskit-aer 0.17.2, qiskit-qasm3-import 0.6.0, pennylane 0.45.1, pennylane-lightning 0.45.0, pennylane-qiskit 0.45.0; passes once mended.
import pennylane as qml
from qiskit import QuantumCircuit

circuit = QuantumCircuit(2)
circuit.initialize([0, 1, 0, 0])
tape = qml.tape.make_qscript(qml.from_qiskit(circuit))()
lines = [f"{op.name} {getattr(op, 'parameters', [])} {list(op.wires)}" for op in tape.operations]
listed = '\n'.join([*lines, *(f'{type(e).__name__} {list(e.wires)}' for e in tape.measurements)])
wrong = 'StatePrep [array([0.+0.j, 1.+0.j, 0.+0.j, 0.+0.j])] [0, 1]'
assert listed != wrong, f"WRONG: this is not the circuit that went in:\n{listed}"
