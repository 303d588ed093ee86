# Fails on cirq-core 1.8.0; passes once mended.
import cirq

def only(circuit, indices):
    import itertools
    import cirq
    kept, count = (set(indices), itertools.count())
    moments = [[op for op in moment if next(count) in kept] for moment in circuit]
    return cirq.Circuit((cirq.Moment(each) for each in moments if each))


def sorted_qubits(circuit):
    return sorted(circuit.all_qubits())


def from_repr(circuit):
    import cirq
    import numpy as np
    import sympy
    return eval(repr(circuit), {'cirq': cirq, 'np': np, 'sympy': sympy})

q = cirq.LineQubit.range(5)
specimen = cirq.WaitGate(cirq.Duration(nanos=10), 2)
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
from_repr(circuit_3)
