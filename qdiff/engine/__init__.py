"""Runs cases on routes: plan, run many, judge."""

from qdiff.engine.engine import Engine, Task

__all__ = ["Engine", "Task"]
