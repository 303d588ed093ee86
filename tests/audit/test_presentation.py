"""An audit's page groups the calls by how they ended."""

import pytest

from qdiff.audit import presentation
from qdiff.results.model import CircuitReport, Result
from qdiff.results.status import Failed, Held, Untested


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


def test_the_sites_that_went_wrong_come_first_and_the_others_say_why():
    reports = [report_on(Held.AGREED, Untested.OUT_OF_REACH), report_on(Failed.WRONG)]
    (wrong,), (unjudged,) = (each.entries for each in presentation.sections(reports))
    assert (wrong.label, unjudged.label) == ("failed", "partly judged")
    assert unjudged.facts[1].text == "it is out of the reach of every reference (call 2)"
