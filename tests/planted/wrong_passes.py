"""Passes that are wrong in ways which a run from |0...0> on plain gates does not show.

One function serves every SDK, and an SDK is imported only by the worker that runs it.
"""


def _sdk(circuit):
    return type(circuit).__module__.partition(".")[0]


def _rewritten(circuit, rule):
    """Returns the circuit with `rule(operation, qubits)` in the place of each operation."""
    if _sdk(circuit) == "qiskit":
        out = circuit.copy_empty_like()
        for each in circuit.data:
            for made in rule(each, each.qubits):
                out.append(made)
        return out
    if _sdk(circuit) == "cirq":
        moments = ([made for e in moment for made in rule(e, e.qubits)] for moment in circuit)
        return type(circuit).from_moments(*moments)
    if _sdk(circuit) == "pennylane":
        operations = [made for each in circuit.operations for made in rule(each, each.wires)]
        return type(circuit)(operations, circuit.measurements)
    made = (rule(e, getattr(e, "qubits", ())) for e in circuit.instructions)
    return type(circuit)(circuit.defined_gates, *made)


def _is_cx(operation):
    name = getattr(operation, "name", None) or str(getattr(operation, "gate", ""))
    return name in ("cx", "CNOT") and not getattr(operation, "modifiers", None)


def drops_fresh_cx(circuit):
    used = set()

    def rule(operation, qubits):
        if _is_cx(operation) and qubits[0] not in used:
            return []
        used.update(qubits)
        return [operation]

    return _rewritten(circuit, rule)


def emits_an_undefined_gate(circuit):
    def undefined(operation, qubits):
        if _sdk(circuit) == "qiskit":
            from qiskit.circuit import Gate

            return operation.replace(operation=Gate("mine", 2, []))
        if _sdk(circuit) == "cirq":
            import cirq

            return type("Mine", (cirq.Gate,), {"_num_qubits_": lambda _: 2})().on(*qubits)
        if _sdk(circuit) == "pennylane":
            import pennylane as qml

            return type("Mine", (qml.operation.Operation,), {})(wires=qubits)
        from pyquil.quilbase import Gate

        return Gate("MINE", [], qubits)

    return _rewritten(circuit, lambda e, qubits: [undefined(e, qubits) if _is_cx(e) else e])


def forgets_open_controls(circuit):
    def rule(operation, qubits):
        if _sdk(circuit) == "qiskit":
            from qiskit.circuit.library import CXGate

            is_cx = isinstance(operation.operation, CXGate)
            return [operation.replace(operation=CXGate()) if is_cx else operation]
        if _sdk(circuit) == "cirq":
            is_controlled = hasattr(operation, "sub_operation")
            closed = is_controlled and operation.sub_operation.controlled_by(*operation.controls)
            return [closed or operation]
        import pennylane as qml

        if not all(getattr(operation, "control_values", ())):
            return [qml.ctrl(operation.base, operation.control_wires)]
        return [operation]

    return _rewritten(circuit, rule)


def refuses_cx(circuit):
    def rule(operation, _):
        if _is_cx(operation):
            raise NotImplementedError("no cx")
        return [operation]

    return _rewritten(circuit, rule)


def adds_a_whole_turn(circuit):
    """This one is right, and takes a Qiskit circuit out of the Clifford gates."""
    front = circuit.copy_empty_like()
    front.rx(0.3, 0)
    front.rx(-0.3, 0)
    return front.compose(circuit)


def drops_every_cx(circuit):
    return _rewritten(circuit, lambda operation, _: [] if _is_cx(operation) else [operation])


def drops_fresh_rz(circuit):
    """This one changes only phases, and those only on another input."""
    used = set()

    def rule(operation, qubits):
        is_dropped = operation.name == "rz" and used.isdisjoint(qubits)
        used.update(qubits)
        return [] if is_dropped else [operation]

    return _rewritten(circuit, rule)


def moves_up_past_a_work_qubit(circuit):
    """This one keeps a Qiskit circuit's outcomes. It sets no layout, and needs qubit 0 at 0."""
    wider = type(circuit)(circuit.num_qubits + 1, circuit.num_clbits)
    wider.cx(0, 1)
    return wider.compose(circuit, range(1, wider.num_qubits))


def moves_up_and_drops_fresh_cx(circuit):
    return moves_up_past_a_work_qubit(drops_fresh_cx(circuit))


def mirrors(circuit):
    """This one keeps a Qiskit circuit's outcomes, and sets no layout."""
    return circuit.copy_empty_like().compose(circuit, range(circuit.num_qubits)[::-1])


def drops_the_first_gate(circuit):
    """Where that is a swap, this one only starts the qubits in other places."""
    circuit = circuit.copy()
    del circuit.data[0]
    return circuit


def moves_up_and_drops_the_first_gate(circuit):
    return moves_up_past_a_work_qubit(drops_the_first_gate(circuit))


def prepares_by_other_gates(circuit):
    """This one is right, if the qubit that is prepared in |1> starts at 0."""
    from qiskit.circuit.library import RYGate, ZGate

    def rule(operation, _):
        if operation.name != "state_preparation":
            return [operation]
        return [operation.replace(operation=e) for e in (ZGate(), RYGate(3.141592653589793))]

    return _rewritten(circuit, rule)
