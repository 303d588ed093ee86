# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np

q = cirq.LineQubit.range(1)
circuit = cirq.Circuit(cirq.global_phase_operation(np.exp(0j)),)
cirq.DensityMatrixSimulator(dtype=np.complex128).simulate(circuit, qubit_order=q)
