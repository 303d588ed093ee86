# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import networkx as nx

q = cirq.LineQubit.range(3)
circuit = cirq.Circuit(
    cirq.CNOT(q[2], q[1]),
    cirq.CNOT(q[2], q[1]),
    cirq.CNOT(q[2], q[1]),
    cirq.CNOT(q[2], q[1]),
    cirq.CNOT(q[2], q[1]),
    cirq.CNOT(q[2], q[1]),
    cirq.CNOT(q[2], q[1]),
    cirq.CNOT(q[2], q[1]),
    cirq.CNOT(q[0], q[1]),
)
cirq.RouteCQC(nx.path_graph(cirq.LineQubit.range(3))).route_circuit(circuit)
