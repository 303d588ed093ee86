"""These options make a simulator's call as users make it, with more than a bound circuit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.rows import row_shifts
from qdiff_adapters.script import Script

# given: the circuit is run in parts, and each is handed the state that the one before has left.
START = {"start": ("zeros", "given")}
VECTOR = "vector"  # as given, but a simulator of density matrices is handed a state vector
NO_VECTOR = "the first half of the circuit leaves no state vector"
# rows: the angles are symbols, and their values stand beside the circuit, among other sets.
VALUES = {"values": ("bound", "rows")}


def rows_around(values: Sequence[float]) -> tuple[list[list[float]], int]:
    """Returns some rows, and the place of the one that has these values."""
    shifts = row_shifts(values)
    return [[each + shift for each in values] for shift in shifts], shifts.index(0)


def require_angles(values: Sequence[Any] | Mapping[Any, Any]) -> None:
    if not values:
        raise Unsupported("no gate has an angle to give beside the circuit")


def require_plain(what: str, start: str = "zeros", values: str = "bound") -> None:
    """Refuses these options where they have no bearing."""
    if start != "zeros" or values != "bound":
        raise Unsupported(f"{what} takes no {'start' if start != 'zeros' else 'rows of values'}")


def as_start(script: Script, state: Any) -> Any:
    """Returns a state that the simulator is to start from, and must not change."""
    return script.watch("start", state, _entries)


def _entries(state: Any) -> str:
    import numpy as np

    return "\n".join(map(str, np.ravel(state)))
