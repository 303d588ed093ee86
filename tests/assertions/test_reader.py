import pytest

from qdiff._errors import InvalidFile
from tests.assertions.support import HEADING, checker_for, statuses


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("gate g a { x a; }\ng r;\ng q[0];", [6, 7]),
        ("gate g a { x a; }\ngate k a { g a; }\nk q[0];\nk r;", [6, 7, 9]),
        ("def f(qubit a) {\nx a;\n}\nf(q[0]);\nf(r);", [7, 10]),
        ("def f(qubit a) { z a; }\ndef e(qubit a) {\nf(a);\nx a;\n}\ne(r);", [9, 11, 6, 8]),
    ],
)
def test_suspect_lines_include_the_calls_that_matter(body, wanted):
    checker = checker_for(body + "@zero r")
    (outcome,) = checker.on_reference()
    assert [line.number for line in checker.asserting.causes(outcome.site)] == wanted


def test_a_suspect_line_of_an_included_file_names_it(qdiff, tmp_path):
    (tmp_path / "b.inc").write_text("gate g a { x a; }\n")
    (tmp_path / "a.qasm").write_text(HEADING + 'include "b.inc";\ng r;\n// qdiff: assert zero r\n')
    assert "b.inc:1: gate g a { x a; }\n    7: g r;" in qdiff("test", tmp_path / "a.qasm").stdout


@pytest.mark.parametrize(
    "body", ["gate g a { @zero a\n}", "if (c[0]) @zero r\n x r;", "// qdiff: asert zero r"]
)
def test_one_that_would_be_lost_is_refused(body):
    with pytest.raises(InvalidFile):
        checker_for(body)


@pytest.mark.parametrize(
    "body",
    [
        "def f(qubit a) { x a; bit c = measure a; @c == 0\n} f(r);",
        "def f(bit c) { @c == 0\n} f(true);",
        'bit[2] d = "11"; for bit c in d { @c == 0\n}',
    ],
)
def test_a_local_bit_is_not_taken_for_the_output_of_its_name(body):
    with pytest.raises(InvalidFile, match="'c' is no output"):
        statuses(body)


def test_an_output_is_seen_again_after_the_block_that_hid_it():
    assert statuses("def f(bit c) { } { bit c = true; } @c == 0") == ["agree"]


def test_a_number_that_would_be_rounded_is_refused():
    assert statuses(f"const int n = {2**53 - 1}; @n % 2 == 0") == ["differ"]
    with pytest.raises(InvalidFile, match="past the limit"):
        statuses(f"const int n = {2**53 + 1}; @n % 2 == 0")
