"""From failures to findings: blame, reduce, group, label, and confirm with a script."""

from qdiff.results.finding import Finding, KnownAs
from qdiff.triage.investigator import Investigator
from qdiff.triage.known import KnownIssue, KnownIssuesError, load_known_issues

__all__ = [
    "Finding",
    "Investigator",
    "KnownAs",
    "KnownIssue",
    "KnownIssuesError",
    "load_known_issues",
]
