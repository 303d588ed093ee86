# Fails on cirq-core 1.8.0; passes once mended.
import cirq
from cirq.transformers.gauge_compiling import IdleMomentsGauge

q = cirq.LineQubit.range(2)
circuit = cirq.Circuit(
    cirq.measure(q[0], key='c_0'),
    cirq.H(q[1]),
    cirq.H(q[1]),
    cirq.H(q[1]),
    cirq.CNOT(q[0], q[1]),
)
IdleMomentsGauge(min_length=2, gauges='clifford')(circuit, rng_or_seed=1)
