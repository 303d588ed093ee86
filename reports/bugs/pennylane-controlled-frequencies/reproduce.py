# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
import sys

circuit = qml.tape.QuantumScript([qml.ctrl(qml.MultiRZ(0.5, [1]), 0)])
op = circuit.operations[0]
if not (op.data and op.has_matrix) or any(map(np.ndim, op.data)):
    sys.exit()
try:
    claimed = getattr(op, 'parameter_frequencies', ())
except qml.operation.ParameterFrequenciesUndefinedError:
    sys.exit()
