# cirq, compile (RouteCQC): ValueError: Measurement key c_0 missing when testing classical
# control
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
import networkx as nx
import numpy as np


def final_positions(qubits, device, initial, swaps):
    """Where each qubit ends up. Idle ones, which Cirq does not know of, take the spare nodes."""
    spare = iter(sorted(set(device) - set(initial.values())))
    return [swaps[initial[qubit]] if qubit in initial else next(spare) for qubit in qubits]


q = cirq.LineQubit.range(3)
operations = [
    cirq.CNOT.on(q[1], q[2]),
    cirq.measure(q[2], key='c_0'),
    cirq.H.on(q[0]).with_classical_controls('c_0'),
]
circuit = cirq.Circuit(operations)
device = nx.path_graph(cirq.LineQubit.range(3))
routed = cirq.RouteCQC(device).route_circuit(circuit)
qubits = final_positions(q, device, routed[1], routed[2])
circuit_2 = routed[0]
simulator = cirq.Simulator(dtype=np.complex128, seed=177)
simulator.run(circuit_2, repetitions=1561)
