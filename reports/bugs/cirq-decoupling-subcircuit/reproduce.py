# Fails on cirq-core 1.8.0; passes once mended.
import cirq

q = cirq.LineQubit.range(1)
g0 = cirq.FrozenCircuit([cirq.H(q[0])])
circuit = cirq.Circuit(cirq.CircuitOperation(g0, qubit_map={q[0]: q[0]}),)
cirq.add_dynamical_decoupling(circuit)
