"""Simulators take rows of values and a given start, and faults in those calls alone are found."""

from dataclasses import replace

import pytest

from qdiff.checks import Case
from qdiff.inputs.files import Input
from qdiff.ir.library import operation_of
from qdiff.run import Run
from qdiff.triage import triage
from qdiff.triage.causes import built_in_causes
from qdiff.workers import parse_route
from qdiff_adapters.circuit import INV, Circuit, Gate
from qdiff_adapters.protocol import Probabilities, Shots
from tests.running import program

BODY = "ry(1) q[0]; h q[1]; rz(2) q[1]; cx q[0], q[2]; rx(0.5) q[1]; cz q[1], q[2]; ry(3) q[2];"
CALLS = {
    "qiskit:statevector,values=rows": "parameter_binds=",
    "qiskit:aer_sampler,values=rows": "(unbound, rows)",
    "qiskit:statevector_sampler,values=rows": "(unbound, rows)",
    "qiskit:quantum_info,start=given": ".evolve(",
    "cirq:state_vector,values=rows": "simulate_sweep(",
    "cirq:state_vector,start=given": "initial_state=",
    "cirq:density_matrix,start=given": "initial_state=",
    "pennylane:default.qubit,values=rows": "with_angles(",
    "pennylane:lightning.qubit,start=given": "StatePrep(",
    "pennylane:default.mixed,start=given": "QubitDensityMatrix(",
}
LATER_ROWS_REVERSED = """
    from qiskit_aer.backends.aerbackend import AerBackend
    real = AerBackend._convert_circuit_binds
    def turned(self, circuit, binds, places):
        return real(self, circuit, {k: [v[0], *v[:0:-1]] for k, v in binds.items()}, places)
    AerBackend._convert_circuit_binds = turned
"""
WIRES_OF_A_DENSITY_SORTED = """
    import pennylane as qml
    real = qml.QubitDensityMatrix.__init__
    qml.QubitDensityMatrix.__init__ = lambda self, state, wires: real(self, state, sorted(wires))
"""


@pytest.mark.parametrize(("spec", "call"), CALLS.items())
def test_the_call_is_made_and_agrees(asker, spec, call):
    case, route = Case.of_text(program(BODY)), parse_route(spec)
    assert asker.examine(case, route).status == "agree"
    query = Shots(8, 1, 1.0) if "sampler" in spec else Probabilities()
    assert call in asker.send(case, route, query, "script").reply.script


@pytest.mark.parametrize(
    ("fault", "spec", "body"),
    [
        (
            LATER_ROWS_REVERSED,
            "qiskit@{}:statevector,values=rows",
            "rx(1) q[0]; crx(2) q[0], q[1];",
        ),
        (
            WIRES_OF_A_DENSITY_SORTED,
            "pennylane@{}:default.mixed,start=given",
            "rx(1) q[1]; rx(2) q[0]; cz q[0], q[1]; rx(1) q[0]; rx(1) q[1]; h q[2];",
        ),
    ],
    ids=["rows", "start"],
)
def test_a_fault_behind_the_calls_known_one_is_new(
    asker, python_with, monkeypatch, fault, spec, body
):
    monkeypatch.setattr(triage, "with_reproduction", lambda finding, *_: finding)
    run = Run(*asker.using(backends=(spec.format(python_with(fault)),)), built_in_causes())
    assert not all(e.known for e in run.compare_all([Input("a", text=program(body))]).findings)


def test_a_gate_that_remembers_its_batch_size_takes_rows(qdiff):
    tape = "qml.tape.QuantumScript([qml.H(0), qml.MultiRZ(0.4, [0, 1]), qml.H(0)])"
    own = qdiff.write("a.py", f"import pennylane as qml\ncircuit = {tape}")
    assert qdiff(f"{own}:circuit", "-b", "pennylane:default.mixed,values=rows").returncode == 0


def test_a_known_fault_in_a_call_fails_the_run_only_if_it_is_named(asker):
    def status(**options):
        given = Input("a", text=program("x q[1]; h q[0]; cx q[0], q[1]; ry(1) q[1];", 2))
        run = Run(*asker.using(mode="exact", **options), built_in_causes())
        report = run.compare_all([given])
        assert "pennylane-density-matrix-wire-order" in [each.id for each in report.findings]
        return report.exit_status

    assert status(backends=("pennylane",), deep=True) == 0
    assert status(backends=("pennylane:default.mixed,start=given",)) == 1


def test_a_given_start_has_the_work_wires_of_its_gates(asker):
    select = operation_of(
        "select", {"controls": 1, "targets": 1, "cases": [["x", [0], []]], "work": 1}
    )
    body = [replace(select.on(), qubits=(2, 1, 0), modifiers=(INV,)), Gate("h", (0,))]
    route = parse_route("pennylane:default.qubit,start=given+modifiers")
    assert asker.examine(Case.of(Circuit.of(3, 0, body)), route).status == "agree"


@pytest.mark.parametrize("simulator", ["statevector_sampler", "quantum_info"])
def test_an_opaque_delay_is_no_crash_of_a_state_vector(asker, simulator):
    case = Case.of_text("OPENQASM 2.0; opaque delay(t) a; qreg q[1]; delay(0) q[0];")
    route = parse_route(f"qiskit:{simulator}+import")
    assert asker.using(mode="both").examine(case, route).status == "unsupported"


@pytest.mark.parametrize(
    ("spec", "body"),
    [
        ("default.mixed,start=sorted+transpile", "ccx q[0], q[2], q[1];"),
        (
            "default.qubit,start=sorted+defer_measurements",
            "h q[1]; measure q[0] -> c[1];" + "h q[1];" * 4 + "h q[2]; measure q[0] -> c[0];",
        ),
    ],
)
def test_a_sorted_start_follows_a_step_that_moves_or_adds_wires(asker, spec, body):
    verdict = asker.examine(Case.of_text(program(body)), parse_route(f"pennylane:{spec}"))
    assert verdict.status == "agree"


@pytest.mark.parametrize("simulator", ["quantum_info", "statevector_sampler"])
def test_a_state_vector_may_refuse_a_subcircuit_with_bits_but_no_plain_gate(
    qdiff, python_with, simulator
):
    def status(backend):
        report = qdiff.json(path, "-b", backend)
        return report["circuits"][0]["results"][0]["status"]

    refusing = python_with("""
        from qiskit import QiskitError, quantum_info
        def refuse(*_):
            raise QiskitError("Cannot apply instruction with classical bits: g")
        quantum_info.Statevector._evolve_instruction = staticmethod(refuse)
    """)
    path = qdiff.write("a.qasm", program("gate g a { h a; } g q[0]; measure q -> c;"))
    assert status(f"qiskit:{simulator}+modifiers+subcircuits") == "unsupported"
    assert status(f"qiskit@{refusing}:{simulator}+modifiers") == "crash"


def test_a_sampler_that_cannot_simulate_refuses_a_loop(asker):
    body = "qubit q; bit c; h q; c = measure q; while (c) { h q; c = measure q; }"
    case = Case.of_text(f'OPENQASM 3.0; include "stdgates.inc"; {body}')
    assert asker.examine(case, parse_route("cirq:stabilizer_sampler")).status == "unsupported"
