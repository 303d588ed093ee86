# qiskit, export (qasm3_experimental): the probabilities are off by 0.5
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

import qiskit.qasm3 as qasm3
from math import pi
from qiskit import ClassicalRegister
from qiskit import QuantumCircuit
from qiskit import QuantumRegister
from qiskit.circuit.library import CU3Gate

creg = ClassicalRegister(2, 'c')
circuit = QuantumCircuit(QuantumRegister(2, 'q'), creg)
circuit.h(0)
circuit.append(CU3Gate(pi, 0.0, 0.0), [0, 1])
circuit.measure(0, 0)
circuit.measure(1, 1)
exported = qasm3.dumps_experimental(circuit)

print(exported)
# By the OpenQASM specification, this program does not do what the circuit does.
wrong = ['OPENQASM 3.0;',
 'include "stdgates.inc";',
 'gate cu3(_gate_p_0, _gate_p_1, _gate_p_2) _gate_q_0, _gate_q_1 {',
 '  p(0) _gate_q_0;',
 '  p(0) _gate_q_1;',
 '  cx _gate_q_0, _gate_q_1;',
 '  cx _gate_q_0, _gate_q_1;',
 '}',
 'bit[2] c;',
 'qubit[2] q;',
 'h q[0];',
 'cu3(3.141592653589793, 0, 0) q[0], q[1];',
 'c[0] = measure q[0];',
 'c[1] = measure q[1];']
if wrong == [line for line in exported.splitlines() if line and line[:2] != "//"]:
    raise SystemExit("WRONG: the export means something else")
