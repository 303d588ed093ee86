import pytest

from qdiff.results.changes import change_of
from qdiff.results.model import Result
from qdiff.results.status import Failed, Held, Untested


@pytest.mark.parametrize(
    ("before", "after", "kind", "is_worse"),
    [
        ("agree", Failed.WRONG, "regression", True),
        (None, Failed.CRASHED, "regression", True),
        ("crash", Failed.WRONG, "regression", True),
        ("differ", Failed.CRASHED, "unchanged", False),
        ("differ", Held.AGREED, "fix", False),
        ("agree", Untested.REFUSED, "lost", True),
        ("agree", Untested.LIMIT, "lost", True),
        ("agree", Untested.ADAPTER_FAULT, "lost", True),
        ("agree", Untested.INTERRUPTED, "lost", False),
        ("crash", Untested.LIMIT, "lost", False),
        ("unsupported", Held.AGREED, "gained", False),
    ],
)
def test_what_a_change_of_status_means(before, after, kind, is_worse):
    change = change_of("a.qasm", "toy", before, Result.of("toy", after))
    assert (change.kind, change.is_worse) == (kind, is_worse)


def test_the_same_pass_is_no_change():
    assert change_of("a.qasm", "toy", "agree", Result.of("toy", Held.AGREED)) is None
