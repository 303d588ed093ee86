# Fails on qiskit 2.3.0, qiskit-aer 0.17.2, qiskit-qasm3-import 0.6.0, pennylane 0.45.1, pennylane-lightning 0.45.0, pennylane-qiskit 0.45.0; passes once mended.
import pennylane as qml
from qiskit import QuantumCircuit
from qiskit.circuit.classical import expr

circuit = QuantumCircuit(1, 2)
circuit.measure([0, 0], [0, 1])
with circuit.if_test(expr.logic_or(expr.equal(circuit.cregs[0], 2), expr.equal(circuit.cregs[0], 1))):
    pass
qml.tape.make_qscript(qml.from_qiskit(circuit))()
