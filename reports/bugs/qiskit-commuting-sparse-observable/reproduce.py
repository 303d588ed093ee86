# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit, QuantumRegister
from qiskit.circuit.library import PauliEvolutionGate
from qiskit.quantum_info import SparsePauliOp
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import Commuting2qGateRouter
from qiskit.transpiler.passes.routing.commuting_2q_gate_routing import FindCommutingPauliEvolutions, SwapStrategy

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

circuit = QuantumCircuit(2)
circuit.append(PauliEvolutionGate(SparsePauliOp(['I'], [1.0]), 0.0).control(1, annotated=False), [0, 1])
prepared = as_evolutions(circuit)
passes = [
    FindCommutingPauliEvolutions(),
    Commuting2qGateRouter(swap_strategy=SwapStrategy.from_line([0, 1])),
]
PassManager(passes).run(prepared)
