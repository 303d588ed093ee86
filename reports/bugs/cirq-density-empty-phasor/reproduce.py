# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np

q = cirq.LineQubit.range(1)
circuit = cirq.Circuit(
    cirq.CircuitOperation(cirq.FrozenCircuit(cirq.PauliSumExponential(cirq.PauliSum.from_pauli_strings([cirq.DensePauliString('I').on(q[0]) * 1.0]), -0.0))),
)
cirq.DensityMatrixSimulator(dtype=np.complex128).simulate(circuit, qubit_order=q)
