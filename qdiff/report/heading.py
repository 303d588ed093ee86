"""This module chooses the heading of a written report."""

from __future__ import annotations

from qdiff.report.fault_history import comparison
from qdiff.report.titles import title
from qdiff.results.model import Report


def heading(report: Report) -> str:
    """Returns the command's own headline, or else what changed, or else the run's title."""
    own = report.presentation and report.presentation.headline
    return own or comparison(report) or title(report)
