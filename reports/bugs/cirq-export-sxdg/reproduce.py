# Fails on cirq-core 1.8.0; passes once mended.
import cirq
import qiskit.qasm3 as qasm3

q = cirq.LineQubit.range(1)
circuit = cirq.Circuit((cirq.X ** (-0.5)).on(q[0]), cirq.measure(q[0], key='c_0'))
exported = circuit.to_qasm(precision=10, qubit_order=q, version='3.0')
try:
    qasm3.loads(exported)
except Exception as error:
    raise SystemExit(f"WRONG: this is no valid OpenQASM: {error}\n{exported}")
