# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.library import get_standard_gate_name_mapping
from qiskit.transpiler import CouplingMap, InstructionProperties, PassManager, Target
from qiskit.transpiler.passes import ALAPScheduleAnalysis, ASAPScheduleAnalysis, ConstrainedReschedule, ContextAwareDynamicalDecoupling, PadDelay

def first_misfit(operations, gates=None, edges=None, timing=None):
    """Each operation is (name, qubits, angles, start, duration). A rule of None is not checked.

    `gates` maps each name to the (lowest, highest) value of each angle, or to None for any.
    `timing` maps a name to the number that must divide its start; "" stands for other names.
    """
    free_at: dict[Any, float] = {}
    for name, qubits, angles, start, duration in operations:
        where = f'{name} on {list(qubits)}'
        if gates is not None and name not in gates:
            return f'gate set: {where} is not in it'
        for angle, (lowest, highest) in zip(angles, (gates or {}).get(name) or ()):
            if not lowest - 1e-09 <= angle <= highest + 1e-09:
                return f'gate set: {where} has the angle {angle:.6g}, which it does not allow'
        if edges is not None and len(qubits) > 1 and (tuple(qubits) not in edges):
            return f'coupling map: {where} is not on an edge'
        if timing is not None:
            if start is None:
                return f'timing: {where} has no start time'
            if start % (step := timing.get(name, timing[''])):
                return f'timing: {where} starts at {start}, which is no multiple of {step}'
            if start < (busy := max([free_at.get(qubit, 0) for qubit in qubits], default=0)):
                return f'timing: {where} starts at {start}, on a qubit that is busy until {busy}'
            free_at.update(dict.fromkeys(qubits, start + duration))
    return None

circuit = QuantumCircuit(2, 1)
circuit.cx(0, 1)
circuit.measure(1, 0)
names = ['rz', 'sx', 'x', 'cx']
coupling = CouplingMap.from_line(2)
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
    ALAPScheduleAnalysis(target=target),
    ConstrainedReschedule(target=target),
    PadDelay(target=target),
    ContextAwareDynamicalDecoupling(target=target),
]
compiled = PassManager(passes).run(circuit)
passes_2 = [ASAPScheduleAnalysis(target=target), ConstrainedReschedule(target=target)]
circuit_2 = PassManager(passes_2).run(compiled)
listed = []
starts = getattr(circuit_2, 'op_start_times', None) if target else None
blocks = [(circuit_2, tuple(range(circuit_2.num_qubits)))]
for block, places in blocks:
    place_of = dict(zip(block.qubits, places))
    for index, each in enumerate(block.data):
        operation, qubits_2 = (each.operation, tuple((place_of[qubit] for qubit in each.qubits)))
        name_2, inner = (operation.name, getattr(operation, 'blocks', ()))
        blocks += [(body, qubits_2) for body in inner]
        ticks_2 = operation.duration if name_2 == 'delay' else 0
        if starts and name_2 not in ('delay', 'barrier') and target.get(name_2, {}).get(qubits_2):
            ticks_2 = round(target[name_2][qubits_2].duration / target.dt)
        if inner or name_2 in ('barrier', 'break_loop', 'continue_loop'):
            qubits_2 = ()
        angles = [angle for angle in operation.params if isinstance(angle, float)]
        listed.append((name_2, qubits_2, angles, starts[index] if starts else None, ticks_2))
misfit = first_misfit(listed, gates={'rz': None, 'sx': None, 'x': None, 'cx': None, 'measure': None, 'reset': None, 'delay': None, 'barrier': None, 'store': None}, edges=[(0, 1), (1, 0)], timing={'': 8, 'measure': 16, 'reset': 1, 'delay': 1, 'barrier': 1})
assert not misfit, f"WRONG: the output does not fit the {misfit}"
