# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.equivalence_library import SessionEquivalenceLibrary
from qiskit.circuit.library import get_standard_gate_name_mapping
from qiskit.transpiler import CouplingMap, InstructionProperties, PassManager, Target
from qiskit.transpiler.passes import ALAPScheduleAnalysis, ApplyLayout, BasisTranslator, ConstrainedReschedule, ContextAwareDynamicalDecoupling, EnlargeWithAncilla, FullAncillaAllocation, PadDelay, SabreSwap, TrivialLayout

circuit = QuantumCircuit(3)
circuit.cz(2, 0)
circuit.barrier(1, 0)
circuit.h(0)
names = ['rz', 'sx', 'x', 'cx']
coupling = CouplingMap.from_line(3)
target = Target(num_qubits=coupling.size(), dt=1e-09, pulse_alignment=8, acquire_alignment=16)
for name in [*names, 'measure', 'reset', 'delay']:
    gate = get_standard_gate_name_mapping()[name]
    singles = [(qubit,) for qubit in range(coupling.size())]
    properties = {}
    for qubits in coupling.get_edges() if gate.num_qubits == 2 else singles:
        ticks = {'rz': 0, 'measure': 400}.get(name, 16 * (3 * len(qubits) ** 3 + qubits[0] % 2))
        error = 1e-15 * (1 + 3 * sum(qubits) % 5)
        timed = InstructionProperties(duration=ticks * 1e-09, error=error)
        properties[tuple(qubits)] = None if name == 'delay' else timed
    target.add_instruction(gate, properties)
passes = [
    BasisTranslator(equivalence_library=SessionEquivalenceLibrary, target_basis=['rz', 'sx', 'x', 'cx']),
    TrivialLayout(coupling_map=CouplingMap.from_line(3)),
    FullAncillaAllocation(coupling_map=CouplingMap.from_line(3)),
    EnlargeWithAncilla(),
    ApplyLayout(),
    SabreSwap(coupling_map=CouplingMap.from_line(3), seed=1, trials=2),
    BasisTranslator(equivalence_library=SessionEquivalenceLibrary, target_basis=['rz', 'sx', 'x', 'cx']),
    ALAPScheduleAnalysis(target=target),
    ConstrainedReschedule(target=target),
    PadDelay(target=target),
    ContextAwareDynamicalDecoupling(target=target),
]
PassManager(passes).run(circuit)
