# qiskit, simulate (statevector): AerError: 'ERROR: Failed to load circuits: unordered_map::at'
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

from qiskit import ClassicalRegister
from qiskit import QuantumCircuit
from qiskit import QuantumRegister
from qiskit_aer import AerSimulator


def require_success(result):
    from qiskit_aer import AerError
    if not result.success:
        raise AerError(result.status)


creg = ClassicalRegister(1, 'c0')
creg_2 = ClassicalRegister(1, 'c1')
circuit = QuantumCircuit(QuantumRegister(2, 'q'), creg, creg_2)
with circuit.if_test((creg, 0)):
    circuit.h(0)
circuit.x(1)
circuit.measure(1, 1)
simulator = AerSimulator(method='statevector')
result = simulator.run(circuit, shots=4096, seed_simulator=177).result()
require_success(result)
