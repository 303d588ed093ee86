import itertools
import random
from math import pi

import pytest

from qdiff.qasm import QasmError, QasmUnsupportedError, read_text
from qdiff_adapters.circuit import Barrier, Gate, If, Measure, Register, Reset
from qdiff_adapters.circuit.conditions import Equals
from tests.qasm.support import assert_refused_at_mark, outcomes, read2


def angle(expression):
    return read2(f"qreg q[1]; rx({expression}) q[0];").circuit.body[0].params[0]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1/2", 0.5),
        ("2*3^2+1", 19),
        ("2^3^2", 512),
        ("-2^2", -4),
        ("2^-1", 0.5),
        ("8/4/2", 1),
        ("1-2-3", -4),
        ("-(1+2)*+3", -9),
        (".5e1 + 1. + 1E-1", 6.1),
        ("sin(pi/2) + cos(0) + tan(0) + ln(exp(2)) + sqrt(9)", 7),
        ("acos(0) + asin(1) + atan(0)", pi),
    ],
)
def test_expressions_are_real_and_caret_is_a_power(expression, value):
    assert angle(expression) == pytest.approx(value)


def test_a_gate_that_differs_only_in_its_angle_reads_as_it_would_alone():
    rng = random.Random(0)
    factors = ["pi", "-pi", "3", "-0.25", "1e-3", "2.", "007", "(1+2)", "2^2", " 4"]
    forms = ["{}", "{}*{}", "{}/{}", "{}*{}/{}", "{}/{}*{}", "{}-{}"]
    texts = [rng.choice(forms).format(*rng.choices(factors, k=3)) for _ in range(200)]
    body = read2("qreg q[1]; rx(1) q[0];" + "".join(f"rx({t}) q[0];" for t in texts)).circuit.body
    assert [gate.params[0] for gate in body[1:]] == list(map(angle, texts))


def test_registers_are_numbered_in_the_order_declared():
    circuit = read2("qreg a[2]; creg c[1]; qreg b[1]; creg d[2]; measure b[0] -> d[1];").circuit
    assert circuit.qubit_registers == (Register("a", 0, 2), Register("b", 2, 1))
    assert circuit.bit_registers == (Register("c", 0, 1), Register("d", 1, 2))
    assert circuit.body == (Measure(2, 2),)


def test_whole_registers_broadcast():
    text = "qreg a[2]; qreg b[2]; creg c[2]; cx a, b; cx a[0], b; reset b; measure a -> c;"
    assert read2(text).circuit.body == (
        *(Gate("cx", pair) for pair in [(0, 2), (1, 3), (0, 2), (0, 3)]),
        *(Reset(2), Reset(3), Measure(0, 0), Measure(1, 1)),
    )


def test_a_bare_barrier_covers_the_qubits_declared_so_far():
    body = read2("qreg a[1]; barrier; qreg b[1]; barrier; barrier b, a, b[0];").circuit.body
    assert body == (Barrier((0,)), Barrier((0, 1)), Barrier((1, 0)))


def test_a_condition_compares_the_whole_register():
    body = read2("qreg q[2]; creg c[2]; if (c == 2) x q;").circuit.body
    assert body == (If(Equals((0, 1), 2), (Gate("x", (0,)), Gate("x", (1,)))),)


def test_a_value_too_wide_for_its_register_is_never_equal():
    text = "qreg q[1]; creg c[1]; if (c == 2) x q; measure q -> c;"
    assert outcomes(read2(text).circuit) == {0: 1}


def test_user_gates_bind_their_parameters_and_qubits_by_position():
    text = "gate f(t) a { ry(2*t) a; } gate g(z, t) b, a { f(z - t) a; cx a, b; }"
    text += "qreg q[3]; g(pi/2, pi/3) q[2], q[0];"
    assert outcomes(read2(text).circuit) == pytest.approx({0b000: 0.75, 0b101: 0.25})


def test_a_redefined_addition_changes_only_the_calls_after_it():
    text = "qreg q[1]; p(1) q[0]; p(2) q[0]; gate p(t) a { x a; } p(1) q[0]; p(3) q[0];"
    defined = [gate.definition is not None for gate in read2(text).circuit.body]
    assert defined == [False, False, True, True]


def test_built_in_gates_need_no_library():
    text = "OPENQASM 2.0; qreg q[2]; U(pi, 0, pi) q[0]; CX q[0], q[1];"
    assert outcomes(read_text(text, strict=True).circuit) == pytest.approx({3: 1})


def test_idling_changes_nothing():
    text = "opaque delay(t) a; opaque unused a; qreg q[1]; delay(100) q; u0(5) q; id q;"
    assert read2(text).circuit.body == (Gate("id", (0,)), Gate("id", (0,)))


def test_a_semicolon_in_a_comment_ends_nothing():
    text = "qreg q[2];\n" + "cx q[0], // a;\n q[1]; /* x q; */ rx(/* ; */ 1) q[0];" * 2
    assert read2(text).circuit.body == (Gate("cx", (0, 1)), Gate("rx", (0,), (1.0,))) * 2


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("h q[0]§\nx q[1];", "expected ';'"),
        ("cx q[0] §q[1];", "expected ';', found 'q'"),
        ("h q[0§", "found the end of the file"),
        ("§H q;", "did you mean 'h'?"),
        ("h §r[0];", "'r' is not declared"),
        ("h §c[0];", "not a quantum register"),
        ("h q[§2];", "index 2 is out of range"),
        ("h q[§-1];", "a whole number"),
        ("§cx q[0], q[0];", "same qubit"),
        ("§cx q, q[1];", "same qubit"),
        ("qreg r[3]; §cx q, r;", "differ in size"),
        ("§cx q[0];", "takes 2 qubits, not 1"),
        ("rx(1) q[0]; §rx(1, 2) q[0];", "takes 1 parameter, not 2"),
        ("rx(1) q[0]; rx(§1/0) q[0];", "divides by zero"),
        ("rx(1) q[0]; rx(§1e999) q[0];", "not a finite number"),
        ("rx(§ln(-1)) q;", "undefined"),
        ("rx(§nan) q;", "not a finite number"),
        ("rx(§theta) q;", "'theta' is not declared"),
        ("rx(§\N{MINUS SIGN}1) q;", "U+2212"),
        ("gate g(t) a { rx(§1/t) a; }\ng(0) q;", "divides by zero"),
        ("gate g a { §g a; }", "'g' is not defined"),
        ("gate g a { x §q; }", "not a qubit of this gate"),
        ("gate g a { §cx a, a; }", "same qubit"),
        ("gate g a { §reset a; }", "not allowed inside a gate"),
        ("gate g(a) §a { }", "already declared"),
        ("gate §h a { }", "already defined"),
        ("creg §q[1];", "already declared"),
        ("qreg §pi[1];", "reserved word"),
        ("§measure q -> c[0];", "2 qubits into 1 bit"),
        ("if (§q == 1) x q;", "not a classical register"),
        ("if (c == 1) §if (c == 1) x q;", "expected a gate, found 'if'"),
        ("§qubit r;", "belongs to OpenQASM 3"),
        ("§OPENQASM 2.0;", "must come first"),
        ("x q; §/* x q;", "never closed"),
    ],
)
def test_an_error_names_its_place_and_cause(marked, words):
    assert_refused_at_mark(read2, f"qreg q[2]; creg c[2];\n{marked}", words)


def test_an_opaque_gate_cannot_be_run():
    marked = "opaque magic a; qreg q[1]; §magic q;"
    assert_refused_at_mark(read2, marked, "opaque", QasmUnsupportedError)


def test_the_quick_reading_of_a_call_agrees_with_the_full_one():
    def reading(text):
        try:
            return read2(f"qreg q[3]; creg c[2]; rx(1) q[0]; {text}").circuit
        except QasmError as error:
            return error.message

    heads = [
        "h ",
        "id ",
        "cx ",
        "CX ",
        "rx ",
        "rx(1) ",
        "h(1) ",
        "u0(2)",
        "cu1(pi/2) ",
        "U(1,2,3) ",
    ]
    heads += ["rx(1,2) ", "rx(x) ", "h(x) ", "rx(1/0) ", "delay(4) ", "nope "]
    tails = ["q[0]", "q[2],q[1]", "q[1], q[1]", "q[3]", "c[0]", "r[0]", "q[01]", "q", "q[0],"]
    for head, tail in itertools.product(heads, tails):
        # A space before the semicolon leaves the statement to the full reader.
        assert reading(f"{head}{tail};") == reading(f"{head}{tail} ;"), head + tail
