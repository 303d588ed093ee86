# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister, transpile
from qiskit.transpiler import CouplingMap

def list_operations(circuit, target=None):
    """With those in blocks. The target has the durations of a scheduled circuit."""
    listed = []
    starts = getattr(circuit, 'op_start_times', None) if target else None
    blocks = [(circuit, tuple(range(circuit.num_qubits)))]
    for block, places in blocks:
        place_of = dict(zip(block.qubits, places))
        for index, each in enumerate(block.data):
            operation, qubits = (each.operation, tuple((place_of[qubit] for qubit in each.qubits)))
            name, inner = (operation.name, getattr(operation, 'blocks', ()))
            blocks += [(body, qubits) for body in inner]
            ticks = operation.duration if name == 'delay' else 0
            if starts and name not in ('delay', 'barrier') and target.get(name, {}).get(qubits):
                ticks = round(target[name][qubits].duration / target.dt)
            if inner or name in ('barrier', 'break_loop', 'continue_loop'):
                qubits = ()
            angles = [angle for angle in operation.params if isinstance(angle, float)]
            listed.append((name, qubits, angles, starts[index] if starts else None, ticks))
    return listed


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

creg = ClassicalRegister(1, 'c')
circuit = QuantumCircuit(QuantumRegister(3, 'q'), creg)
circuit.measure(0, 0)
with circuit.if_test((creg, 1)) as else_:
    pass
with else_:
    circuit.cx(2, 0)
compiled = transpile(circuit, optimization_level=2, basis_gates=['h', 's', 'sdg', 't', 'tdg', 'x', 'y', 'z', 'cx', 'if_else'], coupling_map=CouplingMap.from_line(3, bidirectional=False), seed_transpiler=1)
compiled.layout.final_index_layout()
operations = list_operations(compiled)
misfit = first_misfit(operations, gates={'h': None, 's': None, 'sdg': None, 't': None, 'tdg': None, 'x': None, 'y': None, 'z': None, 'cx': None, 'if_else': None, 'measure': None, 'reset': None, 'delay': None, 'barrier': None, 'store': None}, edges=[(0, 1), (1, 2)])
print(misfit)
assert not misfit, "WRONG: the output does not fit the coupling map"
