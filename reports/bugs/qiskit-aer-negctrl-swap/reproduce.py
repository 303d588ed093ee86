# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from qiskit import QuantumCircuit
from qiskit.circuit.library import SwapGate
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(3)
circuit.append(SwapGate().control(1, ctrl_state='0', annotated=False), [0, 1, 2])
simulator = AerSimulator()
circuit.save_statevector()
state = simulator.run(circuit, shots=1).result().data()['statevector'].data
expected = [1, 0, 0, 0, 0, 0, 0, 0]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
