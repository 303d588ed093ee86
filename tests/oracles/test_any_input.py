"""A user's pass is held to any input, unless it says that it needs zeros."""

import pytest

import qdiff as api
from tests.plan.passes import (
    passes_fixture,  # noqa: F401
    run,
)
from tests.planted import wrong_passes
from tests.running import HEADER

SDKS = ["qiskit", "cirq", "pennylane", "pyquil"]
GATES = HEADER + "qreg q[2];\ncreg c[2];\nh q[1];\ncx q[0], q[1];\nh q[0];\n"
DYNAMIC = "measure q[0] -> c[0];\nif (c == 1) x q[1];\nmeasure q[1] -> c[1];\n"


@pytest.mark.parametrize("sdk", SDKS)
@pytest.mark.parametrize("ending", ["", DYNAMIC], ids=["unmeasured", "dynamic"])
def test_a_pass_is_judged_on_any_input_unless_it_needs_zeros(qdiff, sdk, ending):
    route = f"{sdk}+pass,name=app.drops_fresh_cx"
    text = GATES.replace("h q[1]", "ry(0.5) q[1]") + ending
    assert run(qdiff, text, route, f"{route},keeps=outcomes", f"{route},inputs=zeros") == (
        ["differ", "differ", "agree"],
        {("app.drops_fresh_cx", "input", True)},
    )


def test_check_pass_takes_the_promise_of_zeros():
    needs = {"sdk": "qiskit", "count": 30, "takes": ["h", "cx"]}
    assert not api.check_pass(wrong_passes.drops_fresh_cx, inputs="zeros", **needs).findings
    with pytest.raises(AssertionError, match="give it inputs=zeros"):
        api.check_pass(wrong_passes.drops_fresh_cx, **needs)
