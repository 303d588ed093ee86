# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

tape = qml.tape.make_qscript(qml.from_qasm3('''\
gate flip q0 {
  h q0;
}
qreg q[1];
flip q[0];
'''))()
state = qml.matrix(tape, wire_order=qml.wires.Wires(['q[0]']) + tape.wires)[:, 0]
qubits = len(np.abs(np.ravel(state)) ** 2).bit_length() - 1
assert qubits == 1, "WRONG: the result is not one of 1 qubit"
