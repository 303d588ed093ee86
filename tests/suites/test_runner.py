import pytest

from qdiff import qasm
from qdiff.suites.runner import examine_test, on_reference, prepared
from qdiff.suites.suite_file import parse_suite
from qdiff.workers import parse_route
from tests.programs import three, two
from tests.suites.bell import SUITE

BELL = qasm.read_text(two("h q[0]; cx q[0], q[1]; measure q -> c;", 2, 2)).circuit
ORACLES = [None] * 4 + ["forbidden outcome"] * 2 + ["wrong distribution", None]


def test_each_oracle_catches_its_own_kind_of_fault_on_the_reference():
    results = list(on_reference(BELL, parse_suite(SUITE, "s", BELL), 24))
    assert [tested.result.oracle for tested in results] == ORACLES
    assert [tested.result.status for tested in results] == [
        "differ" if o else "agree" for o in ORACLES
    ]


@pytest.mark.parametrize("mode", ["exact", "sampled"])
def test_a_backend_gives_the_same_verdicts(asker, mode):
    suite, asker = parse_suite(SUITE, "s", BELL), asker.using(mode=mode)
    tasks = [asker.task(prepared(BELL, suite, each), parse_route("qiskit")) for each in suite.tests]
    results = [asker.engine.run(plan) for plan in map(examine_test, tasks, suite.tests)]
    assert [tested.result.oracle for tested in results] == ORACLES
    assert all(tested.result.is_judged for tested in results)
    assert (results[0].detectable is not None) == (mode == "sampled")


def test_only_the_named_qubits_take_input_in_their_order():
    circuit = qasm.read_text(two("measure q -> c;", 3, 3)).circuit
    text = 'format = 1\nqubits = ["q[2]", "q[0]"]\n[[test]]\ninput = "01"\nexpect = { "100" = 1 }'
    (tested,) = on_reference(circuit, parse_suite(text, "s", circuit), 24)
    assert tested.result.status == "agree"


def test_outcomes_wider_than_a_machine_word_are_judged():
    circuit = qasm.read_text(two("measure q[0] -> c[69];", 1, 70)).circuit
    tests = [f'[[test]]\ninput = "{b}"\nexpect = {{ "1{"0" * 69}" = 1 }}\n' for b in "10"]
    suite = parse_suite("format = 1\n" + "".join(tests), "s", circuit)
    assert [tested.result.status for tested in on_reference(circuit, suite, 24)] == [
        "agree",
        "differ",
    ]


def test_an_endless_loop_fails_only_the_test_that_enters_it():
    loop = "c[0] = measure q[0]; while (c[0]) { c[0] = measure q[0]; }"
    circuit = qasm.read_text(three(loop, 1, 1)).circuit
    tests = [f'[[test]]\ninput = "{bit}"\nnever = ["1"]\n' for bit in "01"]
    suite = parse_suite("format = 1\n" + "".join(tests), "s", circuit)
    assert [tested.result.status for tested in on_reference(circuit, suite, 24)] == [
        "agree",
        "timeout",
    ]
