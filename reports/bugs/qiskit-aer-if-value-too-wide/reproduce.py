# qiskit, simulate (statevector): the probabilities are off by 0.5
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

from qiskit import ClassicalRegister
from qiskit import QuantumCircuit
from qiskit import QuantumRegister
from qiskit_aer import AerSimulator

creg = ClassicalRegister(1, 'c0')
creg_2 = ClassicalRegister(1, 'c1')
circuit = QuantumCircuit(QuantumRegister(1, 'q'), creg, creg_2)
with circuit.if_test((creg, 2)):
    circuit.h(0)
circuit.measure(0, 1)
simulator = AerSimulator(method='statevector')
result = simulator.run(circuit, shots=500, seed_simulator=177).result()
counts = result.get_counts()

observed = {}
for key, count in counts.items():
    key = key.replace(" ", "")
    observed[key] = round(observed.get(key, 0) + count / 500, 9)
expected = {'00': 1.0}
print("expected:", expected)
print("observed:", dict(sorted(observed.items())))
gap = max(abs(expected.get(key, 0) - observed.get(key, 0)) for key in {*expected, *observed})
if not gap < 0.25:
    raise SystemExit("WRONG: the outcomes differ")
