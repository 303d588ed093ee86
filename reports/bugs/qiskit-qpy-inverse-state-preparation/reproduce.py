# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
import qiskit.qpy as qpy
from io import BytesIO
from qiskit import QuantumCircuit
from qiskit.circuit.library import StatePreparation
from qiskit.quantum_info import Statevector

circuit = QuantumCircuit(1)
circuit.append(StatePreparation(np.array([(-0.02026980771257958+0.422360055811336j), (-0.7030261708733619-0.571800071019127j)])), [0])
circuit.append(StatePreparation(np.array([(-0.02026980771257958+0.422360055811336j), (-0.7030261708733619-0.571800071019127j)])).inverse(), [0])
file = BytesIO()
qpy.dump(circuit, file)
file.seek(0)
state = Statevector(qpy.load(file)[0])
expected = Statevector(circuit)
assert abs(state.inner(expected)) > 0.99983, f"WRONG: the state is {state}"
