# pennylane, simulate (lightning.qubit): RuntimeError: [/project/pennylane_lightning/core/simula
# tors/lightning_qubit/gates/cpu_kernels/GateImplementationsLM.hpp][Line:662][Method:applyNC1]:
# Error in PennyLane Lightning: Assertion failed: num_qubits >= nw_tot
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.ctrl(qml.ctrl(qml.GlobalPhase(-0.0), control=1), control=0)
    qml.sample(wires=range(0, 2))
device = qml.device('lightning.qubit', wires=range(0, 2))
qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device)
