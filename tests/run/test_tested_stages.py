"""A stage counts as tested only if a judged result went through it."""

import pytest

from qdiff.results.scope import STAGES
from tests.report.forms import Forms
from tests.running import program

WRONG_T = program("h q[0]; t q[0];")


def test_stages_that_did_not_run_are_named_and_get_no_zero(qdiff):
    qdiff.write("t.qasm", WRONG_T)
    plain = Forms(qdiff, "t.qasm", "-b", "toy", faults="t_conjugated")
    assert plain.scope["stages"] == {"toy": ["build", "simulate"]}
    assert plain.all_say("Not tested: import, compile, export (see --deep).")
    assert plain.page.count("not tested") == 3 + 1  # and the heading
    assert plain.none_says("nothing was left out")
    deep = Forms(qdiff, "t.qasm", "-b", "toy", "--deep", faults="t_conjugated")
    unconverted = [each for each in STAGES if each != "convert"]
    assert (deep.scope["deep"], deep.scope["stages"]) == (True, {"toy": unconverted})
    assert deep.all_say("Tested on toy: every stage.")


@pytest.mark.parametrize(
    ("body", "route", "stages"),
    [
        ("h q[0];", "toy+import", ["import", "simulate"]),
        ("h q[0];", "toy+optimise+qasm2", ["build", "compile", "export"]),
        ("h q[0]; measure q[0] -> c[0]; reset q[0];", "toy", []),  # it has no exact result
    ],
)
def test_a_stage_counts_only_if_a_judged_result_went_through_it(qdiff, body, route, stages):
    report = qdiff.json(qdiff.write("a.qasm", program(body)), "-b", route, "--mode", "exact")
    assert sorted(report["scope"]["stages"]["toy"]) == stages
