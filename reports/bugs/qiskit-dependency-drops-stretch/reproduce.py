# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import CollectLinearFunctions, HighLevelSynthesis

circuit = QuantumCircuit(1)
circuit.delay(circuit.add_stretch("wait"), 0)
passes = [CollectLinearFunctions(do_commutative_analysis=True), HighLevelSynthesis()]
before, after = ([*each.iter_vars(), *each.iter_stretches()] for each in (circuit, PassManager(passes).run(circuit)))
assert len(after) >= len(before), f"WRONG: of {before}, only {after} are still declared"
