# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

qml.tape.make_qscript(qml.from_qasm3('''\
qubit q0;
bit c0;
c0 = measure q0;
if (!c0) x q0;
'''))()
