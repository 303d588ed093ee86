# cirq, simulate (density_matrix): ValueError: sub_args.target_tensor and
# subargs.available_buffer must be views of args.target_tensor and args.available_buffer
# respectively.
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
import numpy as np


def without_measurements(circuit):
    import cirq
    return cirq.Circuit(([cirq.X(*op.qubits)] * any(op.gate.invert_mask) if cirq.is_measurement(op) else op for op in circuit.all_operations()))


q = cirq.LineQubit.range(1)
operations = [cirq.global_phase_operation(np.exp(0j)), cirq.measure(q[0], key='c_0')]
circuit = cirq.Circuit(operations)
simulator = cirq.DensityMatrixSimulator(dtype=np.complex128)
simulator.simulate(without_measurements(circuit), qubit_order=q)
