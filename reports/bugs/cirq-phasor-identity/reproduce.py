# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import numpy as np

q = cirq.LineQubit.range(1)
circuit = cirq.Circuit(
    cirq.H(q[0]),
    cirq.PauliStringPhasorGate(cirq.DensePauliString('I'), exponent_neg=0.5, exponent_pos=-0.5).on(q[0]),
)
state = cirq.final_state_vector(circuit, qubit_order=q, dtype=complex)
expected = [-0.7071j, -0.7071j]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
