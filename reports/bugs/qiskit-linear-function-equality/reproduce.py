# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.library import LinearFunction
from qiskit.quantum_info import Operator

def matrices_of_equal_gates(first, second):
    if first.operation == second.operation:
        return (Operator(first.operation).data, Operator(second.operation).data)
    return None

circuit = QuantumCircuit(3)
circuit.append(LinearFunction([[0, 0, 1], [1, 0, 0], [0, 1, 0]]), [0, 1, 2])
circuit.append(LinearFunction([[1, 1], [0, 1]]), [2, 1])
matrices_of_equal_gates(circuit.data[0], circuit.data[1])
