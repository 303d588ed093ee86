from dataclasses import replace

import pytest

from qdiff import qasm
from qdiff._errors import UsageError
from qdiff.suites.runner import examine_test, on_reference, prepared
from qdiff.suites.suite_file import parse_suite, read_suite
from qdiff.workers import parse_route
from tests.programs import three, two

BELL = qasm.read_text(two("h q[0]; cx q[0], q[1]; measure q -> c;", 2, 2)).circuit
SUITE = """format = 1
[[test]]
input = "00"
expect = { "00" = 0.5, "11" = "1/2" }
[[test]]
input = "1+"  # q[1] is 1, and h takes q[0] to 0
expect = { "10" = 1 }
[[test]]
prepare = "h input[0]; cx input[0], input[1];"
expect = { "00" = 0.25, "01" = 0.25, "10" = 0.25, "11" = 0.25 }
[[test]]
input = "10"
never = ["00", "11"]
[[test]]
never = ["11"]
[[test]]
expect = { "00" = 1 }
[[test]]
expect = { "00" = 0.7, "11" = 0.3 }
[[test]]
tolerance = 0.25
expect = { "00" = 0.7, "11" = 0.3 }
"""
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


@pytest.mark.parametrize(
    ("test", "place", "words"),
    [
        ('input = "0"\nnever = ["00"]', "6:1", "1 letter, for 2"),
        ('input = "0x"\nnever = ["00"]', "6:1", "not 'x'"),
        ('input = 11\nnever = ["00"]', "6:1", "in quotes"),
        ('name = "a"\nexpected = {}', "7:1", "did you mean 'expect'"),
        ('input = "00"', "5:1", "checks nothing"),
        ('expect = { "00" = 0.5, "111" = 0.5 }', "6:24", "'111' is no outcome"),
        ('[test.expect]\n"00" = 0.5\n"11" = -0.5', "8:1", "from 0 to 1"),
        ('expect = { "00" = nan }', "6:12", "from 0 to 1"),
        ('expect = { "00" = 0.33, "11" = 0.66 }', "6:1", "add up to 0.99"),
        ('expect = { "00" = 1 }\nnever = ["00"]', "7:10", "also expected"),
        ('never = ["00"]\nprepare = "hh input[0];"', "7:1", "'hh' is not defined"),
        ('never = ["00"]\nprepare = "h q[0];"', "7:1", "input[0]"),
        ('never = ["00"]\nprepare = "reset input;"', "7:1", "only gates"),
        ('never = ["00"]\nshots = 0', "7:1", "shots must be"),
        ('never = ["00"', "6:", "not valid TOML"),
    ],
)
def test_a_mistake_in_a_test_is_located(test, place, words):
    text = f'format = 1\n[[test]]\ninput = "00"\nnever = ["01"]\n[[test]]\n{test}'
    with pytest.raises(UsageError) as raised:
        parse_suite(text, "s.toml", BELL)
    assert str(raised.value).startswith(f"s.toml:{place}")
    assert words in str(raised.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "format = 1"),
        ("format = 3", "newer qdiff"),
        ("format = 1", "needs tests"),
        ('format = 1\nqubits = ["r"]', "2:1: unknown qubit 'r'"),
        ('format = 1\nqubits = ["q", "q[0]"]', "second time"),
    ],
)
def test_a_mistake_in_the_head_is_refused(text, words):
    with pytest.raises(UsageError, match=words):
        parse_suite(text, "s.toml", BELL)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_suite_reads_the_same_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "s").write_bytes(SUITE.replace("\n", "\r\n").encode(encoding))
    suites = read_suite(tmp_path / "s", BELL), parse_suite(SUITE, "s", BELL)
    first, second = ([replace(case, expect=None) for case in each.tests] for each in suites)
    assert first == second
