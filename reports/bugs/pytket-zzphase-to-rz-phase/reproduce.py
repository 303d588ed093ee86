# Fails on pytket 2.18.5; passes once mended.
import numpy as np
from pytket import Circuit
from pytket.passes import ZZPhaseToRz

circuit = Circuit(2)
q = circuit.qubits
circuit.ZZPhase(1.0, q[0], q[1])
the_pass = ZZPhaseToRz()
circuit_2 = circuit.copy()
the_pass.apply(circuit_2)
state = circuit_2.get_statevector()
state_2 = circuit.get_statevector()
overlap = np.vdot(state_2, state)
assert abs(overlap - 1) < 0.71, f"WRONG: the global phase has moved by {abs(np.angle(overlap)):.3g}"
