# cirq, compile (add_dynamical_decoupling): ValueError: Clifford Gate can only be constructed
# from the operations that has stabilizer effect.
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq

q = cirq.LineQubit.range(1)
g0 = cirq.FrozenCircuit([cirq.H.on(q[0])])
operations = [cirq.CircuitOperation(g0, qubit_map={q[0]: q[0]}), cirq.measure(q[0], key='c_0')]
circuit = cirq.Circuit(operations)
cirq.add_dynamical_decoupling(circuit)
