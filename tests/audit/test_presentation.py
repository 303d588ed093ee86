"""An audit's page groups the calls by how they ended, and quotes no line but a call's own."""

import pytest

from qdiff.audit import presentation
from qdiff.results.model import CircuitReport, Result
from qdiff.results.status import Failed, Held, Untested
from qdiff_adapters.recorded_calls import CallSite


def report_on(*endings):
    results = [Result.of("qiskit", each, call=n) for n, each in enumerate(endings, 1)]
    return CircuitReport.of("a site", results)


@pytest.mark.parametrize(
    ("endings", "has_program_failed", "headline"),
    [
        ([Held.AGREED, Failed.WRONG, Untested.LIMIT], True, "1 of 2 judged calls went wrong"),
        ([Held.AGREED], True, "The program itself failed"),
        ([Untested.LIMIT], False, "No call could be judged"),
        ([Held.AGREED, Untested.LIMIT], False, "1 call was right, and 1 could not be judged"),
    ],
)
def test_the_headline_says_the_gravest_thing(endings, has_program_failed, headline):
    assert presentation.headline([report_on(*endings)], has_program_failed) == headline


def test_each_site_stands_at_its_line(tmp_path):
    (program := tmp_path / "job.py").write_text("first()\ntoken = 'secret'\nthird()\n")
    fields = dict.fromkeys(CallSite._fields, "") | {"file": str(program)}
    sites = [CallSite(**fields | {"line": line}) for line in (1, 3)]
    reports = [report_on(Held.AGREED, Untested.OUT_OF_REACH), report_on(Failed.WRONG)]
    sections = presentation.sections(sites, reports)
    (wrong,), (unjudged,) = (each.entries for each in sections)
    assert (wrong.label, wrong.marks[0].line.text) == ("failed", "third()")
    assert unjudged.label == "partly judged"
    assert unjudged.facts[1].text == "it is out of the reach of every reference (call 2)"
    assert "secret" not in repr(sections)
