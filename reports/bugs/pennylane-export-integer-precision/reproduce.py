# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

tape = qml.tape.make_qscript(qml.from_qasm3('''\
qreg q[1];
rx(0) q[0];
'''))()
measured = qml.tape.QuantumScript(tape.operations, [qml.sample(wires=['q[0]'])])
qml.to_openqasm(measured, wires=qml.wires.Wires(['q[0]']), precision=10)
