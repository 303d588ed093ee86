"""This package defines the nouns of the engine: cases, checks, answers, oracles and verdicts."""

from qdiff.checks.answer import Answer, Request, draw
from qdiff.checks.case import Case
from qdiff.checks.check import Check, Plan, ask, in_turn, together
from qdiff.checks.oracle import Guard, Law, Oracle, ScriptDraft
from qdiff.checks.task import Task
from qdiff.checks.verdict import Detail, Place, Verdict, failed, held, untested

__all__ = [
    "Answer",
    "Case",
    "Check",
    "Detail",
    "Guard",
    "Law",
    "Oracle",
    "Place",
    "Plan",
    "Request",
    "ScriptDraft",
    "Task",
    "Verdict",
    "ask",
    "draw",
    "failed",
    "held",
    "in_turn",
    "together",
    "untested",
]
