# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm2 as qasm2
from qiskit import QuantumCircuit
from qiskit.circuit.library import DiagonalGate

circuit = QuantumCircuit(1, 1)
circuit.append(DiagonalGate([(1+0j), (6.123233995736766e-17+1j)]), [0])
circuit.measure(0, 0)
exported = qasm2.dumps(circuit)
try:
    qasm2.loads(exported, custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)
except Exception as error:
    raise SystemExit(f"WRONG: this is no valid OpenQASM: {error}\n{exported}")
