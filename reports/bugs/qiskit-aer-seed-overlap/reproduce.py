# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from collections import Counter
from qiskit import QuantumCircuit
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(1, 1)
circuit.h(0)
circuit.measure(0, 0)
circuit.reset(0)
circuit.h(0)
circuit.measure(0, 0)

def run_once(seed):
    simulator = AerSimulator()
    result = simulator.run(circuit, shots=32, seed_simulator=seed).result()
    return Counter(result.get_counts())

seeds = range(172, 200)
tallies = [run_once(seed) for seed in seeds]
print(*tallies[:5], sep="\n")
moved = [sum((new - old).values()) for old, new in zip(tallies, tallies[1:])]
assert max(moved[::1]) > 1, "WRONG: neighbouring seeds give the same shots"
