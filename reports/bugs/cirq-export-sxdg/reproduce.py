# cirq, export (qasm3): the export is not valid OpenQASM: gate 'sxdg' is not defined:
# stdgates.inc lacks it
# Seen with cirq-core 1.7.0. Exits with 1 while the fault is there, and 0 once it is mended.

import cirq

q = cirq.LineQubit.range(1)
operations = [(cirq.X ** (-0.5)).on(q[0]), cirq.measure(q[0], key='c_0')]
circuit = cirq.Circuit(operations)
exported = circuit.to_qasm(precision=10, qubit_order=q, version='3.0')

print(exported)
invalid = 'sxdg q[0];'
if invalid in [line.strip() for line in exported.splitlines()]:
    raise SystemExit("WRONG: this line is not valid OpenQASM")
