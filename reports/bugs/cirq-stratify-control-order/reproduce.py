# Fails on cirq-core 1.8.0; passes once mended.
import cirq

q = cirq.LineQubit.range(2)
circuit = cirq.Circuit(
    cirq.measure(q[0], key='c_0'),
    cirq.H(q[0]).with_classical_controls('c_0'),
    cirq.H(q[1]).with_classical_controls('c_0'),
    cirq.H(q[1]),
    cirq.measure(q[1], key='c_1'),
)
circuit_2 = cirq.stratified_circuit(circuit)
cirq.Simulator(seed=177).run(circuit_2, repetitions=4096)
