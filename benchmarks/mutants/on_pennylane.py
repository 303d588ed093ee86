"""Plain programs on PennyLane."""

import pennylane as qml
from programs import QUBITS, Program, state_of_export, text_of

NAMES = {"p": "PhaseShift", "cp": "ControlledPhaseShift", "cx": "CNOT", "ccx": "Toffoli"}


def build(gates):
    operations = [
        getattr(qml, NAMES.get(name, name.upper()))(*angles, wires=qubits)
        for name, angles, qubits in gates
    ]
    return qml.tape.QuantumScript(operations, [qml.state()])


def _state(tape, device="default.qubit"):
    return qml.execute([tape], qml.device(device, wires=QUBITS))[0]


def _imported(gates):
    text = text_of(gates).replace('include "stdgates.inc";', "")
    tape = qml.tape.make_qscript(qml.from_qasm3(text))()
    wires = [f"q[{qubit}]" for qubit in range(QUBITS)]
    device = qml.device("default.qubit", wires=wires)
    return qml.execute([tape.copy(measurements=[qml.state()])], device)[0]


def _exported(gates):
    return state_of_export(qml.to_openqasm(build(gates).copy(measurements=[]), measure_all=False))


def _pass(name):
    def run(gates):
        [tape], _ = getattr(qml.transforms, name)(build(gates))
        return _state(tape)

    return Program("pass", f"pennylane+{name}", ("pennylane/transforms/optimization/",), run)


PROGRAMS = [
    Program("gate", "pennylane", ("pennylane/ops/",), lambda gates: _state(build(gates))),
    Program("simulator", "pennylane", ("pennylane/devices/",), lambda gates: _state(build(gates))),
    Program(
        "simulator",
        "pennylane:default.mixed",
        ("pennylane/devices/",),
        lambda gates: _state(build(gates), "default.mixed"),
    ),
    Program("importer", "pennylane+import", ("pennylane/io/",), _imported),
    Program("exporter", "pennylane+qasm2", ("pennylane/io/",), _exported),
    *map(
        _pass, ["cancel_inverses", "merge_rotations", "single_qubit_fusion", "commute_controlled"]
    ),
]
