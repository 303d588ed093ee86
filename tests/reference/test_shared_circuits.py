import pytest

from qdiff.ir.compact import prepare
from qdiff.ir.distribution import label
from qdiff.qasm import Dialect, QasmError, QasmUnsupportedError, read_file, read_text
from qdiff.reference import simulate
from tests.qasm.support import refusal
from tests.shared import SHARED, expectations, needs_shared

pytestmark = needs_shared

ENTRIES = expectations("qasmbench") | expectations("language") | expectations("arithmetic")
EXAMPLES = SHARED / "spec-examples"


def having(key):
    return [pytest.param(path, e[key], id=path.stem) for path, e in ENTRIES.items() if key in e]


def probabilities(program):
    circuit = prepare(program.circuit)
    found = simulate(circuit).probabilities
    return {label(circuit, int(k)): w for k, w in zip(found.keys, found.weights, strict=True)}


def assert_close(actual, expected):
    for outcome in actual.keys() | expected.keys():
        assert abs(actual.get(outcome, 0) - expected.get(outcome, 0)) < 1e-9, outcome


@pytest.mark.parametrize(("path", "expected"), having("probabilities"))
def test_probabilities_match(path, expected):
    assert_close(probabilities(read_file(path)), expected)


@pytest.mark.parametrize(("path", "expected"), having("largest_probability"))
def test_the_largest_of_many_probabilities_matches(path, expected):
    found = simulate(prepare(read_file(path).circuit)).probabilities
    assert found.weights.max() == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("path", "line"), having("line"))
def test_invalid_files_are_refused_at_their_line(path, line):
    assert refusal(read_file, path).line == line


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("adder", {"10000": 1}),  # 1 + 15
        ("inverseqft1", {"0000": 1}),
        ("inverseqft2", {"0 0 0 0": 1}),
        ("qec", {"01 000": 1}),  # the error is found and undone
        ("qft", {f"{key:04b}": 1 / 16 for key in range(16)}),
        ("qpt", {"0": 0.5, "1": 0.5}),
        ("rb", {"00": 1}),
        ("rus", {"0 00": 0.9, "1 00": 0.1}),  # its 3 / 5 is 0
    ],
)
def test_examples_of_the_specification_run(name, expected):
    assert_close(probabilities(read_file(EXAMPLES / f"{name}.qasm")), expected)


def test_rus_ends_as_its_comment_says_under_true_division():
    program = read_text((EXAMPLES / "rus.qasm").read_text(), dialect=Dialect(true_division=True))
    assert_close(probabilities(program), {"0 00": 1})


def test_teleport_moves_its_state():
    found = probabilities(read_file(EXAMPLES / "teleport.qasm"))
    one = sum(weight for outcome, weight in found.items() if outcome.startswith("1"))
    assert one == pytest.approx(0.0223317554)  # sin(0.3 / 2) squared


@pytest.mark.parametrize(("name", "outcomes"), [("alignment", 2), ("ipe", 3)])
def test_examples_with_timing_and_measured_angles_run(name, outcomes):
    found = probabilities(read_file(EXAMPLES / f"{name}.qasm"))
    assert sum(found.values()) == pytest.approx(1)
    assert sum(weight > 1e-9 for weight in found.values()) == outcomes


@pytest.mark.parametrize(
    ("name", "kind", "line", "words"),
    [
        ("arrays", QasmError, 51, "index 4 is out of range"),
        ("cphase", QasmError, 9, "'q' is not declared"),
        ("dd", QasmError, 25, "takes 3 parameters"),
        ("msd", QasmError, 156, "is a subroutine"),
        ("varteleport", QasmError, 31, "is a subroutine"),
        ("defcal", QasmUnsupportedError, 1, "defcalgrammar"),
        ("gateteleport", QasmUnsupportedError, 6, "extern"),
        ("scqec", QasmUnsupportedError, 16, "extern"),
        ("t1", QasmUnsupportedError, 13, "extern"),
        ("vqe", QasmUnsupportedError, 17, "extern"),
    ],
)
def test_the_other_examples_get_a_located_reason(name, kind, line, words):
    error = refusal(read_file, EXAMPLES / f"{name}.qasm", kind)
    assert error.line == line
    assert words in error.message
