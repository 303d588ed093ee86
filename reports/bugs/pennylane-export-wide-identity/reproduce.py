# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml
import qiskit.qasm2 as qasm2

with qml.tape.QuantumTape() as tape:
    qml.ctrl(qml.Identity(wires=1), control=0)
measured = qml.tape.QuantumScript(tape.operations, [qml.sample(wires=[0, 1])])
exported = qml.to_openqasm(measured, wires=qml.wires.Wires([0, 1]))
try:
    qasm2.loads(exported, custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)
except Exception as error:
    raise SystemExit(f"WRONG: this is no valid OpenQASM: {error}\n{exported}")
