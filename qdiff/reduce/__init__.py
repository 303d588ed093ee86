"""This package makes things smaller while a predicate holds. It knows no engine and no oracle."""

from qdiff.reduce.reducer import Problem, reduce

__all__ = ["Problem", "reduce"]
