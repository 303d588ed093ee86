# Fails on cirq-core 1.8.0; passes once mended.
import cirq
from cirq.transformers import insertion_sort_transformer

q = cirq.LineQubit.range(2)
circuit = cirq.Circuit(
    cirq.H(q[1]),
    cirq.CNOT(q[0], q[1]),
    cirq.measure(q[0], key='c_0'),
    cirq.measure(q[1], key='c_1'),
)
circuit_2 = cirq.merge_k_qubit_unitaries_to_circuit_op(circuit, k=2)
insertion_sort_transformer(circuit_2)
