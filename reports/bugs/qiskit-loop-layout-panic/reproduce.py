# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import ClassicalRegister
from qiskit import QuantumCircuit
from qiskit import QuantumRegister
from qiskit import transpile
from qiskit.transpiler import CouplingMap
from qiskit_aer import AerSimulator


def as_blocks(circuit, kind):
    """Each run of gates as the body of a box or a loop. A repeated gate gives a loop its rounds."""
    from itertools import groupby
    from qiskit import QuantumCircuit
    from qiskit.circuit import Gate

    def is_gate(each):
        return isinstance(each.operation, Gate) and (not getattr(each.operation, 'condition', None))
    made = circuit.copy_empty_like()
    for are_gates, group in groupby(circuit.data, is_gate):
        run = list(group)
        if not are_gates:
            for each in run:
                made.append(each)
            continue
        exact = [(e.operation, e.operation.params, e.qubits) for e in run]
        repeats = (n for n in range(1, len(run) + 1) if exact[:n] * (len(run) // n) == exact)
        length = len(run) if kind == 'box' or any((hasattr(p, 'shape') for e in exact for p in e[1])) else next(repeats)
        body = QuantumCircuit(made.qubits, global_phase=0.25)
        for each in run[:length]:
            body.append(each)
        rounds = len(run) // length
        made.global_phase -= 0.25 * rounds
        if kind == 'box':
            made.box(body, made.qubits, [])
        else:
            made.for_loop(range(rounds), None, body, made.qubits, [])
    return made



def unroll_loops(circuit):
    unrolled = circuit.copy_empty_like()
    pending = list(reversed(circuit.data))
    while pending:
        instruction = pending.pop()
        if instruction.operation.name != 'for_loop':
            unrolled.append(instruction)
            continue
        values, variable, body = instruction.operation.params
        rounds = circuit.copy_empty_like()
        rounds.global_phase = 0
        for value in values:
            once = body.assign_parameters({variable: value}) if variable in body.parameters else body
            rounds.compose(once, instruction.qubits, instruction.clbits, inplace=True)
        unrolled.global_phase += rounds.global_phase
        pending += reversed(rounds.data)
    return unrolled


creg = ClassicalRegister(5, 'c')
circuit = QuantumCircuit(QuantumRegister(5, 'q'), creg)
circuit.cx(1, 0)
circuit.cx(0, 4)
circuit.cx(1, 4)
circuit.measure(0, 0)
circuit.measure(1, 1)
circuit.measure(2, 2)
circuit.measure(3, 3)
circuit.measure(4, 4)
recast = as_blocks(circuit, 'for_loop')
compiled = transpile(recast, optimization_level=2, basis_gates=['rz', 'sx', 'x', 'cx', 'for_loop'], coupling_map=CouplingMap.from_line(5), seed_transpiler=1)
layout = compiled.layout.final_index_layout()
simulator = AerSimulator(method='statevector')
unroll_loops(compiled)
