"""A finding is written as its SDK's tracker wants it."""

import os
import sys
from dataclasses import replace

from qdiff.report.markdown import finding_report
from qdiff.results.finding import rank
from tests.triage.bugs import finding_of


def test_a_report_follows_the_projects_template(qdiff):
    finding = finding_of(qdiff, "pl-commute-controlled-cswap", "pennylane+commute_controlled")
    assert "qml.matrix(tape," in finding.script and "shots" not in finding.script
    report = finding_report(finding)
    assert report.startswith(r"# \[BUG\] commute\_controlled")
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
