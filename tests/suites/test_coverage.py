from qdiff.inputs.listing import Listing
from tests.programs import three, two
from tests.suites.support import coverage_of, generated


def test_quitos_measures_on_a_bell_circuit():
    # 00 and 01 give 00 and 11, and the other two inputs give 01 and 10: eight pairs.
    counts, _, _ = coverage_of(two("h q[0]; cx q[0], q[1];"), "00 01 00")
    assert (counts["input"], counts["output"], counts["input-output"]) == ((2, 4), (2, 4), (4, 8))


def test_a_superposed_input_covers_outputs_but_no_basis_input():
    counts, _, _ = coverage_of(two("cx q[0], q[1];"), "++")
    assert (counts["input"], counts["output"], counts["input-output"]) == ((0, 4), (4, 4), (0, 4))


def test_an_outcome_too_rare_for_the_shots_is_not_covered():
    assert coverage_of(two("rx(0.02) q[0];", 1), "0")[0]["input-output"] == (1, 4)


def test_a_control_holds_a_gate_back_only_where_the_others_would_let_it_fire():
    counts, gaps, _ = coverage_of(two("ccx q[0], q[1], q[2];", 3), "000 001")
    assert counts["gate branch"] == (1, 3)
    call = "ccx q[0], q[1], q[2]"
    assert gaps == {4: [f"{call} fires", f"{call} is held back by q[0]"]}


def test_a_negative_control_fires_on_zero():
    _, gaps, _ = coverage_of(three("negctrl @ h q[0], q[1];"), "00")
    assert gaps == {4: ["h q[0], q[1] is held back by q[0]"]}


def test_gates_inside_definitions_and_loops_are_placed_on_their_own_lines():
    body = "gate g a, b {\n  cx a, b;\n}\nfor int i in [0:1] {\n  g q[i], q[2];\n}"
    counts, gaps, _ = coverage_of(three(body, 3), "001 000")
    assert counts["gate branch"] == (3, 4)
    assert gaps == {5: ["cx q[1], q[2] fires"]}


def test_classical_branches_and_the_lines_that_never_ran_are_shown():
    body = "c = measure q;\nif (c[0]) {\n  x q[0];\n} else if (c[1])\n  h q[0];\nelse\n  z q[1];"
    counts, gaps, _ = coverage_of(three(body, 2, 2), "10")
    assert counts["classical branch"] == (2, 4)
    runs = ["the statement runs"]
    assert gaps == {5: ["the condition holds"], 6: runs, 7: ["the condition fails"], 10: runs}


def test_a_break_adds_no_branch_that_the_source_lacks():
    body = "for int i in [0:2] {\n  c[0] = measure q[0];\n  if (c[0]) break;\n  h q[0];\n}"
    assert coverage_of(three(body, 1, 1), "1")[0]["classical branch"] == (1, 2)


def test_a_loop_is_covered_once_it_has_been_entered_and_left():
    body = "c[0] = measure q[0];\nwhile (c[0]) { h q[0]; c[0] = measure q[0]; }"
    assert coverage_of(three(body, 1, 1), "0")[0]["classical branch"] == (1, 2)
    assert coverage_of(three(body, 1, 1), "1")[0]["classical branch"] == (2, 2)


def test_a_line_is_placed_in_the_included_file_that_holds_it(tmp_path):
    (tmp_path / "g.inc").write_text("gate g a, b {\n cx a, b;\n}\n")
    (tmp_path / "m.qasm").write_text(two('include "g.inc";\ng q[0], q[1];\ncz q[0], q[1];'))
    _, _, coverage = coverage_of(Listing.of_file(str(tmp_path / "m.qasm")), "00")
    assert [(gap.line.file[-5:], gap.line.number) for gap in coverage.gaps] == [
        ("g.inc", 2),
        (".qasm", 6),
    ]


def test_too_many_inputs_are_sampled_and_that_is_said():
    _, _, coverage = coverage_of(two("x q;", 14), "0" * 14)
    assert coverage.sampled_inputs < 2**14 == coverage.measures["input-output"].total
    assert coverage.measures["output"].is_estimate
    assert "sampled" in generated(two("x q;", 9), ["input"], "basis", max_tests=8).notes[0]
