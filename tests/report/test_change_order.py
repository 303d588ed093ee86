"""What got worse comes first, then what was fixed, and the rest is folded."""

import re

from qdiff.output.destinations import Destinations
from qdiff.output.output import Output
from qdiff.report.html import page
from qdiff.report.junit import junit
from qdiff.report.markdown import run_summary
from qdiff.results.finding import KnownAs
from qdiff.results.model import Change
from tests.report.sample_reports import finding, report

CHANGES = [
    Change("gained", "new.qasm", "cirq", "unsupported", "agree"),
    Change("fix", "mended.qasm", "cirq", "differ", "agree", findings=["old"]),
    Change("grown", "larger.qasm", "cirq", "depth 1", "depth 2", is_worse=True),
    Change("unchanged", "same.qasm", "cirq", "crash", "crash"),
    Change("regression", "broken.qasm", "cirq", "agree", "differ", "", ["known0"], True),
]
KNOWN = [
    finding(f"known{n}", known=KnownAs(f"known{n}", "A bug", None), confirmed=False, script=None)
    for n in range(50)
]
REPORT = report([], [finding("old"), *KNOWN], "releases", changes=CHANGES)


def printed(capsys, is_verbose):
    Output(Destinations(), is_verbose=is_verbose).show_changes(REPORT)
    return capsys.readouterr().out


def test_the_terminal_gives_in_full_only_what_got_worse(capsys):
    text = printed(capsys, False)
    assert re.findall(r"wrong result at import  (\w+)", text) == ["known0"]
    assert re.findall(r"(\w+)\.qasm", text) == ["broken", "larger", "mended"]
    assert text.splitlines()[-2:] == [
        "Newly supported: 1 result. Failing as before: 1 result. (--verbose lists them)",
        "49 known issues fail nothing: known1, known2, known3 and 46 more (--verbose lists them).",
    ]


def test_verbose_lists_all_that_is_folded(capsys):
    text = printed(capsys, True)
    assert re.findall(r"wrong result at import  (\w+)", text) == ["known0", "old"]
    assert re.findall(r"(\w+)\.qasm", text) == ["broken", "larger", "mended", "new", "same"]
    assert set(re.findall(r"known\d+", text)) == {each.id for each in KNOWN}


def test_the_reports_keep_that_order_and_fold_the_rest():
    sections = re.findall(r'id="changes-(\w+)"( open)?', page(REPORT))
    assert sections == [
        *((kind, " open") for kind in ("regression", "grown", "fix")),
        *((kind, "") for kind in ("gained", "unchanged")),
    ]
    shown, _, folded = run_summary(REPORT).partition("<details>")
    assert re.findall(r"(\w+)\.qasm", shown) == ["broken", "larger", "mended"]
    assert "new.qasm" in folded


def test_a_known_finding_without_a_script_is_unconfirmed_nowhere(capsys, tmp_path):
    campaign = report([], KNOWN[:1], "fuzz", exit_status=0)
    output = Output(Destinations(), tmp_path)
    output.show_findings(campaign.findings)
    saved = (tmp_path / "known0" / "report.md").read_text()
    html = page(campaign).partition("</style>")[2]
    for text in (capsys.readouterr().out, saved, html, run_summary(campaign), junit(campaign)):
        assert "unconfirmed" not in text.lower()
