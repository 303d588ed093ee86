# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import qiskit.qasm3 as qasm3
from qiskit import transpile
from qiskit.transpiler import CouplingMap

def make_target(names, coupling):
    """Error rates differ, for layouts to choose by, but are too small to excuse approximating."""
    from qiskit.circuit.library import get_standard_gate_name_mapping
    from qiskit.transpiler import InstructionProperties, Target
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
    return target

circuit = qasm3.loads('''\
OPENQASM 3.0;
qubit q0;
bit c0;
c0 = measure q0;
''')
target = make_target(['rz', 'sx', 'x', 'cx'], CouplingMap.from_full(2))
transpile(circuit, optimization_level=2, target=target, scheduling_method='alap', seed_transpiler=1)
