# pennylane, export (qasm2): the export is not valid OpenQASM: in OpenQASM 2, gate 'gphase' is
# not defined
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.SX(wires=0)
    qml.sample(wires=range(0, 1))
measured = qml.tape.QuantumScript(tape.operations, [qml.sample(wires=[0])])
exported = qml.to_openqasm(measured, wires=qml.wires.Wires([0]))

print(exported)
invalid = 'gphase(-0.7853981633974483) q[0];'
if invalid in [line.strip() for line in exported.splitlines()]:
    raise SystemExit("WRONG: this line is not valid OpenQASM")
