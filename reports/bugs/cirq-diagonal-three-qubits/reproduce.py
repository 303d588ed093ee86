# Fails on cirq-core 1.7.0; passes once mended.
import cirq
import numpy as np
from math import pi

q = cirq.LineQubit.range(4)
circuit = cirq.Circuit(
    cirq.H(q[0]),
    cirq.ThreeQubitDiagonalGate([0.0, 0.0, pi, 0.0, 0.0, 0.0, 0.0, 0.0]).on(q[3], q[1], q[0]),
)
circuit_2 = cirq.expand_composite(circuit)
state = cirq.final_state_vector(circuit_2, qubit_order=q, dtype=complex)
expected = circuit.unitary(qubit_order=q)[:, 0]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
