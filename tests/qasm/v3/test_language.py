from math import pi

import numpy as np
import pytest

from qdiff.qasm import read_text
from qdiff_adapters.circuit import Barrier, Gate, If, Measure, While
from qdiff_adapters.circuit.conditions import Equals
from tests.qasm.support import matrix, outcomes, read3


def flipped(text):
    """The qubits that `x` gates act on, in order."""
    return [gate.qubits[0] for gate in read3(f"qubit[6] q; {text}").circuit.body]


@pytest.mark.parametrize(
    ("declarations", "expression", "value"),
    [
        ("", "7 / 2", 3),
        ("", "-7 / 2", -3),
        ("", "7 / 2.0", 3.5),
        ("", "7 % 4 + mod(7, 2)", 4),
        ("", "2 ** 3 ** 2", 512),
        ("", "6 ^ 3", 5),
        ("", "1 << 3 | 1", 9),
        ("", "0x10 + 0b11 + 0o7 + 1_000", 1026),
        ("", "τ - π + log(ℇ)", pi + 1),
        ("", "floor(2.7) + ceiling(2.2) + arccos(1)", 5),
        ("", "real(1 + 2im) + imag((1 + 2im) * 1im)", 2),
        ("", "int(-2.7)", -2),
        ("", 'uint[4]("1010")', 10),
        ("", 'int[4]("1010")', -6),
        ("", 'popcount("1011")', 3),
        ("", 'uint[4](rotl("1001", 1))', 3),
        ("uint[3] n = 7; n += 2;", "n", 1),
        ("int[4] n = 7; n += 1;", "n", -8),
        ("uint[4] n = 0; n[2] = 1;", "n", 4),
        ("angle[2] a = pi; a += a + a / 2;", "a", pi / 2),
        ("const int n = 2; const float t = pi / n;", "t", pi / 2),
        ("array[int, 2, 3] a = {{1, 2, 3}, {4, 5, 6}};", "a[1, 0] + a[0][-1] + sizeof(a, 1)", 10),
        ("int n = 1; { int n = 2; n += 1; }", "n", 1),
        ("def f(int n) -> int { if (n < 2) return 1; return n * f(n - 1); }", "f(4)", 24),
        ("array[int, 2] a; def f(mutable array[int, 2] b) { b[1] = 5; } f(a);", "a[1]", 5),
    ],
)
def test_classical_values_follow_their_types(declarations, expression, value):
    (gate,) = read3(f"qubit q; {declarations} rx({expression}) q;").circuit.body
    assert gate.params == pytest.approx((value,))


@pytest.mark.parametrize(
    ("text", "qubits"),
    [
        ("x q[-1];", [5]),
        ("x q[1:3];", [1, 2, 3]),
        ("x q[0:2:5];", [0, 2, 4]),
        ("x q[2:-1:0];", [2, 1, 0]),
        ("x q[4:]; x q[:1];", [4, 5, 0, 1]),
        ("x q[{4, 1}];", [4, 1]),
        ("let r = q[4:5] ++ q[0:1]; x r[1:2];", [5, 0]),
        ("for int i in [1:3] x q[i];", [1, 2, 3]),
        ("for int i in [3:1] x q[0];", []),
        ("for int i in {5, 2} x q[i];", [5, 2]),
        ("for int i in [0:1] { x q[3]; for int j in [1:2] x q[4]; }", [3, 4, 4, 3, 4, 4]),
        ("for int i in [0:1] for int j in [0:i] x q[5];", [5, 5, 5]),
        ("for int i in [0:9] { if (i == 1) continue; if (i == 3) break; x q[i]; }", [0, 2]),
        ("int i = 1; while (i < 6) { x q[i]; i *= 2; }", [1, 2, 4]),
        ("switch (2) { case 0 { x q[0]; } case 1, 2 { x q[1]; } default { x q[2]; } }", [1]),
        ("if (1 > 2) x q[0]; else if (true) x q[1]; else x q[2];", [1]),
        ("def f(qubit[2] r, int i) { x r[i]; } f(q[2:3], 1);", [3]),
        ("x q[0]; end; x q[1];", [0]),
        ("stretch a; box[1us] { delay[a] q; x q[2]; } delay[10ns] q[0];", [2]),
        ("\n#pragma anything; at all\n@note on x\nx q[1];", [1]),
        ("let a = q[1]; let b = q[2]; x a; x b; x a;", [1, 2, 1]),
        ("int a = 1; int b = 2; x q[a + b]; x q[b + b]; a += 1; x q[a + b];", [3, 4, 4]),
    ],
)
def test_what_is_known_ahead_is_unrolled(text, qubits):
    assert flipped(text) == qubits


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("ctrl @ x q[0], q[1];", "cx q[0], q[1];"),
        ("CX q[0], q[1];", "cx q[0], q[1];"),
        ("ctrl(2) @ x q[2], q[0], q[1];", "ccx q[2], q[0], q[1];"),
        ("negctrl @ z q[0], q[1];", "x q[0]; cz q[0], q[1]; x q[0];"),
        ("inv @ s q[0];", "sdg q[0];"),
        ("pow(0.5) @ s q[0];", "t q[0];"),
        ("pow(0.5) @ x q[0];", "sx q[0];"),
        ("pow(-2) @ t q;", "sdg q;"),
        ("ctrl @ gphase(0.3) q[0];", "p(0.3) q[0];"),
        ("gate g(t) a { h a; rz(t) a; } inv @ g(1) q[0];", "rz(-1) q[0]; h q[0];"),
        ("gate g a { gphase(0.3); } ctrl @ g q[0], q[1];", "p(0.3) q[0];"),
        ("ctrl @ U(1, 2, 3) q[0], q[1];", "cu(1, 2, 3, 0.5) q[0], q[1];"),
        ("ctrl @ u3(1, 2, 3) q[0], q[1];", "cu(1, 2, 3, -2.5) q[0], q[1];"),
    ],
)
def test_modifiers_keep_the_phase(left, right):
    first, second = (matrix(read3(f"qubit[3] q; {text}").circuit) for text in (left, right))
    np.testing.assert_allclose(first, second, atol=1e-12)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("if (c[0]) x q[1]; else x q[2];", {0b100: 0.75, 0b011: 0.25}),
        ("x q[int(c[0]) + 1];", {0b010: 0.75, 0b101: 0.25}),
        ("rx(pi * int(c[0])) q[2];", {0b000: 0.75, 0b101: 0.25}),
        ("switch (uint(c)) { case 1 { x q[1]; } default { x q[2]; } }", {4: 0.75, 3: 0.25}),
        ("bit old = c[0]; reset q[0]; c[0] = measure q[0]; if (old) x q[2];", {0: 0.75, 12: 0.25}),
        ("while (!c[0]) { h q[0]; c[0] = measure q[0]; }", {0b001: 1}),
        ("if (c[0]) end; x q[2];", {0b100: 0.75, 0b001: 0.25}),
    ],
)
def test_measured_bits_steer_the_run(text, expected):
    start = "qubit[3] q; bit[3] c; ry(pi / 3) q[0]; c[0] = measure q[0];"
    assert outcomes(read3(f"{start} {text} c = measure q;").circuit) == pytest.approx(expected)


def test_many_measured_bits_can_be_counted():
    text = "qubit q; bit[14] c; output bit r; for int i in [0:13] { x q; c[i] = measure q; }"
    assert outcomes(read3(f"{text} r = popcount(c) == 7;").circuit) == {1: 1}


def test_plain_control_flow_needs_no_extra_bits():
    text = "qubit q; bit[2] c; if (c == 2) x q; while (c[1]) c[1] = measure q; barrier q;"
    assert read3(text).circuit.body == (
        If(Equals((0, 1), 2), (Gate("x", (0,)),)),
        While(Equals((1,), 1), (Measure(0, 1),)),
        Barrier((0,)),
    )


def test_outputs_are_the_global_bits_unless_some_are_declared():
    def names(text):
        return [register.name for register in read3(text).circuit.bit_registers]

    assert names("bit[2] a; creg b[1]; { bit local; } bool flag;") == ["a", "b"]
    assert names("bit[2] a; output bit b;") == ["b"]


def test_physical_qubits_keep_their_numbers():
    assert read3("cx $7, $2; // $99").circuit.qubit_registers[0].size == 8
    assert read3("cx $7, $2;").circuit.body == (Gate("cx", (7, 2)),)


@pytest.mark.parametrize("given", [pi / 2, "pi/2", "+1.5707963267948966"])
def test_inputs_are_bound_in_the_circuit_and_in_the_text(given):
    text = "input float t; input int unused; qubit q; rx(t) q;"
    program = read3(text, params={"t": given, "other": 1})
    assert program.circuit.body == (Gate("rx", (0,), (pi / 2,)),)
    assert program.inputs == ("t",)
    assert read_text(program.text).circuit == program.circuit
