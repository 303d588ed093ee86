"""The values that the specification's pages on types and classical instructions call for."""

from math import pi

import pytest

from qdiff.qasm import Dialect
from qdiff_adapters.circuit import Gate, If, While, walk
from tests.qasm.support import assert_refused_at_mark, outcomes, read3, refusal

ANGLES = "angle[4] a = 7 * (pi / 8); angle[4] b = pi / 8; angle[4] c = 5 * (pi / 4); uint[4] n = 2;"
ARRAYS = "array[int[8], 2] a = {0, 1}; array[int[8], 3] b = {2, 3, 4};"


def value(declarations, expression, **options):
    program = read3(f"qubit q; {declarations} rx({expression}) q;", **options)
    return program.circuit.body[-1].params[0]


@pytest.mark.parametrize(
    ("declarations", "expression", "expected"),
    [
        ("uint[4] u = 15;", "u & ~1", 14),
        ("int n = -2;", "n[2]", 1),
        ("", "(-2)[2]", 1),
        ("uint[32] u = 0;", "u - 1", 2**32 - 1),
        ("uint[8] u = 0;", "u - 1", -1),
        ("uint[8] u = 200;", "u + u", 400),
        ("uint[32] u = 1;", "u > -1", 0),
        ("uint[32] u = 1; int n = -1;", "u > n", 1),
        ("uint u = 0;", "(u - 1) >> 60", 15),
        ("int[8] n = -128;", "-n", 128),
        ("int[8] n = 64;", "n << 1", 128),
        ("int[8] n = -7;", "n >> 1", -4),
        ("", "-7 % 3", -1),
        ("int[8] n = -3;", "int[8](uint[8](n))", -3),
        ("", "pi / 2 ** 70", pi / 2**70),
        ("uint k = 70; int d = 2 ** k;", "pi / d", pi / 2**70),
        ("uint k = 3;", "(-1) ** k", -1),
        ("uint[32] u = 2;", "u ** 100000", 0),
        ("int n = 0xffff_ffff;", "n", 2**32 - 1),
        ("", "(1 == 1) << 3", 8),
        ('bit[8] a = "1000_1111";', "uint[8](a << 1)", 0b00011110),
        ('bit[8] a = "10001111";', "uint[8](rotl(a, 2))", 0b00111110),
        ('bit[8] a = "10001111";', "rotl(a, 3) == rotr(a, -3)", 1),
        ("uint[6] b = 37;", "rotl(b, 3) + popcount(b)", 47),
        ("uint[4] u = 9;", "(u << 1) + 100 * ~u", 602),
        ("", 'popcount("11") - 3 > 0', 1),
        ("int[32] n = 15;", "uint[16](n[0:2:31])", 3),
        ('int[32] n = 15; n[4:7] = "1010";', "n", 0xAF),
        ("int[32] n = -1;", "n[-1]", 1),
        (ANGLES, "a + b", pi),
        (ANGLES, "b - a", 5 * pi / 4),
        (ANGLES, "a / n", 3 * pi / 8),
        (ANGLES, "n * c", pi / 2),
        (ANGLES, "c / b", 10),
        (ANGLES, "rotl(c / b, 1)", 5),
        (ANGLES, "-b", 15 * pi / 8),
        (ANGLES, "0 - b", 15 * pi / 8),
        (ANGLES, "2 * c >= c", 0),
        ("angle[4] a = 9 * (pi / 8);", "a << 2", pi / 2),
        ("angle[4] a = 9 * (pi / 8);", "a >> 2", pi / 4),
        ("angle[2] a = pi; angle[4] b = pi / 8;", "a | b", 9 * pi / 8),
        ("angle[64] a = pi; angle[64] b = a; b[0] = 1;", "a < b", 1),
        ("angle[32] a = pi;", "a == pi", 1),
        ("angle[4] a = -pi / 2;", "uint[4](bit[4](a))", 12),
        ("angle[4] a = 3 * pi / 8;", "angle[3](a)", pi / 4),
        ("", 'angle[4]("0100")', pi / 2),
        ("", "angle[8](tau * (127. / 512.))", pi / 2),
        ("", "angle[8](tau * (125. / 512.))", 62 * pi / 128),
        ("float[32] f = 16777217;", "f", 16777216),
        ("float[16] f = 2049;", "f", 2048),
        ("complex[float[32]] z = 16777217im;", "imag(z)", 16777216),
        ("", "float(2 + 1im)", 2),
        ("", "9007199254740993 == 9007199254740992.0", 1),
        ("const int[8] n = 4; const uint[4] u = 3;", "pow(n, u)", 64),
        ("const int[8] n = 4;", "pow(n, -2)", 0.0625),
        ("", "pow(pow(4, 0.5), 3)", 8),
        ("", "mod(7.5, 2)", 1.5),
        ("", "imag(sqrt(-4 + 0im))", 2),
        (ARRAYS + "array[int[8], 5] j = a ++ b;", "j[2] + 10 * j[1]", 12),
        (ARRAYS + "array[int[8], 7] j = a ++ a ++ b;", "j[3] + 10 * j[-1]", 41),
        (ARRAYS + "array[int[8], 4] j; j[0:3] = a[0:1] ++ b[1:2];", "j[2]", 3),
        (ARRAYS + "b[1:2] = a[0:1];", "b[2]", 1),
        ("array[int[32], 2] a = {0, 4}; a[0][0] = 1;", "a[0] + uint[3](a[1][0:2])", 5),
        ('const bit[2] a = "01"; bit[2] b = "10"; bit[4] j = a ++ b;', "uint[4](j)", 0b1001),
    ],
)
def test_value(declarations, expression, expected):
    assert value(declarations, expression) == pytest.approx(expected, rel=1e-14, abs=0)


def test_a_complement_cannot_be_compounded():
    assert "'~" in refusal(read3, "int n; n ~= 1;").message


def test_an_sdk_may_keep_narrow_floats_in_double_precision():
    assert value("float[32] f = 0.1;", "f") != 0.1
    assert value("float[32] f = 0.1;", "f", dialect=Dialect(double_floats=True)) == 0.1
    assert read3("float[32] f = 0.1;").dialect_sensitive == {"double_floats"}


def test_the_modifier_pow_may_hold_the_function_pow():
    (gate,) = read3("qubit q; pow(pow(2, 3)) @ t q;").circuit.body
    assert gate.modifiers[0].exponent == 8


@pytest.mark.parametrize("text", [ARRAYS + "array[int[8], 5] j = a ++ b;", "int n = pow(2, 3);"])
def test_a_strict_reading_keeps_to_the_grammar(text):
    assert "syntax error" in refusal(read3, text, strict=True).message


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        (ARRAYS + "§array[int[8], 4] j = a ++ b;", "4 elements"),
        ("int n = §1 ++ 2;", "joins two"),
        ("array[int, 1, 2] a; array[int, 1, 3] b; a = §a ++ b;", "first dimension"),
    ],
)
def test_what_has_no_value_is_refused(marked, words):
    assert_refused_at_mark(read3, marked, words)


@pytest.mark.parametrize(
    ("text", "qubits"),
    [
        ("x q[uint[2](k)];", [1]),
        ("k[1] = 1; k[0] = 0; x q[uint[2](k)];", [2]),
        ("let a = k[0:0]; a[0] = 0; x q[uint[2](k)];", [0]),
        ("bit[2] j; j[0] = 1; x q[uint[2](j)];", [1]),
        ("for int i in [0:uint[2](k)] x q[i];", [0, 1]),
        ("int i = 0; while (i <= uint[2](k)) { x q[i]; i += 1; }", [0, 1]),
        ("while (k != 0) { x q[uint[2](k)]; k <<= 1; }", [1, 2]),
        ('{ bit[2] j = "01"; while (j != 0) { x q[uint[2](j)]; j <<= 1; } }', [1, 2]),
        ("k = ~k; k[0] = 1; if (uint[2](k) < 3) x q[uint[2](k)];", []),
        ("switch (int(k)) { case 1 { x q[1]; } default { x q[7]; } }", [1]),
        ("bit m = measure q[0]; if (m) k[0] = 1; x q[uint[2](k)];", [1]),
        ("bit m = measure q[0]; while (m) m = measure q[0]; x q[uint[2](k)];", [1]),
    ],
)
def test_a_register_that_is_known_ahead_is_used_as_such(text, qubits):
    circuit = read3(f'qubit[3] q; bit[2] k = "01"; {text}').circuit
    assert [each.qubits[0] for each in circuit.body if isinstance(each, Gate)] == qubits
    assert circuit.bit_registers[0].name == "k"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", {0: 0.5, 1: 0.5}),
        ("k = m;", {0: 0.5, 3: 0.5}),
        ("h q; k = measure q;", dict.fromkeys(range(4), 0.25)),
        ("if (m) k = 1;", {0: 0.5, 3: 0.5}),
        ("while (m && !k) k = 1;", {0: 0.5, 3: 0.5}),
        ("while (m && !k) { let a = k; a = 1; }", {0: 0.5, 3: 0.5}),
        ("let a = k; while (m && !k) a = 1;", {0: 0.5, 3: 0.5}),
        ("while (!k) { h q; k = measure q; }", {2: 0.5, 3: 0.5}),
        ("for int i in [0:0] { if (m) break; k = 1; }", {2: 0.5, 1: 0.5}),
    ],
)
def test_a_bit_is_known_no_longer_once_it_may_have_changed(text, expected):
    start = "qubit q; output bit m; output bit r; bit k = 0; h q; m = measure q;"
    assert outcomes(read3(f"{start} {text} r = k;").circuit) == pytest.approx(expected)


def test_a_counting_register_is_an_output_and_may_meet_a_measurement():
    loop = "while (k != 4) { h q; m = measure q; k <<= 1; if (m) break; }"
    text = f'qubit q; bit[3] k = "001"; bit m; {loop}'
    assert outcomes(read3(text).circuit) == pytest.approx({10: 0.5, 12: 0.25, 4: 0.25})


def test_a_loop_whose_register_comes_round_again_is_left_to_the_run():
    circuit = read3('bit[2] k = "01"; while (k != 0) k = rotl(k, 1);').circuit
    assert any(isinstance(each, While) for each in walk(circuit.body))


def test_a_plain_branch_on_known_bits_is_left_for_the_sdks_to_take():
    circuit = read3('qubit q; bit[2] k = "01"; if (k == 2) x q;').circuit
    assert isinstance(circuit.body[-1], If)
