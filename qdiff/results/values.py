"""This module spells the reference's values of observables, for reports and baselines."""

from __future__ import annotations

from qdiff.results.model import CircuitReport

MOST_VALUES = 64  # that one result lists, though all are compared

_LISTED_INPUTS = 12


def number(value: float | None) -> str:
    return "no number" if value is None else f"{round(value, 12) + 0.0:.9g}"


def value_lines(circuit: CircuitReport) -> list[str]:
    """Returns a line for each observable: `<Z0> = 0.5` and then its first derivatives."""
    if not (ours := circuit.reference):
        return []
    listed = list(ours.gradients.items())[:_LISTED_INPUTS]
    more = [f"and {len(ours.gradients) - len(listed):,} more"] * (len(ours.gradients) > len(listed))
    return [
        ", ".join(
            [
                f"{name} = {number(ours.expectations[row])}",
                *(f"d/d{each} = {number(column[row])}" for each, column in listed),
                *more,
            ]
        )
        for row, name in enumerate(ours.observables)
    ]
