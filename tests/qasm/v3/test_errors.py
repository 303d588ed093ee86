import pytest

from qdiff.qasm import QasmUnsupportedError
from tests.qasm.support import assert_refused_at_mark, read3

DECLARATIONS = "qubit[2] q; bit[2] c;\n"


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("h q[0]§\nx q[1];", "expected ';'"),
        ("x q; §}", "unexpected '}'"),
        ("§if (true) { x q;", "ends in the middle"),
        ("x q; §/* x q;", "never closed"),
        ("for §i in [0:1] x q;", "needs a type"),
        ("qubit §input;", "reserved word"),
        ("§OPENQASM 3.0;", "must come first"),
        ("§break;", "outside loop"),
        ("§cnot q[0], q[1];", "'cnot' is not defined"),
        ("h §r;", "'r' is not declared"),
        ("h q; h §r;", "'r' is not declared"),
        ("h §c;", "expected a qubit"),
        ("h q[0];\nh q[1];\nh §q[2];", "index 2 is out of range"),
        ("for int i in [0:2] {\n  h §q[i];\n}", "index 2 is out of range"),
        ("§cx q[0], q[-2];", "same qubit"),
        ("gate g a { §cx a, a; }", "same qubit"),
        ("§ctrl @ x q[0];", "takes 2 qubits, not 1"),
        ("§h;", "given no qubits"),
        ("rx(§1 / 0) q;", "divides by zero"),
        ("rx(1.0) q; rx(§1e999) q;", "not a finite number"),
        ("rx(§2.0 ^ 2) q;", "a power is written **"),
        ("int a; int §a;", "already declared"),
        ("gate §h a { }", "already defined"),
        ("const int n = 1; §n = 2;", "cannot be assigned"),
        ("§c[0] = measure q;", "2 qubits into 1 bit"),
        ("gate g a { §reset a; }", "non-unitary"),
        ("int n; gate g a { rx(§n) a; }", "not const"),
        ("def f(qubit a) { } §f q[0];", "parentheses"),
        ("input float t; rx(§t) q;", "--param t=VALUE"),
        ("if (false) { §foo q; }", "'foo' is not declared"),
        ("def never(qubit a) { x §b; }", "'b' is not declared"),
    ],
)
def test_an_error_names_its_place_and_cause(marked, words):
    assert_refused_at_mark(read3, DECLARATIONS + marked, words)


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ('§defcalgrammar "openpulse";', "defcalgrammar"),
        ("§defcal x $0 { play(drive($0), gaussian(1.0)); }", "defcal"),
        ("§cal { extern port d0; }", "'cal'"),
        ("§extern vote(bit[2]) -> bit;", "extern"),
        ("§output float energy;", "outputs other than bits"),
        ("x §$0;", "physical and declared"),
        ("duration d = 1ns; rx(§d / 1ns) q;", "timing"),
        ("int n; while (c[0]) { n += 1; c = measure q; } rx(§n) q;", "'n' changes in a loop"),
    ],
)
def test_what_cannot_be_run_is_named(marked, words):
    assert_refused_at_mark(read3, DECLARATIONS + marked, words, QasmUnsupportedError)


def test_an_unclosed_block_of_a_long_program_is_refused_at_its_brace():
    assert_refused_at_mark(read3, "gate g a §{\n" + "h a;\n" * 50_000, "never closed")


@pytest.mark.parametrize("value", ["", "1; qubit r", "1/0", "1e999", "nothing", float("nan")])
def test_a_bad_input_value_is_refused_at_its_declaration(value):
    assert_refused_at_mark(read3, "§input float t;", "bad value for input 't'", params={"t": value})
