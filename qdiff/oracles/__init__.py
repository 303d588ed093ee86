"""Runs a circuit on a backend and judges the result. docs/verdicts.md gives the rules."""

from qdiff.oracles.case import Case
from qdiff.oracles.examiner import Examiner
from qdiff.oracles.runner import Run
from qdiff.oracles.settings import Mode, Settings
from qdiff.oracles.verdict import Oracle, Verdict
from qdiff.results.status import Status

__all__ = ["Case", "Examiner", "Mode", "Oracle", "Run", "Settings", "Status", "Verdict"]
