# cirq, compile (defer_measurements): ValueError: Deferred measurement for key=c_0 not found.
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq

q = cirq.LineQubit.range(1)
operations = [
    cirq.measure(q[0], key='c_0'),
    cirq.H.on(q[0]).with_classical_controls('c_0'),
    cirq.measure(q[0], key='c_0'),
]
circuit = cirq.Circuit(operations, strategy=cirq.InsertStrategy.NEW)
cirq.defer_measurements(circuit)
