# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np
from math import pi

q = cirq.LineQubit.range(2)
circuit = cirq.Circuit(
    cirq.H(q[1]),
    cirq.CircuitOperation(cirq.FrozenCircuit(cirq.PauliSumExponential(cirq.PauliSum.from_pauli_strings([cirq.DensePauliString('I').on(q[0]) * 1.0]), -pi))).controlled_by(q[1]),
)
state = cirq.final_state_vector(circuit, qubit_order=q, dtype=complex)
expected = [0.7071, -0.7071, 0, 0]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
