# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit, transpile
from qiskit.circuit.library import PauliEvolutionGate
from qiskit.quantum_info import SparsePauliOp
from qiskit.transpiler import CouplingMap, PassManager
from qiskit.transpiler.passes import Commuting2qGateRouter
from qiskit.transpiler.passes.routing.commuting_2q_gate_routing import FindCommutingPauliEvolutions, SwapStrategy
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(3, 3)
circuit.append(PauliEvolutionGate(SparsePauliOp.from_list([('IZX', 1.0)]), 1.5707963267948966), [1, 2, 0])
circuit.measure([0, 1, 2], [0, 1, 2])
value = SwapStrategy(CouplingMap.from_line(3), ())
passes = [FindCommutingPauliEvolutions(), Commuting2qGateRouter(swap_strategy=value)]
compiled = PassManager(passes).run(circuit)
simulator = AerSimulator()
unrolled = transpile(compiled, simulator, optimization_level=0)
counts = simulator.run(unrolled, shots=500, seed_simulator=177).result().get_counts()
share = sum(n for key, n in counts.items() if key.replace(" ", "") == "010") / 500
assert abs(share - 1) < 0.5, f"WRONG: 010 has {share} of the shots, not 1"
