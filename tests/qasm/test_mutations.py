"""Valid programs with a few tokens changed are read, or refused at a place: nothing else."""

import random

import pytest

from qdiff.qasm import QasmError, read_text, respell, statements, strip, write
from qdiff.qasm.tokens import tokenize
from tests.qasm.support import QASM2, QASM3

TWO = """
qreg q[2]; creg c[2]; opaque o(t) a; gate g(t, s) a, b { rx(t^2 / -sin(s)) a; barrier a; cx a, b; }
g(1, pi/2) q[0], q[1]; rz(0.5) q[0]; rz(2) q[0]; measure q -> c; if (c == 1) reset q[1]; barrier q;
"""
THREE = """
input float t; qubit[3] q; bit[3] c; array[int[8], 2] a = {1, 0}; angle[4] w = pi / 2;
def f(readonly array[int[8], #dim=1] v, qubit[2] r) -> int { h r; return v[0]; }
gate g(s) k, m { for int i in {1, 2} { ctrl @ pow(i) @ rx(s) k, m; } gphase(s); }
let r = q[0:1]; g(t * w) q[0], q[1]; c = measure q; c <<= 1; a[1] = popcount(c); delay[1ns] q;
switch (int(c)) { case 1, 2 { x q[f(a, r)]; } default { end; } }
while (c[0]) { c[0] = measure q[0]; reset q[0]; if (!c[1]) break; }
"""
STRANGERS = ["0", "99", "1e999", "0x", "$1", '"01"', '"', "é", "²", "@", "/*", "**", "~", "sizeof"]


def mutated(tokens, rng):
    tokens = list(tokens)
    place = rng.randrange(len(tokens))
    alike = [each for each in tokens if each[0].isalnum() == tokens[place][0].isalnum()]
    options = [[], [rng.choice(alike)], [rng.choice(STRANGERS)], [tokens[place]] * 2]
    tokens[place : place + 1] = rng.choice(options)
    return " ".join(tokens)


@pytest.mark.parametrize(("text", "count"), [(QASM2 + TWO, 1000), (QASM3 + THREE, 150)], ids="23")
def test_no_mutation_gives_a_traceback(text, count):
    rng, tokens = random.Random(0), [token.text for token in tokenize(text)]
    valid = 0
    for _ in range(count):
        changed = mutated(tokens, rng)
        try:
            program = read_text(changed, params={"t": 0.3})
        except QasmError as error:
            assert error.line and error.excerpt().endswith("^"), changed
            assert statements(changed)
            continue
        valid += 1
        read_text(write(program.circuit))
        read_text(respell(program))
        read_text(strip(program, ["barriers", "measurements"]).text)
    assert 0 < valid < count
