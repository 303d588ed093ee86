# Fails on cirq-core 1.8.0; passes once mended.
import cirq

q = cirq.LineQubit.range(2)
circuit = cirq.Circuit(
    cirq.measure(q[0], key='c_0'),
    cirq.ry(0.0).controlled().on(q[0], q[1]).with_classical_controls('c_0'),
)
circuit.to_qasm(precision=10, qubit_order=q)
