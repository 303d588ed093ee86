# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.circuit.library as lib
import qiskit.qasm2 as qasm2
from qiskit import QuantumCircuit

def only(circuit, indices):
    kept = circuit.copy_empty_like()
    for index in indices:
        kept.append(circuit.data[index])
    return kept


def measured(circuit, qubits):
    from qiskit import ClassicalRegister
    name, taken = ('meas', {register.name for register in circuit.qregs + circuit.cregs})
    while name in taken:
        name += '_'
    measured, register = (circuit.copy(), ClassicalRegister(len(qubits), name))
    measured.add_register(register)
    measured.measure(qubits, register)
    return measured

specimen = lib.Initialize('r-1')
circuit = QuantumCircuit(3)
circuit.compose(specimen, [2, 1, 0], inplace=True)
circuit.rx(1.1, 0)
circuit.rx(1.1, 1)
circuit.rx(1.1, 2)
circuit_2 = only(circuit, [0])
circuit_3 = measured(circuit_2, [0, 1, 2])
exported = qasm2.dumps(circuit_3)
try:
    qasm2.loads(exported, custom_instructions=qasm2.LEGACY_CUSTOM_INSTRUCTIONS)
except Exception as error:
    raise SystemExit(f"WRONG: this is no valid OpenQASM: {error}\n{exported}")
