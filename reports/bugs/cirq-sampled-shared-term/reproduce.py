# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np

q = cirq.LineQubit.range(1)
circuit = cirq.Circuit()
simulator = cirq.Simulator(seed=177)
observables = [
    cirq.PauliSum.from_pauli_strings([cirq.PauliString({q[0]: cirq.Z}, coefficient=1.0)]),
    cirq.PauliSum.from_pauli_strings([cirq.PauliString({q[0]: cirq.Z}, coefficient=1.0)]),
]
values = simulator.sample_expectation_values(circuit, observables, num_samples=1000)
observed, expected = np.ravel(values)[0], 1
assert abs(observed - expected) < 0.5, f"WRONG: the value is {observed}, not {expected}"
