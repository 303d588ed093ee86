# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import networkx as nx

def final_positions(qubits, device, initial, swaps):
    """Where each qubit ends up. Idle ones, which Cirq does not know of, take the spare nodes."""
    spare = iter(sorted(set(device) - set(initial.values())))
    return [swaps[initial[qubit]] if qubit in initial else next(spare) for qubit in qubits]

q = cirq.LineQubit.range(3)
circuit = cirq.Circuit(
    cirq.CNOT(q[1], q[2]),
    cirq.measure(q[2], key='c_0'),
    cirq.H(q[0]).with_classical_controls('c_0'),
)
device = nx.path_graph(cirq.LineQubit.range(3))
routed = cirq.RouteCQC(device).route_circuit(circuit)
qubits = final_positions(q, device, routed[1], routed[2])
circuit_2 = routed[0]
cirq.Simulator(seed=177).run(circuit_2, repetitions=4096)
