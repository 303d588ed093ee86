# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from math import pi
from qiskit import QuantumCircuit, QuantumRegister, transpile
from qiskit.circuit.library import PauliEvolutionGate
from qiskit.quantum_info import SparsePauliOp
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import Commuting2qGateRouter
from qiskit.transpiler.passes.routing.commuting_2q_gate_routing import FindCommutingPauliEvolutions
from qiskit_aer import AerSimulator

def as_evolutions(circuit):
    """On one register, with each run of rxx, ryy or rzz as the evolution of a sum of Paulis."""
    from itertools import groupby
    from qiskit import QuantumCircuit, QuantumRegister
    from qiskit.circuit.library import PauliEvolutionGate
    from qiskit.quantum_info import SparsePauliOp
    width = circuit.num_qubits
    plain = QuantumCircuit(QuantumRegister(width, 'q'), circuit.clbits, *circuit.cregs)
    plain.compose(circuit, inplace=True)
    made = plain.copy_empty_like()
    for name, run in groupby(plain.data, lambda each: each.operation.name):
        if name not in ('rxx', 'ryy', 'rzz'):
            for each in run:
                made.append(each)
            continue
        terms = [(name[1:].upper(), [plain.find_bit(q).index for q in e.qubits], e.operation.params[0]) for e in run]
        made.append(PauliEvolutionGate(SparsePauliOp.from_sparse_list(terms, width), 0.5), made.qubits)
    return made


def swaps_for(circuit):
    """A strategy on a line, of single swaps: just enough for the circuit's evolutions."""
    from qiskit.transpiler import CouplingMap
    from qiskit.transpiler.passes.routing.commuting_2q_gate_routing import SwapStrategy
    order, layers = (list(range(circuit.num_qubits)), [])
    met = {frozenset(pair) for pair in zip(order, order[1:])}
    for each in circuit.get_instructions('PauliEvolution'):
        for pauli in each.operation.operator.paulis:
            pair = [circuit.find_bit(each.qubits[i]).index for i in (pauli.x | pauli.z).nonzero()[0]]
            while frozenset(pair) not in met:
                at = min(map(order.index, pair))
                order[at:at + 2] = (order[at + 1], order[at])
                layers.append(((at, at + 1),))
                met |= {frozenset(pair) for pair in zip(order, order[1:])}
    return SwapStrategy(CouplingMap.from_line(circuit.num_qubits), tuple(layers))

circuit = QuantumCircuit(3, 3)
circuit.append(PauliEvolutionGate(SparsePauliOp(['IZX'], [1.0]), pi / 2), [1, 2, 0])
circuit.measure([0, 1, 2], [0, 1, 2])
prepared = as_evolutions(circuit)
passes = [FindCommutingPauliEvolutions(), Commuting2qGateRouter(swap_strategy=swaps_for(prepared))]
compiled = PassManager(passes).run(prepared)
compiled.layout.final_index_layout()
simulator = AerSimulator()
unrolled = transpile(compiled, simulator, optimization_level=0)
counts = simulator.run(unrolled, shots=500, seed_simulator=177).result().get_counts()
share = sum(n for key, n in counts.items() if key.replace(" ", "") == "010") / 500
assert abs(share - 1) < 0.5, f"WRONG: 010 has {share} of the shots, not 1"
