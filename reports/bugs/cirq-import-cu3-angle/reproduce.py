# cirq, import (import): the probabilities agree, but the state is off by 1.41
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
import numpy as np
from cirq.contrib.qasm_import import circuit_from_qasm


def without_measurements(circuit):
    import cirq
    return cirq.Circuit(([cirq.X(*op.qubits)] * any(op.gate.invert_mask) if cirq.is_measurement(op) else op for op in circuit.all_operations()))



def find_reads(circuit, qubits, keys):
    """For each bit, the index of the qubit that is measured into it last."""
    import cirq
    last = {op.gate.key: op.qubits[0] for op in circuit.all_operations() if cirq.is_measurement(op)}
    return {bit: qubits.index(last[key]) for bit, key in keys.items() if key in last}


qasm = '''\
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
h q[0];
cu3(-pi/2, 0, 0) q[0], q[1];
'''
circuit = circuit_from_qasm(qasm)
q = [cirq.NamedQubit('q_0'), cirq.NamedQubit('q_1')]
circuit.append(cirq.measure(q[0], key='final0'))
circuit.append(cirq.measure(q[1], key='final1'))
simulator = cirq.Simulator(dtype=np.complex128)
result = simulator.simulate(without_measurements(circuit), qubit_order=q)
reads = find_reads(circuit, q, {0: 'final0', 1: 'final1'})
state = result.final_state_vector

observed = np.ravel(state)
places = list([0, 1])  # where each qubit is, from the most significant
axes = [2] * (len(observed).bit_length() - 1)
observed = np.moveaxis(observed.reshape(axes), places, range(2))
amplitudes = {0: (0.707107+0j), 1: 0j, 2: (0.5+0j), 3: (-0.5+0j)}
expected = np.array(list(amplitudes.values()))
observed = observed.reshape(4, -1)[list(amplitudes), 0]
observed = observed * np.exp(1j * np.angle(np.vdot(observed, expected)))  # global phase
print("expected:", expected)
print("observed:", observed.round(8))
if not np.linalg.norm(observed - expected) < 0.71:
    raise SystemExit("WRONG: the states differ")
