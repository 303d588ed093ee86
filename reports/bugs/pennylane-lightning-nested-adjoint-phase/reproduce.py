# pennylane, simulate (lightning.qubit): RuntimeError: [/project/pennylane_lightning/core/simula
# tors/lightning_qubit/StateVectorLQubit.hpp][Line:679][Method:applyMatrix]: Error in PennyLane
# Lightning: Number of wires must be larger than 0
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.adjoint(qml.adjoint(qml.GlobalPhase(-0.0)))
    qml.sample(wires=range(0, 1))
device = qml.device('lightning.qubit', wires=range(0, 1))
qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device)
