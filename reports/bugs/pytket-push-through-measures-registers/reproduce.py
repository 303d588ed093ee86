# Fails on pytket 2.18.5; passes once mended.
import numpy as np
from pytket import Circuit
from pytket.circuit import Qubit
from pytket.passes import CliffordPushThroughMeasures
from pytket.qasm import circuit_from_qasm_str

def assigned(op, args, values):
    """Returns the bits that a classical operation writes, with their values."""

    def value(term):
        if not hasattr(term, 'op'):
            return term if isinstance(term, int) else values[op.expr.bit_posn[term.index]]
        ones, name = (sum(map(value, term.args)), term.op.name[3:])
        truth = {'And': ones == len(term.args), 'Or': ones, 'Not': not ones, 'One': 1, 'Zero': 0}
        return int(bool(truth.get(name, ones % 2 != (name == 'Eq'))))
    kind = op.type.name
    if kind == 'ClExpr':
        return {args[op.expr.output_posn[0]]: value(op.expr.expr)}
    if kind == 'SetBits':
        return dict(zip(args, map(int, op.values)))
    if kind == 'CopyBits':
        return dict(zip(args[len(args) // 2:], values))
    command, = Circuit(0, len(args)).add_gate(op, [*range(len(args))]).to_dict()['commands']
    inputs = values[:-1] if kind == 'ExplicitPredicate' else values
    row = command['op']['classical']['values'][sum((v << at for at, v in enumerate(inputs)))]
    outputs = args if kind == 'ClassicalTransform' else args[-1:]
    return {bit: row >> at & 1 for at, bit in enumerate(outputs)}

circuit = circuit_from_qasm_str('''\
OPENQASM 2.0;
include "qelib1.inc";
qreg q0[1];
qreg q1[1];
qreg q2[1];
creg c[3];
h q0[0];
cx q0[0], q1[0];
''')
q = [Qubit('q0', 0), Qubit('q1', 0), Qubit('q2', 0)]
meas = circuit.add_c_register('meas', 3)
circuit.Measure(q[0], meas[0])
circuit.Measure(q[1], meas[1])
circuit.Measure(q[2], meas[2])
CliffordPushThroughMeasures().apply(circuit)
bits = {0: meas[0], 1: meas[1], 2: meas[2]}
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
probability = np.ravel(probabilities).reshape(2, 2, 2, -1)[1, 1, 0].sum()
assert abs(probability - 0.5) < 0.25, f"WRONG: 011 has the probability {probability}, not 0.5"
