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


def cirq_labels(circuit):
    return _each(circuit, lambda e: [] if e.tags else e)


def cirq_custom(circuit):
    seen = {}
    return _each(circuit, lambda e: seen.setdefault(_name_of(e.gate), e.gate).on(*e.qubits))


def _name_of(gate):
    return getattr(gate, "_name", None) or gate, gate.num_qubits()


def cirq_needs_gates(circuit):
    return _each(circuit, lambda e: e.gate.on(*e.qubits))


def cirq_needs_numbers(circuit):
    return _each(circuit, lambda e: e if float(getattr(e.gate, "exponent", 1)) else [])


def qiskit_sound(circuit):
    return circuit.decompose()


def qiskit_symbols(circuit):
    circuit.data = [each for each in circuit.data if not each.is_parameterized()]
    return circuit


def _qiskit_each(circuit, change):
    made = circuit.copy_empty_like()
    for each in circuit.data:
        for instruction in change(each):
            made.append(instruction)
    return made


def qiskit_registers(circuit):
    """Takes a qubit's index in its register for its index in the circuit."""

    def moved(each):
        indices = [circuit.find_bit(qubit).registers[0][1] for qubit in each.qubits]
        return [each if indices[1:] else each.replace(qubits=[circuit.qubits[indices[0]]])]

    return _qiskit_each(circuit, moved)


def qiskit_custom(circuit):
    """Takes gates that are not standard for the first of their name and width."""
    seen = {}

    def first(each):
        gate = seen.setdefault((each.name, len(each.qubits)), each.operation)
        return [each.replace(operation=gate) if each.name in ("unitary", "block") else each]

    return _qiskit_each(circuit, first)


def qiskit_loops(circuit):
    def unrolled(each):
        if each.name != "for_loop":
            return [each]
        return [*each.operation.blocks[0].data] * (len(each.params[0]) - 1)

    return _qiskit_each(circuit, unrolled)


def qiskit_routes(circuit):
    from qiskit import transpile

    line = [[qubit, qubit + 1] for qubit in range(circuit.num_qubits - 1)]
    line += [pair[::-1] for pair in line]
    gates = ["rz", "sx", "x", "cz", "for_loop"]
    return transpile(
        circuit, basis_gates=gates, coupling_map=line, optimization_level=3, seed_transpiler=1
    )


def qiskit_labels(circuit):
    seen = {}

    def first(each):
        gate = seen.setdefault((each.label, len(each.qubits)), each.operation)
        return [each.replace(operation=gate) if each.label else each]

    return _qiskit_each(circuit, first)


def pyquil_sound(program):
    from pyquil.gates import I

    return type(program)(I(0)) + program


def pyquil_custom(program):
    """Keeps the gates that it knows."""
    own = {each.name for each in program.defined_gates}
    return type(program)([e for e in program.instructions if getattr(e, "name", "") not in own])


def pennylane_custom(tape):
    matrices = [op for op in tape.operations if op.name == "QubitUnitary"]
    return tape.copy(operations=[op for op in tape.operations if op not in matrices[1:]])


def _transformed(tape, finish=lambda result: result, readout=lambda each: each):
    made = pennylane_sound(tape).copy(measurements=[*map(readout, tape.measurements)])
    return [made], lambda results: finish(results[0])


def pennylane_hands_on(tape):
    return _transformed(tape)


def pennylane_reverses_results(tape):
    return _transformed(tape, finish=lambda result: result[::-1])


def pennylane_flips_samples(tape):
    is_sampled = any(type(each).__name__ == "SampleMP" for each in tape.measurements)
    return _transformed(tape, finish=lambda result: 1 - result if is_sampled else result)


def pennylane_gives_variances(tape):
    import pennylane as qml

    kind = qml.measurements.ExpectationMP
    return _transformed(tape, readout=lambda e: qml.var(e.obs) if isinstance(e, kind) else e)


def pennylane_splits(tape):
    import pennylane as qml

    return qml.transforms.split_non_commuting(pennylane_sound(tape))


def pennylane_forgets_a_part(tape):
    tapes, finish = pennylane_splits(tape)
    return tapes, lambda results: finish([results[0]] * len(results))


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
