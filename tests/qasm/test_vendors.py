"""Quantinuum's and Braket's additions. test_vendor_sdks.py takes their meanings from the SDKs."""

import json
import operator
from itertools import product

import numpy as np
import pytest

from qdiff.qasm import (
    QasmError,
    QasmLimitError,
    QasmUnsupportedError,
    read_file,
    read_text,
    respell,
    write,
)
from qdiff_adapters.circuit import Barrier
from tests.qasm.support import assert_refused_at_mark, matrix, outcomes, read2, read3, refusal
from tests.shared import SHARED, needs_shared


def quantinuum(text, **options):
    head = 'OPENQASM 2.0; include "hqslib1_dev.inc"; qreg q[3]; creg a[3]; creg b[3];\n'
    return read_text(head + text, **options)


def braket(text, **options):
    return read_text("OPENQASM 3.0; qubit[2] q; bit[2] c;\n" + text, **options)


@needs_shared
def test_samples_have_their_outcomes_also_when_written_back():
    expected = json.loads((SHARED / "dialects" / "expected.json").read_text())
    for name, entry in expected.items():
        wanted = {int(key.replace(" ", ""), 2): p for key, p in entry["probabilities"].items()}
        program = read_file(SHARED / "dialects" / name)
        assert outcomes(program.circuit) == pytest.approx(wanted), name
        assert outcomes(read_text(write(program.circuit), strict=True).circuit) == pytest.approx(
            wanted
        )
        assert read_text(respell(program)).circuit == program.circuit


@pytest.mark.parametrize(
    ("expression", "meaning"),
    [
        ("a + b * 3 - 9", lambda a, b: a + b * 3 - 9),
        ("(a - 4) * (b - 4)", lambda a, b: (a - 4) * (b - 4)),
        ("(a - 6) / ((b - 4) | 1)", lambda a, b: int((a - 6) / ((b - 4) | 1))),
        ("-a ** b >> 2", lambda a, b: -(a**b) >> 2),
        ("a << b | ~b & 9 ^ a", lambda a, b: a << b | ~b & 9 ^ a),
        ("a << 62 >> 62", lambda a, b: (a + 2) % 4 - 2),
        ("a[0] + b[0]", lambda a, b: (a ^ b) & 1),
        ("a[0] + b", lambda a, b: (a & 1) + b),
    ],
)
def test_arithmetic_on_every_pair_of_measured_values(expression, meaning):
    measured = "qreg r[3]; creg c[9]; h q; h r; measure q -> a; measure r -> b;"
    found = outcomes(quantinuum(f"{measured} c = {expression};").circuit)
    assert set(found) == {a | b << 3 | meaning(a, b) % 512 << 6 for a, b in np.ndindex(8, 8)}


def test_comparisons_with_every_bound():
    symbols = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
    for (symbol, name), bound in product(symbols.items(), range(10)):
        circuit = quantinuum(f"h q; measure q -> a; if (a {symbol} {bound}) b = 1;").circuit
        assert set(outcomes(circuit)) == {
            a | getattr(operator, name)(a, bound) << 3 for a in range(8)
        }


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("a = a + 1; a = a + 1; a = a + 1;", 0o03),
        ("x q[0]; measure q -> a; a = a << 1; a = a << 1;", 0o04),
        ("x q[0]; measure q -> a; if (a == 1) a = 6; b = a;", 0o66),
        ("a = 5; if (b == 1) a = 2; b = a;", 0o55),
        ("a = 7; measure q[0] -> a[1]; b = a;", 0o55),
        ("a = 9; b[1] = a;", 0o21),
        ("creg x[1]; x = 1; if (x == 1) x q[1]; measure q -> a;", 0o102),
        ("extern [32] = f([32], [32]); barrier q, a, b[0]; a = 1;", 0o01),
        ("rx(pi * 2 ** 0 ** 5 * 1) q[0]; rx(pi - 1) q[0]; measure q -> a;", 0o01),
    ],
)
def test_assignments_follow_the_order_of_the_run(text, outcome):
    circuit = quantinuum(f"qreg r[1]; measure r[0] -> b[2]; {text}").circuit
    assert outcomes(circuit) == pytest.approx({outcome: 1})


def test_a_narrower_value_leaves_the_higher_bits_and_says_so():
    program = quantinuum("creg c[1]; measure q[0] -> c[0];\na = 7; a = c;")
    assert outcomes(program.circuit) == {6: 1}
    assert "line 3" in program.notes[0]
    assert not quantinuum("creg c[1]; a = c;").notes


def test_scheduling_hints_are_barriers():
    body = quantinuum("sleep(1) q[0]; order2 q[2], q[1]; group3 q[0], q[1], q[2];").circuit.body
    assert body == (Barrier((0,)), Barrier((2, 1)), Barrier((0, 1, 2)))


def test_a_files_own_gates_keep_their_meaning():
    own = "h q[0]; h q[0]; gate ZZ a, b { x a; } gate h a { x a; } ZZ q[1], q[2]; h q[0];"
    assert outcomes(quantinuum(own).circuit) == pytest.approx({0b011: 1})
    own = "gate v a { x a; } gate measure_ff(k) a { x a; } v q[0]; measure_ff(0) q[1]; i q;"
    assert outcomes(braket(own).circuit) == pytest.approx({0b11: 1})
    declared = quantinuum("opaque ZZ() a, b; ZZ q[0], q[1];").circuit
    assert declared == quantinuum("ZZ q[0], q[1];").circuit


@pytest.mark.parametrize(
    ("marked", "words", "kind"),
    [
        ("a = §add(a, b);", "WASM function 'add'", QasmUnsupportedError),
        ("a, b = §pair(a);", "WASM function 'pair'", QasmUnsupportedError),
        ("§start();", "WASM function 'start'", QasmUnsupportedError),
        ("§RNGseed(a);", "depends on the device", QasmUnsupportedError),
        ("a = §JOB_shotnum;", "depends on the device", QasmUnsupportedError),
        ("§Rxxyyzz_zphase(1, 2, 3, 4, 5) q[0], q[1];", "opaque", QasmUnsupportedError),
        ("measure q -> b; a = 7 §/ b;", "may make 0", QasmUnsupportedError),
        ("measure q -> b; a = 7 §<< b - 1;", "may be negative", QasmUnsupportedError),
        ("a = 7 §/ b;", "divides by zero", QasmError),
        ("§k = 1;", "'k' is not declared", QasmError),
        ("a = §q;", "not a classical register", QasmError),
        ("a = §1.5;", "whole number", QasmError),
        ("a = b + §;", "expected an expression", QasmError),
        ("§a, b = 1;", "several registers", QasmError),
        ("§rx(1);", "takes 1 qubit", QasmError),
        ("§U1q(1) q[0];", "takes 2 parameters", QasmError),
        ("§U1x(1, 2) q[0];", "not defined", QasmError),
    ],
)
def test_quantinuum_refusals(marked, words, kind):
    assert_refused_at_mark(quantinuum, marked, words, kind)


def test_arithmetic_past_a_limit_is_refused():
    refusal(quantinuum, f"a = {'(' * 300}1{')' * 300};", QasmLimitError)
    wide = "qreg r[4000]; creg w[4000]; measure r -> w; w = w * w;"
    refusal(quantinuum, wide, QasmLimitError)


@pytest.mark.parametrize(
    ("marked", "words", "kind"),
    [
        ("§#pragma braket noise bit_flip(0.1) q[0]", "noise", QasmUnsupportedError),
        ("§#pragma braket result energy", "not known", QasmUnsupportedError),
        ("§#pragma braket unitary([[1, 1], [0, 1]]) q[0]", "not unitary", QasmError),
        ("§#pragma braket unitary([[nan, 0], [0, 1]]) q[0]", "not unitary", QasmError),
        ("§#pragma braket unitary([[0, 1], [1, 0]]) q", "4 rows", QasmError),
        ("§#pragma braket unitary([[0, one], [1, 0]]) q[0]", "'one' is not a number", QasmError),
        ("§#pragma braket unitary([[0, 1], [1, 0]]) q[2]", "out of range", QasmError),
        ("§#pragma braket unitary([[0, 1], [1, 0]])", "expected qubits", QasmError),
        ("§#pragma braket unitary q[0]", "expected a matrix", QasmError),
        ("measure_ff(1) q[0]; §cc_prx(1, 2, 0) q[1];", "key 0", QasmError),
        ("§measure_ff(0.5) q[0];", "whole number", QasmError),
        ("§inv @ measure_ff(0) q[0];", "no gate", QasmError),
        ("gate g a { §measure_ff(0) a; }", "no gate", QasmError),
        ("v q; §cnott q[0], q[1];", "did you mean 'cnot'", QasmError),
        ("v q; if (false) { v q; rx(§i) q; }", "'i' is not declared", QasmError),
        ("§ms(1) q[0], q[1];", "takes 3 parameters", QasmError),
        ('§include "hqslib1.inc";', "OpenQASM 2", QasmError),
    ],
)
def test_braket_refusals(marked, words, kind):
    assert_refused_at_mark(braket, marked, words, kind)


def test_a_matrix_may_be_rounded_and_complex():
    pragma = (
        "#pragma braket unitary([[0.707107, -0.707107im], [0.5 - 0.5im, 0.5 + 0.5 im]]) $0 // u"
    )
    expected = np.array([[2**-0.5, -1j * 2**-0.5], [0.5 - 0.5j, 0.5 + 0.5j]])
    np.testing.assert_allclose(matrix(read_text(pragma).circuit), expected, atol=1e-12)


def test_a_feedback_key_holds_its_last_result_also_in_a_loop():
    text = "for int k in [0:2] { x q[0]; measure_ff(4) q[0]; cc_prx(pi / 2, 0, 4) q[1]; }"
    assert outcomes(braket(f"{text} c = measure q;").circuit) == pytest.approx({0b11: 1})


def test_what_braket_would_report_otherwise_is_noted():
    assert "result pragmas" in braket("h q;\n#pragma braket result sample x(q[0])").notes[0]
    assert "highest" in braket("v q; c = measure q; if (c == 1) x q;").notes[0]
    assert not braket("v q; c = measure q; if (c[0]) x q;").notes


def test_only_brakets_files_have_brakets_u():
    controlled = "ctrl @ U(1, 0, 0) q[0], q[1];"
    for rest, phase in [
        ("i q;", 0),
        ("\n#pragma braket verbatim\nbox {}", 0),
        ("// cnot q[0], q[1];", 0.5),
        ("gate v a { } v q; for int i in [0:1] { }", 0.5),
    ]:
        assert np.angle(matrix(braket(controlled + rest).circuit)[3, 3]) == pytest.approx(phase)


@pytest.mark.parametrize(
    ("read", "marked", "words"),
    [
        (read2, "qreg q[2]; §ZZ q[0], q[1];", "not defined"),
        (read2, "qreg q[2]; §cnot q[0], q[1];", "not defined"),
        (read2, "creg c[2]; §c = 1;", "expected a gate"),
        (read2, "qreg q[1]; creg c[2]; if (c §> 1) x q;", "hqslib1.inc"),
        (read2, "qreg q[1]; rx(2 §** 2) q;", "expected ')'"),
        (read3, "qubit q; §v q;", "not defined"),
        (read3, "qubit q; §measure_ff(0) q;", "not defined"),
    ],
)
def test_plain_files_get_no_additions(read, marked, words):
    assert_refused_at_mark(read, marked, words)


def test_no_dialect_is_strictly_openqasm():
    """So an importer that lacks one is `unsupported`."""
    refusal(quantinuum, "h q;", strict=True)
    refusal(braket, "v q;", strict=True)
    matrix_pragma = "qubit q;\n#pragma braket unitary([[0, 1], [1, 0]]) q"
    refusal(read3, matrix_pragma, QasmUnsupportedError, strict=True)
