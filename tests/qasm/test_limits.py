"""Each of these would take minutes or gigabytes if it were built before it was refused."""

import subprocess
import sys
import tracemalloc

import pytest

from qdiff.qasm import QasmLimitError, limits, read_bytes, source
from tests.qasm.support import read2, read3, refusal


def doubling(levels):
    text = "gate g0(t) a { rx(t) a; }\n"
    for n in range(levels):
        text += f"gate g{n + 1}(t) a {{ g{n}(2*t) a; g{n}(2*t + 1) a; }}\n"
    return text


def nested_gates(depth):
    calls = "".join(f"gate g{n + 1} a {{ g{n} a; }}" for n in range(depth - 1))
    return f"gate g0 a {{ x a; }} {calls} g{depth - 1} q;"


def nested_parentheses(depth):
    return f"rx({'(' * depth}1{')' * depth}) q;"


WIDE = "qreg r[60000]; creg c[60000];"
IN_BOTH = {
    "forty doublings": (doubling(40) + "g40(1) q;", "operations"),
    "two calls that each fit": (doubling(22) + "g22(1) q; g22(2) q;", "operations"),
    "broadcasts": (WIDE + "".join(f"rx({n}) r;" for n in range(90)), "operations"),
    "measurements": (WIDE + "".join(f"measure r -> {' ' * n}c;" for n in range(90)), "operations"),
    "barriers": (WIDE + "".join(f"barrier r, r[{n}];" for n in range(900)), "operations"),
    "qubits": (f"qreg r[{10**20}];", "qubits"),
    "bits": ("creg c[60000]; creg d[60000];", "bits"),
    "digits": (f"x q[{'9' * 5000}];", "integer|digits"),
    "parentheses": (nested_parentheses(100_000), "nested"),
    "signs": (f"rx({'-' * 100_000}1) q;", "nested"),
    "gates": (nested_gates(201), "nested"),
}
SUBROUTINES = "".join(f"def f{n + 1}(qubit a) {{ f{n}(a); f{n}(a); }}" for n in range(40))
IN_QASM3 = {
    "a long loop": ("for int i in [0:10**18] x q;", "operations"),
    "a long loop that counts": ("for int i in [0:10**18] rx(i) q;", "steps"),
    "nested loops": ("for int i in [0:9999] for int j in [0:9999] rx(i + j) q;", "steps"),
    "a wide endless loop": (WIDE + "int i; while (i >= 0) { i += 1; h r; }", "operations"),
    "subroutines": ("def f0(qubit a) { x a; }" + SUBROUTINES + "f40(q[0]);", "steps"),
    "recursion": ("def f() { f(); } f();", "nested"),
    "blocks": ("if (true) {" * 10_000 + "}" * 10_000, "nested"),
    "a chain": (f"rx({'1 + ' * 100_000}1) q;", "operators"),
    "a name": (f"qubit {'a' * 10**7};", "characters"),
    "a power": ("int n = 9 ** 9 ** 9;", "integer"),
    "a shift": ("int n = 1 << 10 ** 12;", "integer"),
    "an array": ("array[int, 100000, 100000] a;", "array elements"),
    "controls": ("ctrl(10 ** 9) @ x q;", "controls"),
    "an exponent": ("pow(2 ** 60) @ x q;", "exponent"),
}
CASES = [pytest.param(read2, *case, id=f"2: {name}") for name, case in IN_BOTH.items()]
CASES += [pytest.param(read3, *c, id=f"3: {name}") for name, c in (IN_BOTH | IN_QASM3).items()]


@pytest.mark.parametrize(("read", "text", "words"), CASES)
def test_a_program_past_a_limit_is_refused_at_a_place(read, text, words):
    with pytest.raises(QasmLimitError, match=words) as caught:
        read(f"qreg q[1]; {text}")
    assert caught.value.line >= 2


@pytest.mark.parametrize("read", [read2, read3])
def test_a_refusal_allocates_little(read):
    read("qreg q[1];")  # imports are not what is measured
    tracemalloc.start()
    try:
        refusal(read, "qreg q[1];" + IN_BOTH["two calls that each fit"][0], QasmLimitError)
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "loop",
    [
        "int i; while (i >= 0) i += 1;",
        "uint[4] i; while (i < 16) { x q; i += 1; }",
        "for int i in [0:10**18] if (i < 0) break;",
        "for int i in [0:9999] { if (measure_it(q)) break; }",
    ],
)
def test_a_loop_that_does_not_end_is_given_up(loop, monkeypatch):
    monkeypatch.setattr(limits, "MAX_OPEN_LOOP_STEPS", 500)
    text = f"qubit q; def measure_it(qubit a) -> bit {{ return measure a; }} {loop}"
    assert "has not ended" in refusal(read3, text, QasmLimitError).message


@pytest.mark.parametrize("read", [read2, read3])
@pytest.mark.parametrize("nested", [nested_gates, nested_parentheses])
def test_nesting_up_to_the_limit_is_read(read, nested):
    assert read("qreg q[1];" + nested(limits.MAX_NESTING)).circuit.size == 1


@pytest.mark.parametrize("read", [read2, read3])
def test_a_program_that_was_counted_first_is_built_in_full(read):
    body = read("qreg q[1];" + WIDE + "h r; x q; reset r; y q;").circuit.body
    assert len(body) == 120_002
    assert (body[60_000].name, body[-2].qubit, body[-1].name) == ("x", 60_000, "y")


def test_a_loop_of_like_passes_may_fill_the_limit_on_operations():
    circuit = read3("qubit q; for int i in [1:5000] for int j in [1:1000] x q;").circuit
    assert len(circuit.body) == limits.MAX_OPERATIONS


def test_a_file_past_32_mib_is_refused():
    error = refusal(read_bytes, b" " * (limits.MAX_BYTES + 1), QasmLimitError, name="big.qasm")
    assert str(error) == "big.qasm: the program is past the limit of 32 MiB"


@pytest.mark.parametrize(
    "text", ["some prose " * 500_000, '{"a": [' + "1, " * 500_000 + "1]}"], ids=["prose", "JSON"]
)
def test_other_text_is_refused_by_its_first_words(text):
    assert "syntax error" in refusal(read3, text).message


def test_refusing_openqasm_2_imports_nothing_heavy():
    script = """
import sys
from qdiff.qasm import QasmError, read_text
try:
    read_text("OPENQASM 2.0; h q;")
except QasmError:
    print(sorted({"numpy", "scipy", "openqasm3", "antlr4"} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


@pytest.mark.parametrize("size", [2**16 - 1, 2**16, 2**16 + 1, limits.MAX_BYTES + 9])
def test_a_file_is_loaded_whole_up_to_a_byte_past_the_limit(tmp_path, size):
    (path := tmp_path / "a.qasm").write_bytes(b"x" * size)
    assert len(source.load(path)) == min(size, limits.MAX_BYTES + 1)
