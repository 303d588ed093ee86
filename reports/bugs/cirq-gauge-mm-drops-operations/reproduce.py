# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np
from cirq.transformers.gauge_compiling import CPhaseGaugeTransformerMM

q = cirq.LineQubit.range(3)
circuit = cirq.Circuit(
    cirq.H(q[0]),
    cirq.measure(q[0], key='c_0'),
    cirq.H(q[1]).with_classical_controls('c_0'),
    cirq.CZ(q[0], q[2]),
    cirq.measure(q[1], key='c_1'),
)
circuit_2 = CPhaseGaugeTransformerMM()(circuit, rng_or_seed=1)
result = cirq.Simulator(seed=177).run(circuit_2, repetitions=1000)
rows = np.hstack([result.records[key][:, -1] for key in ['c_0', 'c_1']])
share = sum(list(row) == [1, 0] for row in rows) / 1000
assert abs(share - 0.25) < 0.13, f"WRONG: 10 has {share} of the shots, not 0.25"
