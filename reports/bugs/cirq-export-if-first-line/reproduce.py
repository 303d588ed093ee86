# cirq, export (qasm2): the probabilities are off by 0.5
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq

q = cirq.LineQubit.range(3)
operations = [
    cirq.measure(q[0], key='c_0'),
    cirq.CZ.on(q[1], q[2]).controlled_by(q[0]).with_classical_controls('c_0'),
    cirq.measure(q[2], key='c_1'),
]
circuit = cirq.Circuit(operations)
exported = circuit.to_qasm(precision=10, qubit_order=q)

print(exported)
# By the OpenQASM specification, this program does not do what the circuit does.
wrong = ['OPENQASM 2.0;',
 'include "qelib1.inc";',
 'qreg q[3];',
 'creg m_c_0[1];',
 'creg m_c_1[1];',
 'measure q[0] -> m_c_0[0];',
 'if (m_c_0==1) h q[2];',
 'ccx q[0],q[1],q[2];',
 'h q[2];',
 'measure q[2] -> m_c_1[0];']
if wrong == [line for line in exported.splitlines() if line and line[:2] != "//"]:
    raise SystemExit("WRONG: the export means something else")
