"""This package holds what Python programs may use. docs/diff.md shows it."""

from qdiff._api.comparison import assert_agree, diff
from qdiff._api.equivalence import assert_equivalent
from qdiff._api.passes import check_pass
from qdiff._api.properties import assert_holds, assert_outcomes, expectation, probabilities
from qdiff._errors import UsageError
from qdiff.results.finding import Finding
from qdiff.results.model import CircuitReport, Report, Result

__all__ = [
    "CircuitReport",
    "Finding",
    "Report",
    "Result",
    "UsageError",
    "assert_agree",
    "assert_equivalent",
    "assert_holds",
    "assert_outcomes",
    "check_pass",
    "diff",
    "expectation",
    "probabilities",
]
