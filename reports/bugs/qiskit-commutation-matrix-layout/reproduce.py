# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.library import CCXGate
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import CollectLinearFunctions, HighLevelSynthesis

circuit = QuantumCircuit(3)
circuit.append(CCXGate().power(2).inverse(), [2, 0, 1])
circuit.h(1)
passes = [CollectLinearFunctions(do_commutative_analysis=True), HighLevelSynthesis()]
PassManager(passes).run(circuit)
