"""Plain programs on PennyLane."""

import numpy as np
import pennylane as qml
from circuits import QUBITS, keys_of, text_of, width_of
from programs import OBSERVABLE, SHOTS, Program, density, result_of_export

NAMES = {"p": "PhaseShift", "cp": "ControlledPhaseShift", "cx": "CNOT", "ccx": "Toffoli"}


def _apply_gate(name, qubits, angles, modifier):
    gate = getattr(qml, NAMES.get(name, name.upper()))
    if "ctrl" in modifier:
        qml.ctrl(gate(*angles, wires=qubits[1:]), qubits[0], control_values=modifier == "ctrl")
    elif modifier:
        made = gate(*angles, wires=qubits)
        qml.adjoint(made) if modifier == "inv" else qml.pow(made, 3)
    else:
        gate(*angles, wires=qubits)


def build(ops, device="default.qubit", readout=qml.state):
    """Returns a QNode. If the circuit measures, it returns shots of the last measurements."""

    def circuit():
        bits = {}
        for name, qubits, angles, modifier, key in ops:
            if key.startswith("c"):
                return qml.sample(wires=range(QUBITS))
            if name in ("measure", "reset"):
                bits[key] = qml.measure(qubits, reset=name == "reset")
            else:
                apply = qml.cond(bits[key], _apply_gate) if key else _apply_gate
                apply(name, qubits, angles, modifier)
        return readout()

    on = qml.device(device, wires=width_of(ops), seed=1)
    method = "tree-traversal" if "m0" in keys_of(ops) else None
    return qml.QNode(circuit, on, shots=SHOTS if keys_of(ops) else None, mcm_method=method)


def _result_of(qnode):
    if len(qnode.device.wires) > 20:
        return _export_of(qnode)
    result = qnode()
    return np.mean(result, axis=0) if qnode.shots else density(result)


def _result(ops):
    return _result_of(build(ops))


def _value(ops):
    return build(
        ops, readout=lambda: qml.expval(qml.Z(0) @ qml.X(1) - 0.5 * qml.Y(2) + 2 * qml.Z(3))
    )()


def _imported(ops):
    text = text_of(ops).replace('include "stdgates.inc";', "")
    tape = qml.tape.make_qscript(qml.from_qasm3(text))()
    device = qml.device("default.qubit", wires=[f"q[{qubit}]" for qubit in range(QUBITS)])
    return density(qml.execute([tape.copy(measurements=[qml.state()])], device)[0])


def _export_of(qnode):
    tape = qml.workflow.construct_tape(qnode)().copy(measurements=[])
    return result_of_export(qml.to_openqasm(tape, wires=qnode.device.wires, measure_all=False))


def _pass(name, kind="static"):
    def run(ops):
        return _result_of(getattr(qml.transforms, name)(build(ops)))

    return Program("pass", f"pennylane+{name}", ("pennylane/transforms/optimization/",), run, kind)


_DEVICES = ("pennylane/devices/", "pennylane/measurements/")
PROGRAMS = [
    *(
        Program("gate", "pennylane", ("pennylane/ops/",), _result, kind)
        for kind in ("static", "modified")
    ),
    *(
        Program("simulator", "pennylane", _DEVICES, _result, kind)
        for kind in ("modified", "measured", "dynamic")
    ),
    Program("simulator", "pennylane", _DEVICES, _value, flags=("--observable", OBSERVABLE)),
    Program(
        "simulator", "pennylane:default.mixed", _DEVICES, lambda ops: build(ops, "default.mixed")()
    ),
    *(
        Program("importer", "pennylane+import", ("pennylane/io/",), _imported, kind)
        for kind in ("static", "modified")
    ),
    *(
        Program(
            "exporter", "pennylane+qasm2", ("pennylane/io/",), lambda e: _export_of(build(e)), kind
        )
        for kind in ("static", "wide")
    ),
    *map(_pass, ["cancel_inverses", "merge_rotations", "single_qubit_fusion"]),
    _pass("commute_controlled", "modified"),
    _pass("cancel_inverses", "wide"),
    _pass("undo_swaps"),
]
