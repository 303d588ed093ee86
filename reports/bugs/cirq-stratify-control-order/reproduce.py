# cirq, compile (stratified_circuit): ValueError: Measurement key c_0 missing when testing
# classical control
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq
import numpy as np

q = cirq.LineQubit.range(2)
operations = [
    cirq.measure(q[0], key='c_0'),
    cirq.H.on(q[0]).with_classical_controls('c_0'),
    cirq.H.on(q[1]).with_classical_controls('c_0'),
    cirq.H.on(q[1]),
    cirq.measure(q[1], key='c_1'),
]
circuit = cirq.Circuit(operations)
circuit_2 = cirq.stratified_circuit(circuit)
simulator = cirq.Simulator(dtype=np.complex128, seed=177)
simulator.run(circuit_2, repetitions=714)
