import pytest

from qdiff.qasm.v3 import disputes
from tests.qasm.support import read2, read3

START = "qubit[2] q; bit[2] c = measure q;"


@pytest.mark.parametrize(
    "text",
    [
        "if (c == 2 || !c[0]) x q; bit[2] never_set;",
        "for uint i in [0:1] rx(-pi / 2 ** i) q[i];",
        "uint[4] u = 15; uint[4] v = u & ~1;",
        "if (int[2](c) > -1) x q[uint[2](c) % 2];",
        "int n; n = 1; n -= 3; x q[n];",
        "int n; if (c[0]) n = 0; else n = 1; x q[n];",
        "array[int, 2, 2] a; a[0, 1] = sizeof(a); rx(a[0][1]) q;",
        "array[int, 2] a; for int i in [0:1] a[i] = i; for int i in a x q[i];",
        "def f(qubit a) -> bit[2] { bit[2] b; b[0] = measure a; b[1] = 1; return b; } c = f(q[0]);",
        "bit b; while (true) { b = measure q[0]; if (b) break; } if (b) x q;",
        "bit[2] b; b[0] = 1; if (b[0]) x q;",
        "angle[8] a = pi; a += a; a <<= 1; c <<= 1; c = ~c; rx(a) q;",
        "float[32] f = 0.5; stretch s; delay[s] q;",
    ],
)
def test_an_ordinary_program_is_undisputed(text):
    assert read3(START + text).disputed == frozenset()


def test_version_2_starts_its_registers_at_0():
    assert read2("qreg q[1]; creg c[1]; if (c == 0) x q;").disputed == frozenset()


CASES = {
    disputes.DOES_NOT_FIT: [
        "uint[1] u = 15;",
        "int[4] n = 7; n += 1;",
        "rx(uint[8](-1)) q;",
        "int[8] n = int[8](300.0);",
        "uint[1] u = uint[2](c);",
        "array[uint[2], 1] a = {4};",
        "def f(uint[2] n) { } f(4);",
        "for uint[1] i in [0:2] rx(i) q;",
        "c = 4;",
    ],
    disputes.SIGNED_OVERFLOW: ["int[32] n = 2147483647; rx(n + 1) q;", "rx(-1 << 1) q;"],
    disputes.UNSIGNED_OVERFLOW: ["uint[32] u = 0; rx(u - 1) q;", "rx(uint(c) - 1) q;"],
    disputes.MIXED_SIGNS: ["uint[32] u = 1; if (u > -1) x q;", "if (uint(c) > -1) x q;"],
    disputes.PROMOTION: ["uint[8] u = 200; rx(u + u) q;", "rx(~uint[2](c)) q;"],
    disputes.WIDTH: [
        "int n = 5000000000;",
        "int n = 65536; rx(n * n) q;",
        "int[64] n = 1; rx(n[-1]) q;",
    ],
    disputes.LONG_SHIFT: ["uint[4] u = 0; u <<= 4;"],
    disputes.PRECISION: ["float[32] f = 0.1;", "angle[4] a = pi / 8; angle[2] b = a;"],
    disputes.UNDEFINED_OPERATION: [
        "angle[4] a = pi; rx(a + 0.1) q;",
        "rx(2 ** -1) q;",
        "rx(uint[4](c)) q;",
        "bool b = ~true;",
        "int n = 1; rx(n[0]) q;",
    ],
    disputes.UNSET: [
        "bit b; if (b) x q;",
        "bit b; c[0] = b;",
        "bit[2] b; b[0] = 1; if (b == 1) x q;",
        "bit b; if (c[0]) b = measure q[0]; if (b) x q;",
        "bit b; while (!b) b = measure q[0];",
        "bit b; while (c[0]) { b = 1; c = measure q; } if (b) x q;",
        "bit b; let a = b; if (a) x q;",
        "int n; n += 1;",
        "float f; if (c[0]) f = 1; rx(f) q;",
        "uint[2] u; u[0] = 1; rx(u) q;",
        "array[int, 2] a; a[0] = 1; rx(a[1]) q;",
        "array[int, 2] a; a[int(c[0])] = 1; rx(a[0]) q;",
        "def f() -> bool { bool b; return b; } f();",
    ],
}


@pytest.mark.parametrize(
    ("text", "dispute"), [(text, dispute) for dispute, texts in CASES.items() for text in texts]
)
def test_what_is_disputed_is_named(text, dispute):
    assert read3(START + text).disputed == {dispute}
