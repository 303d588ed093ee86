"""What an audit costs, as ratios to the program alone. `python audit.py [PROGRAM...]`

It needs an otherwise idle machine.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from qdiff.audit.program import recording_variables

ROUNDS = 3
PROGRAMS = {
    "a short script": (Path(__file__).parents[1] / "docs/examples/train.py").read_text(),
    "100,000 calls of Qiskit": """
from qiskit import QuantumCircuit
from qiskit.quantum_info import Statevector
for step in range(100_000):
    circuit = QuantumCircuit(2)
    circuit.ry(step, 0), circuit.cx(0, 1)
    Statevector(circuit)
""",
    "compiling in Qiskit": """
from qiskit import transpile
from qiskit.circuit.random import random_circuit
from qiskit.providers.fake_provider import GenericBackendV2
device = GenericBackendV2(12, seed=1)
for seed in range(100):
    transpile(random_circuit(8, 10, measure=True, seed=seed), device, seed_transpiler=1)
""",
    "sweeps in Cirq": """
import cirq, sympy
qubits, angle = cirq.LineQubit.range(6), sympy.Symbol("a")
circuit = cirq.Circuit(map(cirq.ry(angle), qubits), map(cirq.CZ, qubits, qubits[1:]))
circuit += cirq.measure(*qubits)
for _ in range(100):
    cirq.Simulator().run_sweep(circuit, cirq.Linspace("a", 0, 1, 20), 1000)
""",
    "training in PennyLane": """
import pennylane as qml
@qml.qnode(qml.device("default.qubit"))
def energy(weights):
    qml.StronglyEntanglingLayers(weights, range(4))
    return qml.expval(qml.Z(0) @ qml.Z(3))
weights, optimiser = qml.numpy.full((2, 4, 3), 0.3), qml.GradientDescentOptimizer()
for _ in range(300):
    weights = optimiser.step(energy, weights)
""",
}


def seconds(command, variables=()):
    began = time.perf_counter()
    subprocess.run(command, env={**os.environ, **dict(variables)}, capture_output=True, check=True)
    return time.perf_counter() - began


def ratios(program):
    """Returns the seconds alone, and the ratios while recording and of the whole audit."""
    alone = seconds(command := [sys.executable, "-c", program])
    with tempfile.TemporaryDirectory() as folder:
        recording = seconds(command, recording_variables(Path(folder), os.environ))
    whole = seconds([sys.executable, "-m", "qdiff", "audit", "--", *command])
    return alone, recording / alone, whole / alone


if __name__ == "__main__":
    for name in sys.argv[1:] or PROGRAMS:
        columns = zip(*(ratios(PROGRAMS[name]) for _ in range(ROUNDS)), strict=True)
        alone, recording, whole = map(statistics.median, columns)
        print(f"{name}: {alone:.1f} s alone; recording {recording:.2f}, whole audit {whole:.2f}")
