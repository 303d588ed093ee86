# cirq, compile (RouteCQC): IndexError: list index out of range
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
import networkx as nx

q = cirq.LineQubit.range(3)
operations = [
    cirq.CNOT.on(q[2], q[1]),
    cirq.CNOT.on(q[2], q[1]),
    cirq.CNOT.on(q[2], q[1]),
    cirq.CNOT.on(q[2], q[1]),
    cirq.CNOT.on(q[2], q[1]),
    cirq.CNOT.on(q[2], q[1]),
    cirq.CNOT.on(q[2], q[1]),
    cirq.CNOT.on(q[2], q[1]),
    cirq.CNOT.on(q[0], q[1]),
    cirq.measure(q[0], key='c_0'),
    cirq.measure(q[1], key='c_1'),
    cirq.measure(q[2], key='c_2'),
]
circuit = cirq.Circuit(operations)
device = nx.path_graph(cirq.LineQubit.range(3))
cirq.RouteCQC(device).route_circuit(circuit)
