"""Circuits that measure nothing, and passes that tell whether they were given just that.

One function serves every SDK, and an SDK is imported only by the worker that runs it.
"""


def qiskit():
    from qiskit import QuantumCircuit

    circuit = QuantumCircuit(3)
    circuit.h(0)
    circuit.cx(0, 2)
    circuit.x(1)
    return circuit


def cirq():
    import cirq

    a, b, c = cirq.LineQubit.range(3)
    return cirq.Circuit(cirq.H(a), cirq.CNOT(a, c), cirq.X(b))


def pennylane():
    import pennylane as qml

    return qml.tape.QuantumScript([qml.Hadamard(0), qml.CNOT([0, 2]), qml.PauliX(1)])


def pyquil():
    from pyquil import Program

    return Program("H 0", "CNOT 0 2", "X 1")


def _turned(circuit, axis, *angles):
    """Appends rotations of the first qubit, and raises if the circuit measures anything."""
    sdk = type(circuit).__module__.partition(".")[0]
    if sdk == "qiskit":
        assert "measure" not in circuit.count_ops()
        assert not circuit.clbits
        for angle in angles:
            getattr(circuit, axis)(angle, 0)
        return circuit
    if sdk == "cirq":
        import cirq

        assert not circuit.has_measurements()
        first = min(circuit.all_qubits(), default=cirq.LineQubit(0))
        return circuit + [getattr(cirq, axis)(angle)(first) for angle in angles]
    if sdk == "pyquil":
        assert "MEASURE" not in circuit.out()
        assert not circuit.declarations
        return circuit.inst([f"{axis.upper()}({angle}) 0" for angle in angles], "HALT")
    import pennylane as qml

    assert not circuit.measurements
    turns = [getattr(qml, axis.upper())(angle, min(circuit.wires, default=0)) for angle in angles]
    return qml.tape.QuantumScript([*circuit.operations, *turns])


def there_and_back(circuit):
    return _turned(circuit, "ry", 1.0, -1.0)


def tilt(circuit):
    return _turned(circuit, "rx", 1.0)


def dephase(circuit):
    return _turned(circuit, "rz", 1.0)


def nothing(circuit):
    return circuit


def route(circuit):
    from qiskit import transpile

    line = [[n, n + 1] for n in range(4)]
    options = {"initial_layout": [4, 2, 0][: circuit.num_qubits], "optimization_level": 0}
    return transpile(_turned(circuit, "rx"), coupling_map=line, seed_transpiler=1, **options)


def route_and_forget(circuit):
    routed = route(circuit)
    routed.layout.final_layout = None
    return routed
