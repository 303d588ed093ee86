# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.library import PauliEvolutionGate
from qiskit.quantum_info import SparsePauliOp
from qiskit.transpiler import CouplingMap, PassManager
from qiskit.transpiler.passes import Commuting2qGateRouter
from qiskit.transpiler.passes.routing.commuting_2q_gate_routing import FindCommutingPauliEvolutions, SwapStrategy

circuit = QuantumCircuit(2)
circuit.append(PauliEvolutionGate(SparsePauliOp(['I'], [1.0]), 0.0).control(1, annotated=False), [0, 1])
value = SwapStrategy(CouplingMap.from_line(2), ())
passes = [FindCommutingPauliEvolutions(), Commuting2qGateRouter(swap_strategy=value)]
PassManager(passes).run(circuit)
