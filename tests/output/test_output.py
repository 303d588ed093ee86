"""`equiv`, `test` and `mutate` report as every other command does."""

import json
from xml.etree import ElementTree

import pytest

from tests.running import BELL, program

REPORTS = "--json", "r.json", "--junit", "r.xml", "--markdown", "r.md", "--html", "r.html"
SUITE = 'format = 1\n[[test]]\nname = "<b>"\nexpect = { "00" = 0.5, "11" = 0.5 }\n'


def reports(qdiff):
    document, junit, markdown, page = ((qdiff.folder / n).read_text() for n in REPORTS[1::2])
    return json.loads(document), ElementTree.fromstring(junit).attrib, markdown, page


@pytest.fixture
def files(qdiff):
    qdiff.write("a.qasm", BELL)
    qdiff.write("b.qasm", BELL.replace("h q", "x q"))
    qdiff.write("bad.qasm", BELL + "h r;")
    qdiff.write("s.toml", SUITE)
    qdiff.write("bad.toml", SUITE + "shots = 0")
    return qdiff


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("equiv a.qasm a.qasm", 0, "the same output state"),
        ("equiv a.qasm b.qasm", 1, "not equivalent"),
        ("test a.qasm s.toml -b reference", 0, "test passed"),
        ("test b.qasm s.toml -b toy", 1, "off by 0.5"),
        ("mutate a.qasm s.toml", 0, "survived"),
        ("mutate a.qasm s.toml --fail-under 100", 1, "survived"),
    ],
)
def test_each_form_of_report_tells_the_same(files, line, status, words):
    assert files(*line.split(), *REPORTS).returncode == status
    document, junit, markdown, page = reports(files)
    assert (document["exit_status"], document["findings"]) == (status, [])
    assert (junit["failures"] != "0", junit["errors"]) == (bool(status), "0")
    assert words in markdown
    assert words in page
    assert ": <b> (" not in page
    assert files("report", "r.json", "--markdown", "-").stdout == markdown


@pytest.mark.parametrize(
    ("line", "file", "number"),
    [
        ("equiv a.qasm bad.qasm", "bad.qasm", 8),
        ("test bad.qasm s.toml", "bad.qasm", 8),
        ("test a.qasm bad.toml", "bad.toml", 5),
        ("mutate bad.qasm s.toml", "bad.qasm", 8),
    ],
)
def test_an_invalid_file_is_in_the_reports(files, line, file, number):
    ran = files(*line.split(), *REPORTS)
    document, junit, markdown, page = reports(files)
    assert (ran.returncode, document["exit_status"], junit["errors"]) == (2, 2, "1")
    assert (document["error"]["file"], document["error"]["line"]) == (file, number)
    assert all(f"{file}:{number}:" in text for text in (ran.stderr, markdown, page))


@pytest.mark.parametrize("fault", ["ry_sign", "biased_sampler"])
def test_a_test_that_fails_on_one_sdk_alone_gives_a_finding(qdiff, fault):
    body = "h q[1]; t q[1]; cz q[0], q[1]; ry(pi/2) q[0]; h q[0]; measure q -> c;"
    qdiff.write("a.qasm", program(body, 2))
    qdiff.write("s.toml", 'format = 1\n[[test]]\nexpect = { "00" = 0.5, "10" = 0.5 }\n')
    if fault == "biased_sampler":
        qdiff.write("a.qasm", BELL)
        qdiff.write("s.toml", SUITE)
    report = qdiff.json("test", "a.qasm", "s.toml", "-b", "toy", faults=fault)
    (finding,) = report["findings"]
    assert [each["status"] for each in report["results"]] == ["pass", "fail"]
    assert report["results"][1]["findings"] == [finding["id"]]
    assert (finding["stage"], finding["gates"], finding["confirmed"]) == ("simulate", 1, True)
    assert (qdiff.script_status(finding, fault), qdiff.script_status(finding)) == (1, 0)
