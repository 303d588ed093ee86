# pennylane, compile (unitary_to_rot): the probabilities agree, but the state is off by 0.00346
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml


def as_unitaries(tape):
    import pennylane as qml
    operations = []
    for op in tape.operations:
        is_gate = getattr(op, 'has_matrix', False) and (not isinstance(op, qml.ops.Conditional))
        if is_gate and len(op.wires) in (1, 2):
            op = qml.QubitUnitary(qml.matrix(op), wires=op.wires)
        operations.append(op)
    return qml.tape.QuantumScript(operations, tape.measurements)


with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=0)
    qml.Hadamard(wires=1)
    qml.CRZ(0.008, wires=[0, 1])
    qml.sample(wires=range(0, 2))
tape_2 = as_unitaries(tape)
tape_3 = qml.transforms.unitary_to_rot(tape_2.copy())[0][0]
device = qml.device('default.qubit', wires=range(0, 2))
state = qml.execute([qml.tape.QuantumScript(tape_3.operations, [qml.state()])], device)[0]

import numpy as np

observed = np.ravel(state)
places = list(range(0, 2))  # where each qubit is, from the most significant
axes = [2] * (len(observed).bit_length() - 1)
observed = np.moveaxis(observed.reshape(axes), places, range(2))
amplitudes = {0: (0.5+0j), 1: (0.5+0j), 2: (0.499996-0.002j), 3: (0.499996+0.002j)}
expected = np.array(list(amplitudes.values()))
observed = observed.reshape(4, -1)[list(amplitudes), 0]
observed = observed * np.exp(1j * np.angle(np.vdot(observed, expected)))  # global phase
print("expected:", expected)
print("observed:", observed.round(8))
if not np.linalg.norm(observed - expected) < 0.0017:
    raise SystemExit("WRONG: the states differ")
