"""Plain programs on Cirq."""

import cirq
import numpy as np
from cirq.contrib.qasm_import import circuit_from_qasm
from programs import QUBITS, Program, state_of_export, text_of

GATES = {
    "rx": cirq.rx,
    "ry": cirq.ry,
    "rz": cirq.rz,
    "p": lambda angle: cirq.Z ** (angle / np.pi),
    "cp": lambda angle: cirq.CZ ** (angle / np.pi),
}


def _gate(name, angles):
    return GATES[name](*angles) if angles else getattr(cirq, name.upper())


def build(gates):
    line = cirq.LineQubit.range(QUBITS)
    return cirq.Circuit(
        _gate(name, angles).on(*(line[each] for each in qubits)) for name, angles, qubits in gates
    )


def _state(circuit):
    return cirq.Simulator(dtype=np.complex128).simulate(circuit).final_state_vector


def _density(gates):
    simulator = cirq.DensityMatrixSimulator(dtype=np.complex128)
    return simulator.simulate(build(gates)).final_density_matrix


def _pass(name, **options):
    def run(gates):
        return _state(getattr(cirq, name)(build(gates), **options))

    return Program("pass", f"cirq+{name}", ("cirq/transformers/",), run)


PROGRAMS = [
    Program("gate", "cirq", ("cirq/ops/",), lambda gates: _state(build(gates))),
    Program("simulator", "cirq", ("cirq/sim/",), lambda gates: _state(build(gates))),
    Program("simulator", "cirq:density_matrix", ("cirq/sim/",), _density),
    Program(
        "importer",
        "cirq+import",
        ("cirq/contrib/qasm_import/",),
        lambda gates: _state(circuit_from_qasm(text_of(gates))),
    ),
    Program(
        "exporter",
        "cirq+qasm2",
        ("cirq/circuits/qasm_output", "cirq/protocols/qasm", "cirq/ops/"),
        lambda gates: state_of_export(build(gates).to_qasm()),
    ),
    _pass("merge_single_qubit_gates_to_phxz"),
    _pass("stratified_circuit"),
    _pass("expand_composite"),
    _pass("optimize_for_target_gateset", gateset=cirq.CZTargetGateset()),
]
