"""Plain programs on Cirq."""

import cirq
import numpy as np
from circuits import QUBITS, text_of
from cirq.contrib.qasm_import import circuit_from_qasm
from programs import OBSERVABLE, SHOTS, Program, density, result_of_export

GATES = {
    "rx": cirq.rx,
    "ry": cirq.ry,
    "rz": cirq.rz,
    "p": lambda angle: cirq.Z ** (angle / np.pi),
    "cp": lambda angle: cirq.CZ ** (angle / np.pi),
}
MODIFIERS = {
    "": lambda gate: gate,
    "inv": cirq.inverse,
    "pow(3)": lambda gate: gate**3,
    "ctrl": lambda gate: gate.controlled(),
    "negctrl": lambda gate: gate.controlled(control_values=[0]),
}


def _operation(name, qubits, angles, modifier, key):
    qubits = [*map(cirq.LineQubit, qubits)]
    if name in ("measure", "reset"):
        return cirq.measure(*qubits, key=key) if key else cirq.reset(*qubits)
    gate = GATES[name](*angles) if angles else getattr(cirq, name.upper())
    made = MODIFIERS[modifier](gate).on(*qubits)
    return made.with_classical_controls(key) if key else made


def build(ops):
    return cirq.Circuit(_operation(*op) for op in ops)


def _result_of(circuit):
    if len(circuit.all_qubits()) > 20:
        return result_of_export(circuit.to_qasm())
    simulator = cirq.Simulator(dtype=np.complex128, seed=1)
    if not circuit.has_measurements():
        return density(simulator.simulate(circuit).final_state_vector)
    shots = simulator.run(circuit, repetitions=SHOTS).measurements
    return [shots[key].mean() for key in sorted(shots)]


def _result(ops):
    return _result_of(build(ops))


def _density(ops):
    simulator = cirq.DensityMatrixSimulator(dtype=np.complex128)
    return simulator.simulate(build(ops)).final_density_matrix


def _value(ops):
    a, b, c, d = cirq.LineQubit.range(QUBITS)
    observable = cirq.Z(a) * cirq.X(b) - 0.5 * cirq.Y(c) + 2 * cirq.Z(d)
    return cirq.Simulator(dtype=np.complex128).simulate_expectation_values(build(ops), observable)


def _imported(ops):
    return _result_of(circuit_from_qasm(text_of(ops)))


def _exported(ops):
    return result_of_export(build(ops).to_qasm())


def _pass(name, kind="static", **options):
    def run(ops):
        return _result_of(getattr(cirq, name)(build(ops), **options))

    return Program("pass", f"cirq+{name}", ("cirq/transformers/",), run, kind)


_EXPORT = ("cirq/circuits/qasm_output", "cirq/protocols/qasm", "cirq/ops/")
PROGRAMS = [
    *(Program("gate", "cirq", ("cirq/ops/",), _result, kind) for kind in ("static", "modified")),
    *(
        Program("simulator", "cirq", ("cirq/sim/",), _result, kind)
        for kind in ("static", "measured", "dynamic")
    ),
    Program("simulator", "cirq:density_matrix", ("cirq/sim/",), _density),
    Program(
        "simulator", "cirq", ("cirq/sim/", "cirq/ops/"), _value, flags=("--observable", OBSERVABLE)
    ),
    *(
        Program("importer", "cirq+import", ("cirq/contrib/qasm_import/",), _imported, kind)
        for kind in ("static", "measured", "wide")
    ),
    *(
        Program("exporter", "cirq+qasm2", _EXPORT, _exported, kind)
        for kind in ("static", "dynamic", "wide")
    ),
    _pass("merge_single_qubit_gates_to_phxz"),
    _pass("stratified_circuit", "wide"),
    _pass("expand_composite", "modified"),
    _pass("eject_phased_paulis", "measured"),
    _pass("eject_z", "measured"),
    _pass("defer_measurements", "dynamic"),
    _pass("optimize_for_target_gateset", gateset=cirq.CZTargetGateset()),
]
