# Fails on cirq-core 1.8.0; passes once mended.
import cirq

q = cirq.LineQubit.range(1)
operations = [
    cirq.measure(q[0], key='c_0'),
    cirq.H(q[0]).with_classical_controls('c_0'),
    cirq.measure(q[0], key='c_0'),
]
circuit = cirq.Circuit(operations, strategy=cirq.InsertStrategy.NEW)
cirq.defer_measurements(circuit)
