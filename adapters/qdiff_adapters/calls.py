"""These options make a simulator's call as users make it, with more than a bound circuit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.script import Script

# given: the circuit is run in parts, and each is handed the state that the one before has left.
START = {"start": ("zeros", "given")}
# rows: the angles are symbols, and their values stand beside the circuit, between two other sets.
VALUES = {"values": ("bound", "rows")}
OWN_ROW = 1


def rows_around(values: Sequence[Any]) -> Any:
    """Returns three rows, of which these values are the second."""
    return [[each + shift for each in values] for shift in (1, 0, -1)]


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
