"""A finding is written as its SDK's tracker wants it."""

import os
import re
import sys
from dataclasses import replace

import pytest

from qdiff.report.markdown import finding_report
from qdiff.results.finding import rank
from tests.report.sample_reports import finding as sample
from tests.triage.bugs import finding_of


def test_a_report_follows_the_projects_template(qdiff):
    finding = finding_of(qdiff, "pl-commute-controlled-cswap", "pennylane+commute_controlled")
    assert "qml.matrix(tape," in finding.script and "shots" not in finding.script
    report = finding_report(finding)
    assert report.startswith("# [BUG] commute_controlled")
    wanted = [
        "## Expected behavior",
        "should keep the",
        "comes out as",
        "- Python 3.",
        "qdiff, found",
    ]
    assert [each for each in wanted if each not in report] == []
    assert finding.backend not in report and finding.origin not in report
    assert os.getcwd() not in report and sys.prefix not in report

    crash = replace(finding, status="crash", id="a")
    exotic = replace(finding, backend=f"{finding.backend},direction=left", id="a")
    assert sorted([crash, exotic, finding], key=rank) == [finding, exotic, crash]


@pytest.mark.parametrize(
    ("fields", "first", "last"),
    [
        ({"sdk": "qiskit"}, "Environment", "What should happen?"),
        ({"sdk": "qiskit", "part": "AerSimulator"}, "Informations", "What is the expected"),
        ({"sdk": "cirq"}, "Describe the issue", "Tell us the version of Cirq"),
        ({"sdk": "pyquil"}, "Pre-Report Checklist", "Environment Context"),
        ({"sdk": "pennylane"}, "Expected behavior", "Existing GitHub issues"),
        ({"sdk": "pennylane", "part": "lightning.qubit"}, "Issue description", "Additional"),
        ({"sdk": "cirq", "package": "qbraid"}, "Environment", "Suggested fix"),
        ({"sdk": "qiskit", "package": "pennylane-qiskit"}, "Describe the bug", "Additional"),
        ({"sdk": "qiskit", "package": "pytket-qiskit"}, "What happens", "Environment"),
    ],
)
def test_the_template_is_that_of_the_project_at_fault(fields, first, last):
    headings = re.findall("^## (.*)", finding_report(replace(sample(), **fields)), re.M)
    assert headings[0] == first and headings[-1].startswith(last)


def test_a_pasted_circuit_has_nothing_that_only_qdiff_reads():
    qasm = (
        "// Lifted from /home/me/a.py. Only that object shows the fault.\n"
        '// qdiff: observable Z0\n@qdiff ecr {"angles": []}\ngate g a { x a; }\n'
    )
    report = finding_report(replace(sample(), qasm=qasm, after=qasm))
    assert report.count("```qasm\n// observable Z0\ngate g a { x a; }\n```") == 2


def test_a_title_escapes_only_what_markdown_would_act_on():
    report = finding_report(replace(sample(), sdk="cirq", part="a_b _c_ [d](e) <f>"))
    assert report.startswith(r"# a_b \_c\_ \[d\](e) \<f\>")
