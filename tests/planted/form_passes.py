"""Users' passes that are wrong only on one of an SDK's other forms of a circuit."""


def _each(circuit, change):
    import cirq

    return cirq.Circuit(cirq.Moment(map(change, moment)) for moment in circuit)


def cirq_sound(circuit):
    import cirq

    return cirq.Circuit(cirq.I(min(circuit.all_qubits()))) + cirq.expand_composite(circuit)


def cirq_joint(circuit):
    import cirq

    return _each(circuit, lambda e: e.gate.on(*sorted(e.qubits)) if cirq.is_measurement(e) else e)


def cirq_inverted(circuit):
    import cirq

    return _each(
        circuit, lambda e: cirq.measure(*e.qubits, key=e.gate.key) if cirq.is_measurement(e) else e
    )


def cirq_repeated(circuit):
    return _each(circuit, lambda e: e if e.gate else e.replace(repetitions=1))


def cirq_symbols(circuit):
    import cirq

    return _each(circuit, lambda e: [] if cirq.is_parameterized(e) else e)


def cirq_needs_gates(circuit):
    return _each(circuit, lambda e: e.gate.on(*e.qubits))


def cirq_needs_numbers(circuit):
    return _each(circuit, lambda e: e if float(getattr(e.gate, "exponent", 1)) else [])


def qiskit_sound(circuit):
    return circuit.decompose()


def qiskit_symbols(circuit):
    circuit.data = [each for each in circuit.data if not each.is_parameterized()]
    return circuit


def pennylane_sound(tape):
    import pennylane as qml

    return tape.copy(operations=[qml.Identity(tape.wires[0]), *tape.operations])


def pennylane_labels(tape):
    wires = sorted(tape.wires)
    by_number = {wire: tape.wires[at] for at, wire in enumerate(wires)}
    return tape.copy(operations=[op.map_wires(by_number) for op in tape.operations])


def qiskit_wraps_a_refusal(circuit):
    from qiskit import qasm2

    qasm2.dumps(circuit)
    return circuit


def qiskit_feigns_a_refusal(circuit):
    from qiskit.transpiler import TranspilerError

    raise TranspilerError("The control-flow construct 'while_loop' is not supported")


def qiskit_wraps_an_error(circuit):
    return circuit.inverse()


def qiskit_merges_like_symbols(circuit):
    """Takes two turns by the same parameter for one."""
    made = circuit.copy_empty_like()
    for each in circuit.data:
        if not (each.is_parameterized() and each in made.data[-1:]):
            made.append(each)
    return made


def cirq_merges_like_symbols(circuit):
    import cirq

    pairs = zip([None, *circuit], circuit, strict=False)
    return cirq.Circuit(b for a, b in pairs if not (cirq.is_parameterized(b) and a == b))
