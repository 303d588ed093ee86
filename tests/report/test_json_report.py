"""The JSON report has a schema, keeps names as text, and is refused if damaged."""

import json
from xml.etree import ElementTree

import pytest

from qdiff.report.json_report import schema
from tests.running import BELL, ROOT, program

HOSTILE = "[red]a|b`<i>&\x1b[2J$(x).qasm"


def test_the_published_schema_is_current():
    """To renew it: python -m qdiff.report.json_report > docs/report.schema.json"""
    assert (ROOT / "docs" / "report.schema.json").read_text() == json.dumps(
        schema(), indent=1
    ) + "\n"


def test_a_file_name_stays_text_in_every_form(qdiff):
    qdiff.write(HOSTILE, program("x q[0];"))
    reports = "--junit", "r.xml", "--markdown", "r.md", "--json", "r.json"
    ran = qdiff(HOSTILE, "-b", "toy", *reports, faults="reversed_bits")
    shown = HOSTILE.replace("\x1b", "?")
    assert ran.stdout.startswith(f"{shown}: differ")
    assert ElementTree.parse(qdiff.folder / "r.xml").find(".//testcase").get("classname") == shown
    markdown = (qdiff.folder / "r.md").read_text()
    assert "| `` " + shown.replace("|", "\\|") + " `` | differ |" in markdown
    assert json.loads((qdiff.folder / "r.json").read_text())["circuits"][0]["name"] == HOSTILE


@pytest.mark.parametrize(
    ("damage", "hint"),
    [
        (lambda text: text[:200], "not a whole JSON report"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer qdiff"),
        (lambda text: text.replace('"agree"', "7"), "damaged"),
        (lambda text: "[]", "not a qdiff report"),
    ],
)
def test_a_damaged_report_is_refused(qdiff, damage, hint):
    text = qdiff(qdiff.write("a.qasm", BELL), "-b", "toy", "--json", "-").stdout
    ran = qdiff("report", qdiff.write("r.json", damage(text)))
    assert ran.returncode == 2
    assert hint in ran.stderr
