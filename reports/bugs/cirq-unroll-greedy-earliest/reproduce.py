# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np

q = cirq.LineQubit.range(3)
circuit = cirq.Circuit(
    cirq.H(q[2]),
    cirq.H(q[1]),
    cirq.H(q[1]),
    cirq.CNOT(q[2], q[0]),
    [cirq.measure(qubit, key=f'c_{qubit.x}') for qubit in q],
)
circuit_2 = cirq.merge_k_qubit_unitaries_to_circuit_op(circuit, k=2)
circuit_3 = cirq.unroll_circuit_op_greedy_earliest(circuit_2, deep=True, tags_to_check=None)
result = cirq.Simulator(seed=177).run(circuit_3, repetitions=500)
rows = np.hstack([result.records[key][:, -1] for key in ['c_0', 'c_1', 'c_2']])
share = sum(list(row) == [0, 0, 0] for row in rows) / 500
assert abs(share - 0.5) < 0.25, f"WRONG: 000 has {share} of the shots, not 0.5"
