"""Runs a circuit on a backend and judges the result. docs/verdicts.md gives the rules."""

from qdiff.oracles.examiner import Examiner
from qdiff.oracles.runner import Run
from qdiff.oracles.settings import Mode, Settings
from qdiff.oracles.subject import Subject
from qdiff.oracles.verdict import Oracle, Status, Verdict

__all__ = ["Examiner", "Mode", "Oracle", "Run", "Settings", "Status", "Subject", "Verdict"]
