# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm2 as qasm2
from qiskit import ClassicalRegister, QuantumCircuit
from qiskit.circuit.library import Initialize

circuit = QuantumCircuit(1)
circuit.append(Initialize("1"), range(1))
qubits = [0]
name, taken = ('meas', {register.name for register in circuit.qregs + circuit.cregs})
while name in taken:
    name += '_'
measured, register = (circuit.copy(), ClassicalRegister(len(qubits), name))
measured.add_register(register)
measured.measure(qubits, register)
exported = qasm2.dumps(measured)
try:
    qasm2.loads(exported, custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)
except Exception as error:
    raise SystemExit(f"WRONG: this is no valid OpenQASM: {error}\n{exported}")
