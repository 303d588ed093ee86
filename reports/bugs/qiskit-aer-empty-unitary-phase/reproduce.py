# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from math import pi
from qiskit import QuantumCircuit
from qiskit.circuit.equivalence_library import SessionEquivalenceLibrary
from qiskit.circuit.library import GlobalPhaseGate
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import BasisTranslator, HighLevelSynthesis, UnitarySynthesis
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(1)
circuit.append(GlobalPhaseGate(pi / 2).power(2), [])
passes = [
    UnitarySynthesis(basis_gates=['rz', 'sx', 'x', 'cx']),
    HighLevelSynthesis(equivalence_library=SessionEquivalenceLibrary, basis_gates=['rz', 'sx', 'x', 'cx']),
    BasisTranslator(equivalence_library=SessionEquivalenceLibrary, target_basis=['rz', 'sx', 'x', 'cx']),
]
compiled = PassManager(passes).run(circuit)
simulator = AerSimulator()
compiled.save_statevector()
state = simulator.run(compiled, shots=1).result().data()['statevector'].data
circuit.save_statevector()
state_2 = simulator.run(circuit, shots=1).result().data()['statevector'].data
overlap = np.vdot(state_2, state)
assert abs(overlap - 1) < 1, f"WRONG: the global phase has moved by {abs(np.angle(overlap)):.3g}"
