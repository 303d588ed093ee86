import subprocess
from dataclasses import replace
from math import pi

import pytest

from qdiff import qasm
from qdiff.checks import Case
from qdiff.oracles.exact import Exact
from qdiff.workers import parse_route
from qdiff_adapters.circuit import CTRL, Circuit, Gate, If, Measure, Register, Store
from qdiff_adapters.circuit.conditions import Equals, Logic, Not, is_set
from qdiff_adapters.protocol import Probabilities
from tests.circuits import random_circuit

TILTS = [Gate("ry", (qubit,), (0.9 + 0.4 * qubit,)) for qubit in range(3)]
TOSSES = [*TILTS, *(Measure(qubit, qubit) for qubit in range(3))]
A, B, C = map(is_set, range(3))
QASM2 = 'OPENQASM 2.0; include "qelib1.inc"; '
QASM3 = 'OPENQASM 3.0; include "stdgates.inc"; qubit[3] q; bit[3] c; '
TILTED = QASM3 + "ry(0.9) q[0]; ry(1.3) q[1]; ry(1.7) q[2]; "


def examine(asker, circuit, route):
    is_text = isinstance(circuit, str)
    case = Case.of_program(qasm.read_text(circuit)) if is_text else Case.of(circuit)
    return asker.using(mode="exact").examine(case, parse_route(f"qiskit{route}"))


def assert_agrees(asker, circuit, route=""):
    verdict = examine(asker, circuit, route)
    assert (verdict.status, verdict.message) == ("agree", "")
    assert verdict.detail.distance < 1e-7
    return verdict


@pytest.mark.parametrize("route", [":density_matrix", ":matrix_product_state", ":quantum_info"])
def test_every_simulator_gives_the_state(asker, route):
    assert assert_agrees(asker, random_circuit(1), route).detail.state_distance < 1e-7


def test_the_stabilizer_takes_clifford_circuits_alone(asker):
    cliffords = [Gate("x", (0,)), Gate("h", (1,)), Gate("cx", (1, 2))]
    assert_agrees(asker, Circuit.of(3, 0, cliffords), ":stabilizer")
    assert examine(asker, Circuit.of(3, 0, TILTS), ":stabilizer").status == "unsupported"


@pytest.mark.parametrize(
    "route",
    [
        "+bind",
        "+qpy",
        "+qasm3",
        "+transpile,level=3,bind=late",
        "+transpile,level=2,basis=sx_cz,coupling=grid+qasm3",
        "+transpile,level=1,basis=sx_ecr,coupling=oneway",
    ],
)
@pytest.mark.parametrize("dynamic", [False, "loops"])
def test_steps_keep_the_outcomes(asker, route, dynamic):
    assert_agrees(asker, random_circuit(2, length=6, dynamic=dynamic), route)


@pytest.mark.parametrize("coupling", ["line", "ring", "star", "grid", "oneway"])
def test_the_state_is_read_through_the_layouts_of_two_compilations(asker, coupling):
    route = f"+transpile,level=1,coupling={coupling}+transpile,level=0,coupling=star"
    assert assert_agrees(asker, random_circuit(3, width=4), route).detail.state_distance < 1e-9


@pytest.mark.parametrize(
    "condition",
    [
        Equals((0, 2), 2),
        Not(B),
        Logic("or", (Not(A), Logic("and", (B, C)))),
        Logic("xor", (A, B, Equals((0, 1), 3))),
        Equals((), 1),
    ],
)
def test_conditions_become_the_right_expressions(asker, condition):
    choice = If(condition, (Gate("x", (3,)),), (Gate("ry", (3,), (0.4,)),))
    assert_agrees(asker, Circuit.of(4, 5, [*TOSSES, choice, Measure(3, 3), Store(4, condition)]))


@pytest.mark.parametrize("route", ["+modifiers", "+modifiers+transpile,level=0", "+import"])
@pytest.mark.parametrize(
    "gate",
    [
        "negctrl @ ctrl @ ry(0.7) q[2], q[0], q[1];",
        "ctrl @ inv @ negctrl @ sx q[1], q[2], q[0];",
        "ctrl @ pow(-3) @ crx(0.4) q[2], q[0], q[1];",
        "negctrl @ pow(0.5) @ ry(0.8) q[0], q[2];",
        "ctrl @ gphase(0.6) q[1];",
    ],
)
def test_modifiers_reach_qiskit_unlowered(asker, route, gate):
    assert not assert_agrees(asker, TILTED + gate, route).answer.lowered


def test_a_power_that_qiskit_approximates_is_no_finding(asker):
    verdict = examine(asker, TILTED + "pow(3) @ cry(1e-5) q[0], q[1];", "+import+qasm2")
    assert verdict.status == "unsupported"
    assert "approximate" in verdict.message


@pytest.mark.parametrize("gate", ["rx(1e-7) q[0];", "cp(pi / 2 + 4e-6) q[0], q[1];"])
def test_an_angle_that_clifford_t_translation_rounds_is_no_finding(asker, gate):
    verdict = examine(asker, TILTED + gate, "+transpile,level=0,basis=clifford_t")
    assert verdict.status == "agree"
    assert verdict.detail.state_distance > 1e-8


def test_a_power_too_wide_to_synthesise_is_refused(asker):
    qubits = ", ".join(f"r[{index}]" for index in range(7))
    text = f"{QASM3} qubit[7] r; pow(0.3) @ ctrl(6) @ ry(1) {qubits};"
    assert examine(asker, text, "+modifiers").status == "limit"


@pytest.mark.parametrize("route", ["+import", "+modifiers"])
def test_a_users_gate_is_not_taken_for_aers_of_the_same_name(asker, route):
    text = QASM2 + "gate swap a, b { x a; } qreg q[2]; creg c[2]; swap q[0], q[1]; measure q -> c;"
    assert_agrees(asker, text, route)


@pytest.mark.parametrize(
    ("statement", "status"),
    [
        ("h q[0];", "agree"),
        ("if (c[0] || c[1]) { x q[0]; }", "unsupported"),
        ("const int n = 2; qubit[n] r;", "unsupported"),
        ("barrier;", "crash"),
        ("U(1.0, 0.0, 0.0) q[0];", "crash"),
    ],
)
def test_the_native_readers_refusals_are_told_from_its_faults(asker, statement, status):
    assert examine(asker, QASM3 + statement, "+import,reader=native").status == status


@pytest.mark.parametrize(
    ("body", "route"),
    [
        ([*TOSSES, If(A, (Gate("x", (0,)),))], "+transpile,basis=clifford_t,routing=basic"),
        ([Gate("ch", (1, 0)), Gate("ch", (0, 1))], "+transpile,basis=none,coupling=oneway"),
        (TILTS, "+transpile,basis=clifford_t,bind=late"),
        ([*TOSSES, If(A, (Gate("x", (0,)),))], "+qasm2"),
        ([*TOSSES, Store(0, B)], "+qasm3_experimental"),
    ],
)
def test_what_a_step_does_not_offer_is_unsupported(asker, body, route):
    assert examine(asker, Circuit.of(3, 3, body), route).status == "unsupported"


def test_an_imported_alias_may_be_exported_as_a_register(asker):
    text = TILTED + "let pair = q[1:2]; cx pair[1], q[0]; c = measure q;"
    assert_agrees(asker, text, "+import+qasm2")


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (QASM3 + "for int i in [0:2] { ry(0.3 * i) q[0]; }", "agree"),
        (QASM3 + "for int i in [0:2] { ry(0.9) q[0]; break; }", "unsupported"),
        (
            QASM3 + "gate iswap a, b { x a; } gate g a, b { iswap a, b; } g q[0], q[1];",
            "unsupported",
        ),
    ],
    ids=["for", "break", "standard name"],
)
def test_imported_circuits_are_compiled_where_transpile_can_take_them(asker, text, status):
    assert examine(asker, text, "+import+transpile").status == status


def test_transpile_can_be_stopped_after_each_pass(asker):
    case = Case.of(Circuit.of(3, 0, [*TILTS, Gate("ccx", (0, 1, 2))]))
    backend = asker.engine.catalogue(parse_route("qiskit")).resolve(
        parse_route("qiskit+transpile,coupling=line")
    )
    names = asker.send(case, backend, Probabilities(passes=0)).reply.passes
    assert "BasisTranslator" in names
    for count in range(1, len(names) + 1):
        assert asker.examine(case, backend, Exact(passes=count)).status == "agree"


def test_a_script_compiles_and_simulates_with_qiskit_alone(asker):
    backend = parse_route("qiskit+modifiers+transpile,level=1,coupling=line")
    body = [Gate("x", (0,)), Gate("ry", (0, 2), (pi / 3,), (CTRL,)), Gate("x", (1,))]
    script = asker.script(Case.of(Circuit.of(3, 0, body)), backend)
    command = [
        asker.engine.pool.interpreter(backend.installation),
        "-c",
        f"{script}\nprint(max(abs(state)) ** 2)",
    ]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "qdiff" not in script
    assert float(printed) == pytest.approx(0.75)  # cos(pi / 6) ** 2


def test_reading_and_writing_in_one_dialect_is_a_convention(asker):
    text = 'OPENQASM 3; include "stdgates.inc"; qubit[2] q; sx q[0];'
    text += "negctrl @ U(1, 0, 0) q[0], q[1];"
    route = parse_route("qiskit+import+qasm3,includes=none")
    assert asker.examine(Case.of_text(text), route).status == "convention"


@pytest.mark.parametrize("exporter", ["qasm2", "qasm3", "qasm3_experimental"])
@pytest.mark.parametrize("names", [("Out", "reg_Out"), ("a b", "c"), ("h", "measure")])
def test_an_export_that_renames_a_register_is_judged(asker, exporter, names):
    registers = Register(names[0], 0, 2), Register(names[1], 2, 1)
    assert_agrees(asker, replace(Circuit.of(3, 3, TOSSES), bit_registers=registers), f"+{exporter}")


LOSES_REGISTERS = """
    import re, qiskit.qasm2 as two, qiskit.qasm3 as three
    two.dumps = lambda c, real=two.dumps: re.sub(r"(?m)^(creg|measure) .*", "", real(c))
    three.dumps = lambda c, real=three.dumps: re.sub(r"(?m)^(bit.*|.* measure .*)", "", real(c))
"""


def test_an_export_that_loses_its_registers_fails(asker, python_with):
    faulty = python_with(LOSES_REGISTERS)
    for exporter in ("qasm2", "qasm3"):
        verdict = examine(asker, Circuit.of(3, 3, TOSSES), f"@{faulty}+{exporter}")
        assert (verdict.status, verdict.message) == ("differ", "the export has no bit c[0]")


def test_the_other_circuit_of_a_list_makes_no_sound_one_fail(qdiff):
    text = """OPENQASM 3.0; include "stdgates.inc"; qubit[4] q; bit[4] c; bit[3] m; bit[1] n;
        ry(1) q; m[0] = measure q[2]; m[1] = measure q[0]; m[2] = measure q[2];
        if (m == 0) {
            s q[2]; n[0] = measure q[0];
            if (n == 1) { cz q[0], q[1]; cz q[0], q[1]; t q[0]; } else { t q[2]; t q[2]; }
        }
        c = measure q;"""
    route = "qiskit+transpile,level=3,basis=sx_cz,call=list"
    assert qdiff(qdiff.write("a.qasm", text), "-b", route).returncode == 0
