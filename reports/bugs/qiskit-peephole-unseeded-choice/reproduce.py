# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from math import pi
from qiskit import QuantumCircuit, transpile
from qiskit.circuit.library import RC3XGate
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(4)
circuit.append(RC3XGate(), [2, 0, 3, 1])
circuit.rx(-pi / 2, 0)

def run_once():
    compiled = transpile(circuit, optimization_level=2, backend=AerSimulator(), seed_transpiler=1)
    return [(each.params, each.qubits) for each in compiled.data]

results = [run_once() for _ in range(30)]
assert results.count(results[0]) == len(results), "WRONG: one seed gives two results"
