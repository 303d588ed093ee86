# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.circuit.library as lib
from qiskit import QuantumCircuit
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import CollectLinearFunctions, HighLevelSynthesis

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

specimen = lib.MCMTGate(lib.RYGate(2.0), 2, 2, ctrl_state=1)
circuit = QuantumCircuit(4)
circuit.ry(0.7, 0)
circuit.ry(1.0, 1)
circuit.ry(1.3, 2)
circuit.ry(1.6, 3)
circuit.compose(specimen, [3, 2, 1, 0], inplace=True)
circuit.rx(1.1, 0)
circuit.rx(1.1, 1)
circuit.rx(1.1, 2)
circuit.rx(1.1, 3)
circuit_2 = only(circuit, [0, 4])
circuit_3 = measured(circuit_2, [0, 1, 2, 3])
PassManager([CollectLinearFunctions(), HighLevelSynthesis()]).run(circuit_3)
