"""A report's title fits its command."""

import pytest

from tests.report.forms import Forms
from tests.running import program

WRONG_T = program("h q[0]; t q[0];")


SUITE = 'format = 1\n[[test]]\nname = "flips"\nexpect = { "001" = 1 }\n'


@pytest.mark.parametrize(
    ("line", "title", "scope"),
    [
        ("equiv x.qasm x.qasm", "Equivalent", "No SDK ran."),
        ("equiv x.qasm t.qasm -b toy", "Not equivalent", "The circuits ran on toy."),
        ("test x.qasm s.toml -b toy", "Every test passed", "Tested on toy: build, simulate."),
        ("test t.qasm s.toml -b reference", "1 of 1 test failed", "No SDK ran."),
        ("test x.qasm new.toml --generate", "A suite was generated", "No SDK ran."),
        (
            "mutate x.qasm s.toml --max-mutants 9",
            "The score is 100.0%: no mutant survived",
            "No SDK ran.",
        ),
    ],
)
def test_a_command_about_the_users_circuit_has_words_of_its_own(qdiff, line, title, scope):
    for name, text in {"x.qasm": program("x q[0];"), "t.qasm": WRONG_T, "s.toml": SUITE}.items():
        qdiff.write(name, text)
    forms = Forms(qdiff, *line.split())
    assert forms.title == title
    assert all(title.lower() in each.lower() and scope in each for each in forms.files)
    assert "x.qasm and " in forms.page or not line.startswith("equiv")
    assert scope in forms.terminal or not scope.startswith("Tested")
    assert forms.none_says("0 findings") and forms.none_says(" 0 executions")
