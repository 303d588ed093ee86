# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from math import pi
from qiskit import QuantumCircuit
from qiskit.circuit import ParameterVector
from qiskit_aer import AerSimulator

simulator = AerSimulator()
a = ParameterVector('a', 12)
circuit = QuantumCircuit(2, 2)
circuit.rx(a[0], 0)
circuit.crx(a[1], 0, 1)
circuit.save_statevector()
rows = [
    [4.141592653589793, 4.141592653589793],
    [pi, pi],
    [2.141592653589793, 2.141592653589793],
    [5.141592653589793, 5.141592653589793],
]
result_2 = [dict(zip(circuit.parameters, map(list, zip(*rows))))]
result = simulator.run(circuit, shots=1, parameter_binds=result_2).result()
state = result.data(1)['statevector'].data
expected = [0, 0, 0, -1]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
