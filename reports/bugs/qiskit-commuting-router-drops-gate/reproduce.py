# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from qiskit import QuantumCircuit
from qiskit.circuit.library import PauliEvolutionGate
from qiskit.quantum_info import Operator, SparsePauliOp
from qiskit.transpiler import CouplingMap, PassManager
from qiskit.transpiler.passes import Commuting2qGateRouter
from qiskit.transpiler.passes.routing.commuting_2q_gate_routing import FindCommutingPauliEvolutions, SwapStrategy

circuit = QuantumCircuit(4, 4)
circuit.h(3)
circuit.append(PauliEvolutionGate(SparsePauliOp.from_list([('IZIZ', 0.0)]), 0.5), [0, 1, 2, 3])
circuit.barrier(2)
circuit.append(PauliEvolutionGate(SparsePauliOp.from_list([('ZIIZ', 3.141592653589793)]), 0.5), [0, 1, 2, 3])
circuit.barrier(0)
value = SwapStrategy(CouplingMap.from_line(4), (((0, 1),), ((1, 2),)))
passes = [FindCommutingPauliEvolutions(), Commuting2qGateRouter(swap_strategy=value)]
ordered = Operator.from_circuit(PassManager(passes).run(circuit)).reverse_qargs().data[:, 0]
observed = ordered[[0, 1, 2, 3]]
expected = [-0.707107j, 0.707107j, 0, 0]
global_phase = np.exp(1j * np.angle(np.vdot(observed, expected)))
assert np.linalg.norm(observed * global_phase - expected) < 0.71, f"WRONG: those amplitudes are {observed.round(6) + 0}"
