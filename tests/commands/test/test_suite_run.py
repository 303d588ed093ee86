"""`qdiff test` runs a suite on the reference and on backends."""

from tests.commands.small_files import files_fixture  # noqa: F401
from tests.programs import three, two


def test_idle_qubits_cost_a_test_nothing(shell):
    shell.write(wide=two("x q[70]; measure q[70] -> c[0];", 100, 2))
    assert shell("test wide s -b reference") == 0


def test_a_gate_inside_a_power_has_its_branches(shell):
    shell.write(power=three("gate g a, b { cx a, b; } x q[0]; pow(-2) @ g q[0], q[1];"))
    measure = shell.json("test power s -b reference --coverage")["coverage"]["measures"]
    assert (shell.status, measure["gate branch"]["covered"]) == (0, 1)
    assert measure["gate branch"]["total"] == 2


def test_an_endless_loop_is_reported_with_its_line_and_a_true_probability(shell):
    loop = "h q; c[0] = measure q[0]; while (c[0]) { c[0] = measure q[0]; }"
    shell.write(loop=three(loop, 1, 1))
    assert shell("test loop new --generate --states basis") == 2
    assert "line 4: this loop does not end: it is still running with probability 0.5 " in shell.err


def test_a_suite_runs_on_the_reference_and_on_a_backend(shell):
    results = shell.json("test x s -b pyquil")["results"]
    assert [(r["backend"], r["status"]) for r in results] == [
        ("reference", "pass"),
        ("pyquil", "pass"),
    ]
    assert shell("test z s -b reference") == 1
    assert "s:2: flips (input 00)\n  reference: forbidden outcome: 00 must never" in shell.out


def test_a_test_that_ran_nowhere_is_trouble(shell):
    assert shell("test x s -b reference --max-qubits 1") == 2
    assert "limit" in shell.out
