"""Strict reading, and the dialects of SDKs."""

import numpy as np
import pytest

from qdiff.qasm import Dialect, read_text
from tests.qasm.support import QASM2, QASM3, matrix, read2, read3, refusal


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("qreg q[1];", "version line"),
        ("OPENQASM 2.0; qreg q[1]; h q;", "qelib1.inc"),
        (QASM2 + "/* note */ qreg q[1];", "block comments"),
        (QASM2 + "qreg Q[1];", "lower-case"),
        (QASM2 + "qreg q[1];;", "never empty"),
        (QASM2 + "qreg q[1]; barrier;", "names its qubits"),
        (QASM2 + "qreg q[2]; cx q[0], q[1],;", "comma"),
        (QASM2 + "qreg q[1]; creg c[2]; if (c[1] == 1) x q;", "whole register"),
        (QASM2 + "qreg q[1]; phase(1) q;", "not defined"),
        ("OPENQASM /* */ 2.0;", "block comments"),
        ("OPENQASM 2;", "written 2.0"),
        ("OPENQASM 2.0; include 'qelib1.inc';", "double quotes"),
        (QASM2 + "qreg q[2]; x q[01];", "start with 0"),
        (QASM2 + "qreg q[1]; rx(1_0) q;", "no '_'"),
        (QASM2 + "qreg q[1]; rx(0.123_4) q;", "no '_'"),
        ("OPENQASM /* */ 3.0;", "no comment"),
        ("\ufeff" + QASM2, "U+FEFF"),
        (QASM3 + "\x1a", "U+001A"),
        ("OPENQASM 3.0; qubit q; h q;", "needs stdgates.inc"),
        ('OPENQASM 3.0; include "qelib1.inc";', "stdgates.inc"),
        (QASM3 + "qubit[2] q; rzz(1) q[0], q[1];", "lacks it"),
        (QASM3 + "qubit x;", "already declared"),
    ],
)
def test_only_a_strict_reading_refuses_common_liberties(text, words):
    read_text(text)
    assert words in refusal(read_text, text, strict=True).message


@pytest.mark.parametrize("header", [QASM2, QASM3], ids=["2", "3"])
def test_a_strict_reading_takes_no_other_white_space_outside_comments(header):
    spaces = [each for each in map(chr, range(0x10000)) if each.isspace() and each not in " \t\r\n"]
    assert len(spaces) == 25
    for space in spaces:
        read_text(f"{header}qreg q[1]; // {space}\nx q[0];", strict=True)
        for marked in ("qreg q[1];§x q[0];", "qreg q[1]; x§q[0];", "qreg q[1];§"):
            text = header + marked.replace("§", space)
            assert read_text(text).circuit == read_text(text.replace(space, " ")).circuit
            error = refusal(read_text, text, strict=True)
            assert f"U+{ord(space):04X}" in error.message
            assert (error.line, error.column) == (2, marked.index("§") + 1)


def test_a_strict_reading_takes_zeros_and_underscores_where_the_grammar_does():
    read2("qreg q_01[100]; qreg a00_1[1]; rx(1.0e-05 + 0.007 + 0) q_01[0]; // '01 /*", strict=True)


def test_a_strict_reading_opens_no_file(tmp_path):
    (tmp_path / "a.inc").write_text("qreg q[1];")
    error = refusal(read2, 'include "a.inc";', name=str(tmp_path / "main.qasm"), strict=True)
    assert "not a standard library" in error.message


@pytest.mark.parametrize(
    ("dialect", "read", "text", "by_specification", "in_dialect"),
    [
        ("true_division", read3, "rx(3 / 2) q;", "rx(1) q;", "rx(1.5) q;"),
        (
            "phaseless_u",
            read3,
            "gate g a { U(1, 2, 3) a; } ctrl @ g q[0], q[1];",
            "cu(1, 2, 3, 0.5) q[0], q[1];",
            "cu(1, 2, 3, 0) q[0], q[1];",
        ),
        (
            "library_wins",
            read2,
            "gate swap a, b { x a; } swap q[0], q[1];",
            "x q[0];",
            "swap q[0], q[1];",
        ),
    ],
)
def test_a_dialect_changes_the_reading(dialect, read, text, by_specification, in_dialect):
    def unitary(text, **options):
        return matrix(read(f"qreg q[2]; {text}", **options).circuit)

    np.testing.assert_allclose(unitary(text), unitary(by_specification), atol=1e-12)
    other = unitary(text, dialect=Dialect(**{dialect: True}))
    np.testing.assert_allclose(other, unitary(in_dialect), atol=1e-12)
    assert read(f"qreg q[2]; {text}").dialect_sensitive == {dialect}


def test_a_program_that_all_read_alike_is_sensitive_to_no_dialect():
    assert not read3("qubit q; U(4 / 2, pi / 2, 1) q;").dialect_sensitive
