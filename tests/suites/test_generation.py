"""A generated suite reaches the coverage that was asked for, and passes."""

import pytest

from qdiff.inputs.listing import Listing
from qdiff.suites.runner import on_reference
from qdiff.suites.suite import generated_text
from qdiff.suites.suite_file import parse_suite
from tests.programs import three, two
from tests.suites.support import coverage_of, generated

EVERYTHING = ("input", "output", "input-output", "branch")


@pytest.mark.parametrize(("measure", "tests"), [("input", 8), ("output", 2), ("input-output", 8)])
def test_generation_stops_at_the_coverage_that_was_asked_for(measure, tests):
    text = two("ccx q[0], q[1], q[2]; measure q[2] -> c[0];", 3, 1)
    suite = generated(text, [measure], "basis").suite
    covered, total = coverage_of(text, suite)[0][measure]
    assert (covered, len(suite.tests)) == (total, tests)


@pytest.mark.parametrize("measure", ["output", "input-output"])
def test_a_rare_outcome_gets_the_shots_that_it_needs(measure):
    text = two("reset q; rx(0.02) q;", 1)
    suite = generated(text, [measure], "basis").suite
    assert suite.tests[0].shots == 50_002  # 5 / sin(0.01)^2
    covered, total = coverage_of(text, suite)[0][measure]
    assert covered == total


def test_the_search_reaches_a_branch_that_random_inputs_would_miss():
    qubits = ", ".join(f"q[{i}]" for i in range(11))
    text = three(f"negctrl(4) @ ctrl(6) @ x {qubits};\nc[0] = measure q[10];", 11, 1)
    suite = generated(text, ["input", "branch"], "superposed", max_tests=40).suite
    assert coverage_of(text, suite)[0]["gate branch"] == (11, 11)


def test_a_generated_suite_reads_back_and_passes():
    text = two(
        "h q[0]; t q[0]; measure q[0] -> c[0]; if (c==1) h q[1]; measure q[1] -> c[1];", 2, 2
    )
    circuit, suite = Listing.of_text(text).circuit, generated(text, EVERYTHING).suite
    read = parse_suite("".join(generated_text(suite, circuit)), "s", circuit)
    assert [case.state for case in read.tests] == [case.state for case in suite.tests]
    assert any(gate.name == "cx" for case in read.tests for gate in case.state.gates)
    assert {each.result.status for each in on_reference(circuit, read, 24)} == {"agree"}
