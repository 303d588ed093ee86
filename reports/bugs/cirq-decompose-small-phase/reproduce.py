# cirq, export (qasm2): the probabilities agree, but the state is off by 3.75e-06
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq

q = cirq.LineQubit.range(2)
operations = [
    cirq.H.on(q[0]),
    cirq.rz(1.5e-05).controlled().on(q[0], q[1]),
    cirq.measure(q[0], key='c_0'),
    cirq.measure(q[1], key='c_1'),
]
circuit = cirq.Circuit(operations)
exported = circuit.to_qasm(precision=10, qubit_order=q)

print(exported)
# By the OpenQASM specification, this program does not do what the circuit does.
wrong = ['OPENQASM 2.0;',
 'include "qelib1.inc";',
 'qreg q[2];',
 'creg m_c_0[1];',
 'creg m_c_1[1];',
 'h q[0];',
 'u3(pi*0.5,pi*1.0,pi*0.5) q[0];',
 'u3(pi*0.5,pi*1.0,0) q[1];',
 'sx q[0];',
 'cx q[0],q[1];',
 'rx(pi*0.4999976127) q[0];',
 'ry(pi*0.5) q[1];',
 'cx q[1],q[0];',
 'sxdg q[1];',
 's q[1];',
 'cx q[0],q[1];',
 'u3(pi*0.5,pi*0.5000023873,0) q[0];',
 'u3(pi*0.5,pi*1.0000023873,0) q[1];',
 'measure q[0] -> m_c_0[0];',
 'measure q[1] -> m_c_1[0];']
if wrong == [line for line in exported.splitlines() if line and line[:2] != "//"]:
    raise SystemExit("WRONG: the export means something else")
