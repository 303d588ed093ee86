# Fails on cirq-core 1.7.0; passes once mended.
import cirq
import numpy as np
from cirq.transformers.gauge_compiling import SqrtCZGaugeTransformer
from math import pi

q = cirq.LineQubit.range(2)
circuit = cirq.Circuit(cirq.H(q[0]), cirq.FSimGate(0.0, -pi / 2).on(q[1], q[0]))
circuit_2 = SqrtCZGaugeTransformer(circuit, prng=np.random.default_rng(1))
state = cirq.final_state_vector(circuit_2, qubit_order=q, dtype=complex)
expected = circuit.unitary(qubit_order=q)[:, 0]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
