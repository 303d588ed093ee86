# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np

q = cirq.LineQubit.range(2)
circuit = cirq.Circuit(
    cirq.H(q[0]),
    cirq.measure(q[0], key='c_0'),
    cirq.H(q[0]),
    cirq.measure(q[1], key='c_0'),
)
circuit_2 = cirq.defer_measurements(circuit)
result = cirq.Simulator(seed=177).run(circuit_2, repetitions=500)
rows = np.hstack([result.records[key][:, -1] for key in ['c_0']])
share = sum(list(row) == [0] for row in rows) / 500
assert abs(share - 1) < 0.23, f"WRONG: 0 has {share} of the shots, not 1"
