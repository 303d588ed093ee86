import pytest

from qdiff import qasm
from qdiff.checks import Case
from qdiff.equiv.blackbox import examine_by_shots
from qdiff.equiv.question import Question
from qdiff.workers import parse_route
from tests.programs import two

COLLAPSE = "measure q[0] -> c[0]; id q[0];"


def check(asker, kind, *texts, trials=6):
    circuits = [qasm.read_text(text).circuit for text in texts]
    question = Question.of_two(*circuits) if texts[1:] else Question.of_one(*circuits, kind)
    assert question.kind == kind
    task = asker.task(Case.of(question.pair.first), parse_route("qiskit"))
    return asker.engine.run(examine_by_shots(task, question.pair, kind, trials))


def test_swap_tests_pass_equal_circuits_without_calling_them_equivalent(asker):
    answer = check(asker, "states", two("h q; z q; h q;", 1), two("x q;", 1))
    assert (answer.verdict, answer.confidence) == ("no difference found", 0.99)
    # No 1 in 512 shots: the chance of one is below 1 - 0.0025^(1/512), and infidelity twice that.
    assert answer.bound == 0.024
    assert "all 6" in answer.message


def test_swap_tests_find_a_phase(asker):
    answer = check(asker, "states", two("t q;", 1), two("s q;", 1))
    assert answer.verdict == "not equivalent"
    assert answer.witness.state.label in "+-rl"


def test_equal_mixed_states_pass_and_a_phase_beside_a_reset_does_not(asker):
    first, same, other = (
        qasm.read_text(two(f"h q; {gates} reset q[1];")).circuit
        for gates in ("ch q[0], q[1];", "ch q[0], q[1]; x q[1];", "z q[0];")
    )
    for second, verdict in ((same, "no difference found"), (other, "not equivalent")):
        question = Question.of_two(first, second, inputs=())
        task = asker.task(Case.of(first), parse_route("qiskit"))
        plan = examine_by_shots(task, question.pair, question.kind, 1)
        assert (question.kind, asker.engine.run(plan).verdict) == ("channels", verdict)


def test_outcomes_are_compared_where_a_circuit_is_partly_measured(asker):
    first, same, other = (
        two(f"{gate} q[0]; measure q[0] -> c[0];", 2, 1) for gate in ("x", "y", "h")
    )
    assert check(asker, "outcomes", first, same).verdict == "no difference found"
    assert check(asker, "outcomes", first, other).verdict == "not equivalent"


@pytest.mark.parametrize(
    ("kind", "body", "verdict"),
    [
        ("identity", "s q; s q; z q;", "no difference found"),
        ("identity", "s q;", "not identity"),
        ("identity", COLLAPSE, "not identity"),
        ("unitary", "h q; t q; measure q -> c;", "no difference found"),
        ("unitary", "reset q;", "not unitary"),
        ("unitary", COLLAPSE, "not unitary"),
    ],
)
def test_one_circuit_is_checked_for_identity_and_unitarity(asker, kind, body, verdict):
    assert check(asker, kind, two(body, 1, 1)).verdict == verdict


def test_a_swap_test_that_is_too_wide_is_inconclusive(asker):
    answer = check(asker, "states", two("h q;", 13), two("x q;", 13))
    assert answer.verdict == "inconclusive"
    assert "27 active qubits" in answer.message
