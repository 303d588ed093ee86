"""A fix is told from a regression, and each cause counts once."""

import pytest

from qdiff.report.fault_history import comparison, histories
from qdiff.results.model import Boundary, Change
from tests.report.sample_reports import finding, report

VERSIONS = {"cirq@1": {}, "cirq@1.1": {}}


def change(kind, circuit="a", findings=(), is_worse=None):
    is_worse = kind == "regression" if is_worse is None else is_worse
    return Change(kind, circuit, "cirq", None, "differ", "", findings, is_worse)


@pytest.mark.parametrize(
    ("changes", "status", "words"),
    [
        ([change("regression", name, ["x"]) for name in "abc"], 1, "1 regression"),
        ([change("regression", "a", ["x"]), change("regression", "b")], 1, "2 regressions"),
        ([change("fix", "a"), change("fix", "b")], 0, "No regression, 2 fixes"),
        ([change("fix"), change("lost", is_worse=True)], 1, "Lost support in 1 case, 1 fix"),
        ([change("grown", is_worse=True)], 1, "Larger output in 1 case"),
        ([change("fix")], 2, None),  # what was not compared may hold a regression
        ([change("unchanged")], 0, None),
    ],
)
def test_the_comparison_counts_causes(changes, status, words):
    given = report([], [], "releases", versions=VERSIONS, changes=changes, exit_status=status)
    assert comparison(given) == words


def test_a_finding_is_fixed_only_if_the_new_release_has_it_nowhere():
    names = "fixed", "moved", "partly", "unseen"
    found = [finding(name, backend="cirq@1+json", routes=("cirq@1",)) for name in names]
    found.append(finding("other", backend="cirq@1.1", routes=()))
    changes = [
        change("fix", findings=["fixed", "moved", "partly"]),
        change("regression", "b", ["moved"]),
        change("unchanged", "c", ["partly"]),
    ]
    assert histories(report([], found, "releases", versions=VERSIONS, changes=changes)) == {
        "fixed": "fixed",
        "moved": "regression",
        "partly": "as before",
        "unseen": "old release",
    }


@pytest.mark.parametrize(("kind", "word"), [("first bad", "regression"), ("first fixed", "fixed")])
def test_a_bisection_gives_its_finding_a_history(kind, word):
    boundary = Boundary("x", "cirq", kind, "1.6", "1.5", [])
    assert histories(report([], [finding("x")], "bisect", boundaries=[boundary])) == {"x": word}
