# cirq, compile (IdleMomentsGauge): TypeError: cirq.unitary failed. Value doesn't have a (non-
# parameterized) unitary effect. type: <class 'cirq.ops.measurement_gate.MeasurementGate'>
# value: cirq.MeasurementGate(1, cirq.MeasurementKey(name='c_0'), ()) The given value [...]
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
from cirq.transformers.gauge_compiling import IdleMomentsGauge

q = cirq.LineQubit.range(2)
operations = [
    cirq.measure(q[0], key='c_0'),
    cirq.H.on(q[1]),
    cirq.H.on(q[1]),
    cirq.H.on(q[1]),
    cirq.CNOT.on(q[0], q[1]),
]
circuit = cirq.Circuit(operations)
IdleMomentsGauge(min_length=2, gauges='clifford')(circuit, rng_or_seed=1)
