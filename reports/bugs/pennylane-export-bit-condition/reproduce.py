# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml
import qiskit.qasm2 as qasm2

with qml.tape.QuantumTape() as tape:
    m0 = qml.measure(0)
    qml.cond(m0, qml.Hadamard)(wires=0)
    qml.sample(wires=range(1))
    qml.sample(m0)
exported = qml.to_openqasm(qml.tape.QuantumScript(tape.operations, []), wires=qml.wires.Wires([0]))
try:
    qasm2.loads(exported, custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)
except Exception as error:
    raise SystemExit(f"WRONG: this is no valid OpenQASM: {error}\n{exported}")
