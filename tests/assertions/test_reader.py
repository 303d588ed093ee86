import pytest

from qdiff._errors import InvalidFile
from tests.assertions.support import HEADING, checker_for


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
