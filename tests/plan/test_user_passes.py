"""A user's pass is held to output that can be run, and has no excuse from others."""

import pytest

from tests.plan.passes import (
    passes_fixture,  # noqa: F401
    run,
)
from tests.running import HEADER

SDKS = ["qiskit", "cirq", "pennylane", "pyquil"]
GATES = HEADER + "qreg q[2];\ncreg c[2];\nh q[1];\ncx q[0], q[1];\nh q[0];\n"


@pytest.mark.parametrize("sdk", SDKS)
def test_output_that_cannot_be_run_fails(qdiff, sdk):
    statuses, findings = run(qdiff, GATES, f"{sdk}+pass,name=app.emits_an_undefined_gate")
    assert (statuses, findings) == (["crash"], {("app.emits_an_undefined_gate", "crash", True)})


def test_a_special_simulators_refusal_excuses_only_a_sound_pass(qdiff):
    names = "adds_a_whole_turn", "emits_an_undefined_gate"
    statuses, _ = run(qdiff, GATES, *(f"qiskit:stabilizer+pass,name=app.{e}" for e in names))
    assert statuses == ["unsupported", "crash"]


def test_a_campaign_says_how_many_circuits_the_pass_refused(qdiff):
    seeds = qdiff.write("a.qasm", GATES), qdiff.write("b.qasm", GATES.replace("cx", "cz"))
    ran = qdiff("fuzz", *seeds, "-b", "pyquil+pass,name=app.refuses_cx", "--count", 2, "-j", 1)
    assert "changed 0 of 1 circuit and refused 1 more" in ran.stdout


def test_a_pass_is_not_excused_by_a_faulty_pass_that_it_never_calls(qdiff):
    text = 'OPENQASM 3.0;\ninclude "stdgates.inc";\nqubit[2] q;\nnegctrl @ x q[0], q[1];\n'
    route = "qiskit+modifiers+pass,name=app.forgets_open_controls"
    assert run(qdiff, text, route) == (["differ"], {("app.forgets_open_controls", "exact", True)})
