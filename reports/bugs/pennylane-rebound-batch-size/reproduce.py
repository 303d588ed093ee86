# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

circuit = qml.tape.QuantumScript([qml.PCPhase(0.5, 1, [0])])

def doubled(op):
    if op not in qml.ops.qubit.attributes.supports_broadcasting or any(map(np.ndim, op.data)):
        return op
    return qml.ops.functions.bind_new_parameters(op, [np.array([1.0, e]) for e in op.data])

batch = qml.tape.QuantumScript(list(map(doubled, circuit.operations)), circuit.measurements)
result = qml.transforms.broadcast_expand(batch)[0][-1]
device = qml.device('default.qubit', wires=[0])
state = qml.execute([qml.tape.QuantumScript(result.operations, [qml.state()])], device)[0]
qubits = len(np.abs(np.ravel(state)) ** 2).bit_length() - 1
assert qubits == 1, "WRONG: the result is not one of 1 qubit"
