"""A user's pass is held to any input, and to output that can be run."""

import shutil

import pytest

import qdiff as api
from tests.planted import wrong_passes
from tests.running import HEADER

SDKS = ["qiskit", "cirq", "pennylane", "pyquil"]
GATES = HEADER + "qreg q[2];\ncreg c[2];\nh q[1];\ncx q[0], q[1];\nh q[0];\n"
DYNAMIC = "measure q[0] -> c[0];\nif (c == 1) x q[1];\nmeasure q[1] -> c[1];\n"


@pytest.fixture(autouse=True)
def _passes(qdiff):
    shutil.copy(wrong_passes.__file__, qdiff.folder / "app.py")


def run(qdiff, text, *routes):
    """Returns the status of each route, and what each finding says of itself."""
    flags = (word for each in routes for word in ("-b", each))
    report = qdiff.json(qdiff.write("a.qasm", text), *flags, "-j", 1)
    statuses = {each["backend"]: each["status"] for each in report["circuits"][0]["results"]}
    findings = {(e["part"], e["oracle"], e["confirmed"]) for e in report["findings"]}
    return [statuses[each] for each in routes], findings


@pytest.mark.parametrize("sdk", SDKS)
@pytest.mark.parametrize("ending", ["", DYNAMIC], ids=["unmeasured", "dynamic"])
def test_a_pass_is_judged_on_any_input_unless_it_needs_zeros(qdiff, sdk, ending):
    route = f"{sdk}+pass,name=app.drops_fresh_cx"
    text = GATES.replace("h q[1]", "ry(0.5) q[1]") + ending
    assert run(qdiff, text, route, f"{route},keeps=outcomes", f"{route},inputs=zeros") == (
        ["differ", "differ", "agree"],
        {("app.drops_fresh_cx", "input", True)},
    )


@pytest.mark.parametrize("sdk", SDKS)
def test_output_that_cannot_be_run_fails(qdiff, sdk):
    statuses, findings = run(qdiff, GATES, f"{sdk}+pass,name=app.emits_an_undefined_gate")
    assert (statuses, findings) == (["crash"], {("app.emits_an_undefined_gate", "crash", True)})


def test_a_special_simulators_refusal_excuses_only_a_sound_pass(qdiff):
    names = "adds_a_whole_turn", "emits_an_undefined_gate"
    statuses, _ = run(qdiff, GATES, *(f"qiskit:stabilizer+pass,name=app.{e}" for e in names))
    assert statuses == ["unsupported", "crash"]


@pytest.mark.parametrize("sdk", SDKS[:3])  # Quil has no open control
def test_a_campaign_gives_a_pass_open_controls(sdk):
    with pytest.raises(AssertionError, match="wrong result at compile"):
        api.check_pass(wrong_passes.forgets_open_controls, sdk=sdk, count=60)


def test_check_pass_takes_the_promise_of_zeros():
    needs = {"sdk": "qiskit", "count": 30, "takes": ["h", "cx"]}
    assert not api.check_pass(wrong_passes.drops_fresh_cx, inputs="zeros", **needs).findings
    with pytest.raises(AssertionError, match="give it inputs=zeros"):
        api.check_pass(wrong_passes.drops_fresh_cx, **needs)


def test_a_campaign_says_how_many_circuits_the_pass_refused(qdiff):
    seeds = qdiff.write("a.qasm", GATES), qdiff.write("b.qasm", GATES.replace("cx", "cz"))
    ran = qdiff("fuzz", *seeds, "-b", "pyquil+pass,name=app.refuses_cx", "--count", 2, "-j", 1)
    assert "changed 0 of 1 circuit and refused 1 more" in ran.stdout


def test_a_pass_is_not_excused_by_a_faulty_pass_that_it_never_calls(qdiff):
    text = 'OPENQASM 3.0;\ninclude "stdgates.inc";\nqubit[2] q;\nnegctrl @ x q[0], q[1];\n'
    route = "qiskit+modifiers+pass,name=app.forgets_open_controls"
    assert run(qdiff, text, route) == (["differ"], {("app.forgets_open_controls", "exact", True)})
