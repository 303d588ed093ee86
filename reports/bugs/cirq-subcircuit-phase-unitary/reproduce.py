# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np
from cirq.transformers import insertion_sort_transformer

q = cirq.LineQubit.range(2)
g0 = cirq.FrozenCircuit([cirq.H(q[0]), cirq.global_phase_operation(np.exp(0j))])
circuit = cirq.Circuit(
    cirq.CircuitOperation(g0, qubit_map={q[0]: q[1]}).controlled_by(q[0]),
    cirq.measure(q[0], key='c_0'),
    cirq.measure(q[1], key='c_1'),
)
insertion_sort_transformer(circuit)
