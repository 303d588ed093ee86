# qiskit, simulate (statevector): the probabilities are off by 1
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

from qiskit import ClassicalRegister
from qiskit import QuantumCircuit
from qiskit import QuantumRegister
from qiskit.circuit.library import SwapGate
from qiskit_aer import AerSimulator

creg = ClassicalRegister(3, 'c')
circuit = QuantumCircuit(QuantumRegister(3, 'q'), creg)
circuit.append(SwapGate().control(1, ctrl_state='0', annotated=False), [0, 1, 2])
circuit.measure(0, 0)
circuit.measure(1, 1)
circuit.measure(2, 2)
simulator = AerSimulator(method='statevector')
result = simulator.run(circuit, shots=500, seed_simulator=177).result()
counts = result.get_counts()

observed = {}
for key, count in counts.items():
    key = key.replace(" ", "")
    observed[key] = round(observed.get(key, 0) + count / 500, 9)
expected = {'000': 1.0}
print("expected:", expected)
print("observed:", dict(sorted(observed.items())))
gap = max(abs(expected.get(key, 0) - observed.get(key, 0)) for key in {*expected, *observed})
if not gap < 0.5:
    raise SystemExit("WRONG: the outcomes differ")
