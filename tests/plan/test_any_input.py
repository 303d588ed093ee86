"""A user's pass agrees only if it was judged on other inputs than the zeros."""

import shutil

import pytest

from qdiff.checks import Case
from qdiff.inputs.files import Input
from qdiff.load.cases import read_case
from qdiff.plan import Choices, examine, plan_case
from qdiff.plan.any_input import on_any_input
from qdiff.plan.vote import vote
from qdiff.results.status import Failed, Held, Untested
from qdiff.workers import Installation, parse_route
from tests.planted import form_passes, wrong_passes
from tests.running import program

PASS = f"+pass,name={wrong_passes.__name__}."
FRESH = program("rz(0.4) q[2]; cx q[0], q[1]; ry(0.5) q[0]; cx q[2], q[0]; measure q -> c;", 3)
PREPARED = """OPENQASM 3.0;
include "stdgates.inc";
@qdiff state {"amplitudes": [[0, 0], [1, 0]]}
gate prepare a { x a; }
qubit[3] q;
prepare q[0];
cx q[1], q[2];
"""
WIDE = program("cx q[0], q[1]; h q; measure q -> c;", 30)
ENDLESS = """OPENQASM 3.0;
include "stdgates.inc";
qubit q;
bit c = measure q;
while (c) { c = measure q; }
"""
TEXTS = {"fresh": FRESH, "prepared": PREPARED, "wide": WIDE, "endless": ENDLESS}
TEXTS["swap"] = program("swap q[0], q[1]; h q[0]; cx q[1], q[2]; measure q -> c;", 3)
TEXTS["cswap"] = program("cswap q[2], q[0], q[1]; h q[0]; measure q -> c;", 3)
ROUTED = "qiskit+transpile,level=1,coupling=line"


@pytest.mark.parametrize(
    ("text", "route", "ending"),
    [
        ("fresh", f"{ROUTED}{PASS}drops_fresh_cx", Failed.WRONG),
        ("fresh", f"{ROUTED}{PASS}adds_a_whole_turn", Held.AGREED),
        ("fresh", f"qiskit+RemoveDiagonalGatesBeforeMeasure{PASS}drops_fresh_rz", Failed.WRONG),
        ("fresh", f"qiskit{PASS}drops_fresh_cx,inputs=zeros{PASS}adds_a_whole_turn", Held.AGREED),
        ("fresh", f"qiskit{PASS}adds_a_whole_turn,inputs=zeros{PASS}drops_fresh_rz", Failed.WRONG),
        ("fresh", f"qiskit{PASS}moves_up_past_a_work_qubit,keeps=outcomes", Held.AGREED),
        ("fresh", f"qiskit{PASS}moves_up_and_drops_fresh_cx,keeps=outcomes", Failed.WRONG),
        ("cswap", f"qiskit{PASS}mirrors,keeps=outcomes", Held.AGREED),
        ("swap", f"qiskit{PASS}drops_the_first_gate,keeps=outcomes", Held.AGREED),
        ("swap", f"qiskit{PASS}moves_up_and_drops_the_first_gate,keeps=outcomes", Held.AGREED),
        ("cswap", f"qiskit{PASS}drops_the_first_gate,keeps=outcomes", Failed.WRONG),
        ("cswap", f"qiskit{PASS}moves_up_and_drops_the_first_gate,keeps=outcomes", Failed.WRONG),
        ("prepared", f"qiskit{PASS}prepares_by_other_gates", Held.AGREED),
        ("prepared", f"qiskit{PASS}drops_fresh_cx", Failed.WRONG),
        ("wide", f"qiskit{PASS}adds_a_whole_turn", Held.AGREED),
        ("wide", f"qiskit{PASS}drops_fresh_cx,inputs=zeros", Held.AGREED),
        ("wide", f"qiskit{PASS}moves_up_past_a_work_qubit,keeps=outcomes", Untested.PARTLY_CHECKED),
        ("endless", f"qiskit{PASS}adds_a_whole_turn", Untested.PARTLY_CHECKED),
    ],
)
def test_a_pass_that_is_right_on_zeros_ends_as_other_inputs_say(asker, text, route, ending):
    task = asker.using(mode="exact").task(Case.of_text(TEXTS[text]), parse_route(route))
    on_zeros = asker.engine.run(examine(task))
    assert on_zeros.ending is Held.AGREED
    assert asker.engine.run(on_any_input(task, on_zeros)).ending is ending


@pytest.mark.parametrize("sdk", ["qiskit", "cirq", "pennylane", "pyquil"])
def test_a_wide_circuit_shows_a_fault_on_another_input(asker, sdk):
    text = program("cx q[0], q[1]; x q; measure q -> c;", 30)
    assert asker.examine(Case.of_text(text), parse_route(f"{sdk}{PASS}drops_fresh_cx")).has_failed


def test_one_fault_is_one_finding_from_the_zeros_and_from_other_inputs(qdiff):
    shutil.copy(wrong_passes.__file__, qdiff.folder / "app.py")
    bodies = "cx q[0], q[1];", "x q[0]; cx q[0], q[1];"
    paths = [qdiff.write(f"{n}.qasm", program(each, 2)) for n, each in enumerate(bodies)]
    report = qdiff.json(*paths, "-b", "pyquil+pass,name=app.drops_every_cx", "-j", 1)
    assert [(e["oracle"], e["count"]) for e in report["findings"]] == [("exact", 2)]


WITH_PARAMETERS = """
def qiskit():
    from qiskit.circuit import Parameter, QuantumCircuit
    a, made = Parameter("a"), QuantumCircuit(2)
    made.h(1), made.ry(2 * a, 0), made.ry(2 * a, 0), made.cx(0, 1)
    return made

def cirq():
    import cirq, sympy
    turn, (a, b) = cirq.ry(2 * sympy.Symbol("a")), cirq.LineQubit.range(2)
    return cirq.Circuit(turn(a), turn(a), cirq.CX(a, b))
"""


def verdicts_on(asker, case, *specs):
    routes = [asker.task(case, parse_route(each)).route for each in specs]
    plan = plan_case(asker.task(case, parse_route(routes[0].sdk)), Choices(routes))
    return asker.engine.run(vote(asker.engine.run(plan), asker.options))


@pytest.mark.parametrize(
    ("given", "name", "status"),
    [
        ("own.py:qiskit", "qiskit_merges_like_symbols", "differ"),
        ("own.py:qiskit", "qiskit_sound", "agree"),
        ("a.qasm", "qiskit_symbols", "differ"),
        ("a.qasm", "qiskit_sound", "agree"),
        ("own.py:cirq", "cirq_merges_like_symbols", "differ"),
        ("own.py:cirq", "cirq_sound", "agree"),
        ("own.py:cirq", "cirq_needs_numbers", "agree"),
    ],
)
def test_a_pass_gets_a_circuits_parameters_unbound(asker, tmp_path, given, name, status):
    (tmp_path / "own.py").write_text(WITH_PARAMETERS)
    (tmp_path / "a.qasm").write_text('include "stdgates.inc"; input float a; qubit q; ry(a) q;')
    asker, sdk = asker.using(mode="exact", params={"a": "0.3"}), name.partition("_")[0]
    found = Input.named(str(tmp_path / given))
    case = read_case(asker.engine, asker.options, found, [Installation(sdk)])
    (verdict,) = verdicts_on(asker, case, f"{sdk}+pass,name={form_passes.__name__}.{name}")
    assert verdict.status == status
    assert any("parameters bound" in each for each in verdict.notes) == ("needs" in name)


@pytest.mark.parametrize(
    ("text", "name", "ending"),
    [
        ("fresh", "adds_a_whole_turn", Held.AGREED),
        ("fresh", "drops_fresh_cx", Failed.WRONG),
        ("fresh", "drops_fresh_cx,inputs=zeros", Held.AGREED),
        ("cswap", "mirrors,keeps=outcomes", Held.AGREED),
        ("cswap", "drops_the_first_gate,keeps=outcomes", Failed.WRONG),
    ],
)
def test_other_inputs_are_tried_without_the_reference(asker, text, name, ending):
    asker, case = asker.using(mode="exact", reference=False), Case.of_text(TEXTS[text])
    routes = "qiskit", "qiskit:quantum_info", f"qiskit{PASS}{name}"
    endings = [each.ending for each in verdicts_on(asker, case, *routes)]
    assert endings == [Held.AGREED, Held.AGREED, ending]
