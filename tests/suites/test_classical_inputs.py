from random import Random

from qdiff.inputs.listing import Listing
from qdiff.suites.classical_inputs import solve_inputs
from tests.suites.rare import branches_of, rare_program

WITH_INPUTS = """OPENQASM 3.0;
include "stdgates.inc";
input uint[16] n;
input float theta;
qubit q;
bit c;
int k = 3 * n + 1;
if (k % 1000 == 337) {
  if (theta > 2.5 && theta < 2.5001) x q;
  else if (n == 5) z q;
}
c = measure q;
"""


def test_every_arm_is_reached_or_named_dead():
    reached, dead, total = branches_of(rare_program(Random(0)))
    assert (reached, dead) == (total - 1, 1)


def test_classical_inputs(qdiff):
    path, given = qdiff.write("a.qasm", WITH_INPUTS), ("--param", "n=0", "--param", "theta=0")
    ran = qdiff("test", path, "s.toml", "--generate", *given)
    assert [e for e in ran.stdout.splitlines() if e.startswith("a.qasm")] == [
        "a.qasm:10: dead: for no value of the inputs is it so that the condition holds"
    ]
    assert (qdiff.folder / "s.toml").read_text().startswith("format = 2")
    assert qdiff("test", path, "s.toml", "-b", "reference", *given).returncode == 0
    wrong = qdiff.write("b.qasm", WITH_INPUTS.replace("x q", "h q"))
    assert qdiff("test", wrong, "s.toml", "-b", "reference", *given).returncode == 1


def test_what_wraps_around_is_not_called_dead():
    text = "OPENQASM 3.0; input uint[4] n; qubit q; uint[4] m = n + 1; if (m < n) U(1, 0, 0) q;\n"
    solved = solve_inputs(Listing.of_text(text, params={"n": "0"}))
    assert (solved.dead, solved.params) == ([], [{"n": "15"}])


def solved_for(statements):
    return solve_inputs(
        Listing.of_text(f"OPENQASM 3.0; qubit q; {statements}\n", params={"n": "0"})
    )


def test_an_integer_with_no_width_is_not_held_to_32_bits():
    for kind, condition in (("int", "n < -3000000000"), ("uint", "n > 5000000000")):
        solved = solved_for(f"input {kind} n; if ({condition}) U(1, 0, 0) q;")
        assert (len(solved.params), solved.dead, solved.unknown) == (1, [], [])
    assert len(solved_for("input int[32] n; if (n > 3000000000) U(1, 0, 0) q;").dead) == 1


def test_a_branch_in_a_bare_block_is_solved():
    assert solved_for("input int n; { if (n == 7) U(1, 0, 0) q; }").params == [{"n": "7"}]


def test_a_branch_in_a_subroutine_is_listed_as_not_solved():
    solved = solved_for("input int n; def f(int k, qubit a) { if (k == 7) U(1, 0, 0) a; } f(n, q);")
    assert (solved.dead, [holds for _, holds in solved.unknown]) == ([], [True])
