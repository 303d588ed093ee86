# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

qml.tape.make_qscript(qml.from_qasm3('''\
qubit[1] q0;
let r0 = q0;
x r0[0];
'''))()
