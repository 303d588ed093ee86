"""This module compiles a circuit with Qiskit, to give it an equivalent twin."""

from qiskit import QuantumCircuit, qasm2, transpile


def compiled(text, level):
    circuit = QuantumCircuit.from_qasm_str(text)
    gates = ["cx", "rz", "sx", "x"]
    return qasm2.dumps(transpile(circuit, basis_gates=gates, optimization_level=level))
