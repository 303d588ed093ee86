import pytest

from qdiff.qasm import read_text, respell, statements, strip
from tests.qasm.support import QASM2, QASM3, outcomes, read2, read3


def texts(text, found):
    return [text[each.start : each.end] for each in found]


def test_statements_end_at_semicolons_and_blocks():
    expected = ["x q[{0, 1}];", "if (c) { a; { b; } } else d;", "#pragma a; b", "e /* ; */ f;"]
    text = "// ; {\n" + "\n".join(expected)
    found = statements(text)
    assert texts(text, found) == expected
    assert found[1].keyword == "if"
    assert texts(text, found[1].blocks[0].statements) == ["a;", "{ b; }"]


def test_a_set_in_the_head_of_a_loop_is_no_block():
    text = "for int i in {1, 2} { x q; } y q;"
    assert texts(text, statements(text)[0].blocks) == ["{ x q; }"]


def test_statements_of_invalid_text_cover_it():
    text = "a; } b; gate g { c"
    assert texts(text, statements(text)) == ["a;", "} b;", "gate g { c"]


def test_strip_takes_out_what_is_asked_for_and_keeps_the_rest():
    text = 'OPENQASM 2.0;\ninclude "qelib1.inc";\nqreg q[1];\nbarrier q;\nh  q; // barrier q;\n'
    stripped = strip(read_text(text), ["include", "version", "barriers", "measurements"])
    assert stripped.text == "qreg q[1];\nh  q; // barrier q;\n"
    assert stripped.removed == {"include", "version", "barriers"}


@pytest.mark.parametrize(
    ("header", "text", "left", "final"),
    [
        (QASM2, "creg c[2]; measure q -> c;", "", ((0, 0), (1, 1))),
        (QASM2, "creg c[1]; measure q[1] -> c[0]; h q[0];", "h q[0];", ((1, 0),)),
        (QASM2, "creg c[1]; measure q[1] -> c[0]; h q;", None, ()),
        (QASM2, "creg c[1]; measure q[1] -> c[0]; if (c == 1) h q[0];", None, ()),
        (QASM3, "bit[2] c = measure q[{1, 0}];", "", ((1, 0), (0, 1))),
        (QASM3, "bit c; let r = q[1]; c = measure q[1]; h r;", None, ()),
        (QASM3, "bit c; bit d; c = measure q[0]; if (c) d = measure q[1];", None, ()),
    ],
)
def test_strip_takes_only_measurements_that_nothing_follows(header, text, left, final):
    stripped = strip(read_text(f"{header}qreg q[2]; {text}"), ["measurements"])
    assert stripped.final == final
    assert stripped.text.split() == f"{header}qreg q[2]; {text if left is None else left}".split()


def test_respell_gives_plain_names_and_spacing():
    text = "gate if_x(z,b) top{rx( -z+b ) top;} // note\nqreg input[1];if_x(1,2) input [0];"
    assert respell(read2(text)).splitlines()[2:] == [
        "gate g0(p0, p1) a0 {",
        "  rx(-p0 + p1) a0;",
        "}",
        "qreg q0[1];",
        "g0(1, 2) q0[0];",
    ]


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (read2, "qreg x[2]; creg h[2]; gate g(t) s { ry(t^2) s; } g(1) x[1]; measure x -> h;"),
        (read3, "qubit[2] r; def f(qubit a, int n) { for int i in {1, n} ry(i) a; } f(r[1], 3);"),
        (read3, "qubit q; bit c; h q; c = measure q; if (!c) { ry(2 ** -1) q; } else x q;"),
        (read3, "qubit[2] q; const float t = 1 - -0.5; h q[0]; ctrl @ inv @ ry(t) q[0], q[1];"),
    ],
)
def test_respell_keeps_the_meaning_and_is_stable(read, text):
    program = read(text)
    again = read_text(respell(program))
    assert outcomes(again.circuit) == outcomes(program.circuit)
    assert respell(again) == again.text
