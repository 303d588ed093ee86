# Fails on pytket 2.18.5; passes once mended.
import numpy as np
from pytket import Circuit
from pytket.passes import GreedyPauliSimp

circuit = Circuit(1)
q = circuit.qubits
c = circuit.add_c_register('c0', 1)
c_2 = circuit.add_c_register('c1', 1)
circuit.H(q[0])
circuit.Measure(q[0], c_2[0], condition_bits=[c[0]], condition_value=1)
GreedyPauliSimp(allow_zzphase=False).apply(circuit)
assigned = None
bits = {0: c[0], 1: c_2[0]}
qubits = circuit.qubits

def after(op, args, known, state):
    kind = op.type.name
    if kind == 'Conditional':
        value = sum((known.get(bit, 0) << at for at, bit in enumerate(args[:op.width])))
        holds = value == op.value
        return after(op.op, args[op.width:], known, state) if holds else [(known, state)]
    if kind in ('Measure', 'Reset'):
        halves, branches = (state.reshape(1 << qubits.index(args[0]), 2, -1), [])
        for found in (0, 1):
            part = np.zeros_like(halves)
            part[:, found if kind == 'Measure' else 0] = halves[:, found]
            branches.append(({**known, **dict.fromkeys(args[1:], found)}, part.ravel()))
        return [each for each in branches if np.linalg.norm(each[1]) > 1e-08]
    if kind == 'CircBox' and (not op.get_circuit().has_implicit_wireswaps):
        inner = op.get_circuit()
        return through(inner, dict(zip(inner.qubits + inner.bits, args)), [(known, state)])
    if kind in ('Barrier', 'Phase'):
        return [(known, state)]
    if args and args[0] not in qubits:
        return [({**known, **assigned(op, args, [known.get(b, 0) for b in args])}, state)]
    gate = Circuit(len(qubits)).add_gate(op, [qubits.index(each) for each in args])
    return [(known, gate.get_unitary_times_other(state.reshape(-1, 1)).ravel())]

def through(part, names, branches):
    for command in part:
        args = [names.get(each, each) for each in command.args]
        branches = [new for old in branches for new in after(command.op, args, *old)]
    return branches

probabilities = np.zeros([2] * len(bits))
for known, state in through(circuit, {}, [({}, np.eye(1, 1 << len(qubits), dtype=complex)[0])]):
    probabilities[tuple((known.get(b, 0) for b in bits.values()))] += np.vdot(state, state).real
probability = np.ravel(probabilities).reshape(2, 2, -1)[0, 0].sum()
assert abs(probability - 1.0) < 0.25, f"WRONG: 00 has the probability {probability}, not 1.0"
