# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.library import MCMTGate, SXGate
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import CollectCliffords, HighLevelSynthesis

circuit = QuantumCircuit(4)
circuit.h(3)
circuit.append(MCMTGate(SXGate(), 1, 2, ctrl_state=0).control(1, annotated=False), [2, 0, 3, 1])
PassManager([CollectCliffords(), HighLevelSynthesis()]).run(circuit)
