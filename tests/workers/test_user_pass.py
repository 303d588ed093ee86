"""The options of `+pass` name a user's pass, and the form of circuit that it gets."""

import shutil

import pytest

from qdiff.checks import Case
from qdiff.oracles.exact import EXACT
from qdiff.oracles.sampled import SAMPLED
from tests.programs import two
from tests.running import ROOT
from tests.workers.forms import FORMS, route_of

GATES = "ry(0.7) q[0]; cx q[0], q[1]; rx(2.1) q[1]; rx(0.4) q[2];"
CASE = Case.of_text(two(f"{GATES} measure q -> c;", 3, 3))


@pytest.mark.parametrize(("sdk", "form"), [(sdk, form) for sdk in FORMS for form in FORMS[sdk]])
def test_a_form_shows_a_wrong_pass_and_keeps_a_sound_one_right(asker, sdk, form):
    def status(name, oracle=EXACT):
        return asker.examine(CASE, route_of(asker, sdk, name), oracle).status

    assert (status(form), status(f"{form},form={form}")) == ("agree", "differ")
    assert status(f"sound,form={form}") == status(f"sound,form={form}", SAMPLED) == "agree"


def test_a_pass_may_refuse_symbols_by_any_error_and_no_other_form(asker):
    refusal, crash = (
        asker.examine(CASE, route_of(asker, "cirq", name), EXACT)
        for name in ("needs_numbers,form=symbols", "needs_gates,form=repeated")
    )
    assert refusal.status == "unsupported" and "takes no symbols" in refusal.message
    assert crash.status == "crash"


def test_a_loop_that_transpile_has_routed_is_judged(asker):
    gates = "cx q[2], q[0]; cx q[0], q[3]; swap q[1], q[2]; cx q[2], q[0];"
    route = route_of(asker, "qiskit", "routes,form=loops,inputs=zeros")
    assert asker.examine(Case.of_text(two(gates, 4, 4)), route, EXACT).status == "agree"


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("pass,name=planted_passes.nothing", "changed 0 of 10 circuits, so it was not tested"),
        ("pass,name=planted_passes.forgets_to_return", "to return a Program, not NoneType"),
        ("pass,name=planted_passes.absent", "has no attribute 'absent'"),
        ("pass,name=absent.x", "No module named 'absent'"),
        ("pass", "say which one"),
        ("pass,name=a.b,takes=cnot", "unknown gate 'cnot'"),
    ],
)
def test_a_pass_that_was_not_tested_is_trouble(qdiff, step, words):
    shutil.copy(ROOT / "tests/planted/planted_passes.py", qdiff.folder)
    ran = qdiff("fuzz", "-b", f"pyquil+{step}", "--count", 10, "--seed", 1)
    assert ran.returncode == 2
    assert words in ran.stdout + ran.stderr
