# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit, transpile
from qiskit.transpiler import CouplingMap

circuit = QuantumCircuit(3)
circuit.cx(0, 1)

def run_once():
    compiled = transpile(circuit, optimization_level=2, basis_gates=['rz', 'sx', 'x', 'cx'], coupling_map=CouplingMap.from_grid(2, 2), seed_transpiler=1)
    return compiled.layout.initial_index_layout()

results = [run_once() for _ in range(30)]
assert results.count(results[0]) == len(results), "WRONG: one seed gives two results"
