# Fails on cirq-core 1.7.0; passes once mended.
import cirq
import numpy as np

def only(circuit, indices):
    import itertools
    import cirq
    kept, count = (set(indices), itertools.count())
    moments = [[op for op in moment if next(count) in kept] for moment in circuit]
    return cirq.Circuit((cirq.Moment(each) for each in moments if each))


def sorted_qubits(circuit):
    return sorted(circuit.all_qubits())

q = cirq.LineQubit.range(5)
specimen = cirq.PauliInteractionGate(cirq.X, True, cirq.Y, False, exponent=2.45)
circuit = cirq.Circuit(
    cirq.ry(0.7).on(q[0]),
    cirq.ry(1.0).on(q[1]),
    specimen.on(q[1], q[0]),
    cirq.rx(1.1).on(q[0]),
    cirq.rx(1.1).on(q[1]),
)
circuit_2 = only(circuit, [2])
q_2 = sorted_qubits(circuit_2)
final = [cirq.measure(q_2[0], key='meas_0'), cirq.measure(q_2[1], key='meas_1')]
circuit_3 = circuit_2 + cirq.Circuit(final)
circuit_4 = cirq.read_json(json_text=cirq.to_json(circuit_3))
state = cirq.final_state_vector(cirq.drop_terminal_measurements(circuit_4), qubit_order=q_2, dtype=complex)
expected = [0.78911+0.24692j, -0.21089+0.24692j, 0.24692+0.21089j, 0.24692+0.21089j]
assert abs(np.vdot(expected, state)) > 0.938, f"WRONG: the state is {state}"
