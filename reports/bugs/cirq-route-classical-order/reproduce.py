# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import networkx as nx

q = cirq.LineQubit.range(3)
circuit = cirq.Circuit(
    cirq.CNOT(q[1], q[2]),
    cirq.measure(q[2], key='c_0'),
    cirq.H(q[0]).with_classical_controls('c_0'),
)
circuit_2 = cirq.RouteCQC(nx.path_graph(cirq.LineQubit.range(3))).route_circuit(circuit)[0]
cirq.Simulator(seed=177).run(circuit_2, repetitions=4096)
