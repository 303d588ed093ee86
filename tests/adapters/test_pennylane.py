import subprocess

import pytest

from qdiff import qasm
from qdiff.checks import Case
from qdiff.inputs.files import Input
from qdiff.load.cases import read_case
from qdiff.workers import parse_route
from qdiff_adapters.circuit import (
    CTRL,
    INV,
    NEGCTRL,
    Circuit,
    Gate,
    If,
    Measure,
    Modifier,
    Reset,
    While,
)
from qdiff_adapters.circuit.conditions import Equals, Logic, is_set
from tests.asking import counts_of
from tests.running import program

TILTS = [Gate("ry", (qubit,), (0.9 + 0.4 * qubit,)) for qubit in range(4)]
STATIC = Circuit.of(
    4,
    0,
    [
        *TILTS,
        Gate("cx", (0, 3)),
        Gate("cx", (2, 0)),
        Gate("swap", (1, 2)),
        Gate("sdg", (1,)),
        Gate("crz", (1, 3), (0.7,)),
        Gate("h", (3,)),
    ],
)
DYNAMIC = Circuit.of(
    3,
    3,
    [
        *TILTS[:3],
        Measure(0, 2),
        Measure(1, 0),
        Reset(0),
        If(Logic("xor", (is_set(0), Equals((2,), 0))), (Gate("x", (2,)),), (Gate("h", (0,)),)),
        Gate("cx", (0, 2)),
        Measure(2, 1),
    ],
)
SIMULATORS = [
    "default.qubit",
    "default.qubit,mcm=one-shot",
    "default.qubit,mcm=deferred",
    "lightning.qubit",
    "default.mixed",
]


def examine(asker, circuit, route):
    return asker.examine(Case.of(circuit), parse_route(f"pennylane{route}"))


def imported(asker, text):
    case = Case.of_program(qasm.read_text(text))
    return asker.using(mode="exact").examine(case, parse_route("pennylane+import"))


def test_every_deep_route_agrees_on_a_static_circuit(asker):
    backend = parse_route("pennylane")
    routes = asker.engine.catalogue(backend).routes
    exact, case = asker.using(mode="exact"), Case.of(STATIC)
    statuses = {str(route): exact.examine(case, route).status for route in routes}
    others = {route: status for route, status in statuses.items() if status != "agree"}
    assert len(statuses) > 25
    assert others == {
        "pennylane:default.clifford": "unsupported",
        "pennylane+clifford_t_decomposition,angles=4": "limit",
        "pennylane+rule,number=6": "unsupported",  # no gate here has that many rules
        "pennylane+rule,number=7": "unsupported",
        "pennylane+single_qubit_fusion": "differ",  # the known issue pl-fusion-lone-phase
    }


def test_clifford_t_stays_within_its_promise(asker):
    circuit = Circuit.of(1, 0, TILTS[:1])
    verdict = examine(asker.using(mode="exact"), circuit, "+clifford_t_decomposition")
    assert verdict.status == "agree"
    assert 0 < verdict.detail.distance < 1e-3


@pytest.mark.parametrize("route", [*(f":{name}" for name in SIMULATORS), "+defer_measurements"])
def test_measured_values_reach_their_bits(asker, route):
    verdict = examine(asker.using(shots=128), DYNAMIC, route)
    assert (verdict.status, verdict.message) == ("agree", "")
    assert verdict.detail.distance < 1e-10
    assert counts_of(verdict)


def test_modifiers_reach_pennylane_unlowered(asker):
    gate = Gate("u", (2, 0, 1), (0.3, -1.1, 2.0), (NEGCTRL, INV, CTRL, Modifier("pow", 3)))
    verdict = examine(asker, Circuit.of(3, 0, [*TILTS[:3], gate]), "+modifiers")
    assert (verdict.status, verdict.answer.lowered) == ("agree", ())


@pytest.mark.parametrize("route", ["+modifiers+decompose", ":default.mixed+modifiers"])
def test_rounding_in_the_decomposition_of_a_small_angle_is_no_finding(asker, route):
    gate = Gate("u3", (2, 0, 1), (1e-4,) * 3, (CTRL, CTRL))
    circuit = Circuit.of(3, 0, [*TILTS[:3], gate])
    verdict = examine(asker.using(mode="exact"), circuit, route)
    assert verdict.status == "agree"
    assert verdict.detail.state_distance > 1e-10


@pytest.mark.parametrize("step", ["transpile", "clifford_t_decomposition"])
def test_a_pass_may_refuse_a_wide_gate_that_has_no_decomposition(asker, step):
    gate = Gate("cx", (0, 1, 2), (), (Modifier("pow", 1.5), CTRL))
    verdict = examine(asker, Circuit.of(3, 0, [gate]), f"+modifiers+{step}")
    assert verdict.status == "unsupported"


def test_a_pass_may_refuse_an_operator_with_no_matrix_but_not_lose_one(qdiff, python_with):
    def status(body, backend="pennylane"):
        path = qdiff.write("a.qasm", f'OPENQASM 3.0;\ninclude "stdgates.inc";\n{body}')
        report = qdiff.json(path, "-b", f"{backend}+modifiers+clifford_t_decomposition")
        return report["circuits"][0]["results"][0]["status"]

    adder = '@qdiff constant_adder {"width": 1, "constant": 0}\ngate add a { }\n'
    lost = """
        import pennylane as qml
        def compute_matrix(*_):
            raise qml.operation.MatrixUndefinedError
        qml.U2.compute_matrix, qml.U2.has_decomposition = staticmethod(compute_matrix), False
    """
    assert status(f"{adder} qubit q; pow(0.5) @ add q;") == "unsupported"
    assert status("qubit q; u2(1, 2) q;", f"pennylane@{python_with(lost)}") == "crash"


def test_a_loop_is_simulated_but_not_compiled(asker):
    toss = Reset(0), Gate("ry", (0,), (0.5,)), Measure(0, 0)
    loop = While(is_set(0), (Gate("x", (1,)), *toss))
    circuit = Circuit.of(2, 2, [*toss, loop, Measure(1, 1)])
    assert examine(asker.using(shots=16), circuit, "").status == "agree"
    assert examine(asker, circuit, "+cancel_inverses").status == "unsupported"


def test_a_pass_that_parts_a_value_from_its_measurement_takes_the_blame(asker):
    circuit = Circuit.of(2, 1, [TILTS[0], Measure(0, 0), Gate("swap", (0, 1))])
    verdict = examine(asker, circuit, "+undo_swaps")
    assert (verdict.status, verdict.place.stage, verdict.place.part) == (
        "crash",
        "compile",
        "undo_swaps",
    )


QASM2 = 'OPENQASM 2.0; include "qelib1.inc"; qreg q[1]; '
QASM3 = 'OPENQASM 3.0; include "stdgates.inc"; '
TOSS = QASM3 + "qubit q; bit c; h q; c = measure q; "


@pytest.mark.parametrize(
    "text",
    [QASM2 + "// 2^3, ln\nry(1/2) q[0];", TOSS + "if (c) ry(1) q; bit d; d = measure q;"],
    ids=["version 2", "condition"],
)
def test_the_importer_is_tested_without_the_boilerplate_that_it_refuses(asker, text):
    verdict = imported(asker, text)
    assert (verdict.status, verdict.message) == ("agree", "")
    assert "without its" in verdict.notes[0]


@pytest.mark.parametrize("last", ["q -> c", "q[0] -> c[0]", "q[1] -> c[1]"])
def test_an_imported_bit_keeps_its_last_final_measurement(asker, last):
    start = 'OPENQASM 2.0; include "qelib1.inc"; qreg q[2]; creg c[2]; ry(1) q[0]; ry(2) q[1]; '
    verdict = imported(asker, f"{start}measure q[1] -> c[0]; measure {last};")
    assert (verdict.status, verdict.message) == ("agree", "")


@pytest.mark.parametrize(
    "text",
    [
        QASM2 + "ry(2^3) q[0];",
        QASM2 + "ry(ln(2)) q[0];",
        QASM3 + "h $0;",
        QASM3 + "qubit q; bit c; if (c) x q; c = measure q;",
        TOSS + "if (c) reset q;",
        TOSS + "rx(c * 1.5) q; c = measure q;",
    ],
    ids=["caret", "ln", "physical", "no value", "conditional reset", "measured angle"],
)
def test_what_the_importer_does_not_offer_is_no_finding(asker, text):
    assert imported(asker, text).status == "unsupported"


def test_the_script_of_a_failed_import_fails_with_pennylane_alone(asker):
    backend = parse_route("pennylane+import")
    case = Case.of_program(qasm.read_text(QASM3 + "qubit q; rx(euler) q;"))
    script = asker.script(case, backend)
    command = [asker.engine.pool.interpreter(backend.installation), "-c", script]
    assert "qdiff" not in script
    assert (
        "undeclared variable euler" in subprocess.run(command, capture_output=True).stderr.decode()
    )


IN_A_TUPLE = """
    import functools, pennylane as qml
    real = qml.execute
    qml.execute = functools.wraps(real)(lambda *given, **named: [(real(*given, **named)[0],)])
"""


def test_one_measurement_must_not_come_in_a_tuple(asker, python_with):
    case = Case.of_text(program("h q[0];"))
    route = parse_route(f"pennylane@{python_with(IN_A_TUPLE)}")
    for mode in ("exact", "sampled"):
        verdict = asker.using(mode=mode).examine(case, route)
        assert (verdict.status, "a tuple" in verdict.message) == ("differ", True)


@pytest.mark.parametrize(("state", "status"), [("1, 0.5 + 0.5j", "unsupported"), ("1, 1", "agree")])
def test_the_clifford_device_may_refuse_a_start_that_is_no_stabilizer_state(
    asker, tmp_path, state, status
):
    prepared = f"qml.StatePrep(np.array([{state}]), 0, normalize=True)"
    (tmp_path / "a.py").write_text(
        f"import numpy as np, pennylane as qml\ntape = qml.tape.QuantumScript([{prepared}])"
    )
    case = read_case(*asker, Input.named(f"{tmp_path}/a.py:tape"))
    assert asker.examine(case, parse_route("pennylane:default.clifford")).status == status
