# qiskit, import (import): the probabilities are off by 1
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

import qiskit.qasm3 as qasm3
from qiskit import ClassicalRegister
from qiskit_aer import AerSimulator

source = '''\
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q0;
x q0[0:-1:0];
'''
circuit = qasm3.loads(source)
circuit.add_register(ClassicalRegister(1, 'final'))
circuit.measure(0, 0)
simulator = AerSimulator(method='statevector')
result = simulator.run(circuit, shots=500, seed_simulator=177).result()
counts = result.get_counts()

observed = {}
for key, count in counts.items():
    key = key.replace(" ", "")
    observed[key] = round(observed.get(key, 0) + count / 500, 9)
expected = {'1': 1.0}
print("expected:", expected)
print("observed:", dict(sorted(observed.items())))
gap = max(abs(expected.get(key, 0) - observed.get(key, 0)) for key in {*expected, *observed})
if not gap < 0.5:
    raise SystemExit("WRONG: the outcomes differ")
