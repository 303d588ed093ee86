"""This module simulates a state with few basis states in it, at any width."""

from __future__ import annotations

from collections.abc import Iterable

from qdiff.ir.matrices import blocks_of
from qdiff.reference.simulator import OutOfReach
from qdiff_adapters.circuit import Gate

_MOST_TERMS = 4096
_MOST_STEPS = 2_000_000
_ROUNDING = 1e-13


def sparse_state(gates: Iterable[Gate]) -> dict[int, complex]:
    """Returns the state that the gates make of |0...0>.

    Bit q of a key is qubit q. Raises OutOfReach.
    """
    state, steps = {0: complex(1)}, 0
    for matrix, targets, controls in (block for gate in gates for block in blocks_of(gate)):
        steps += len(state) + len(matrix)
        if len(state) > _MOST_TERMS or steps > _MOST_STEPS:
            raise OutOfReach(f"its state spreads over more than {_MOST_TERMS:,} basis states")
        spread = [0]
        for qubit in reversed(targets):
            spread += [each | 1 << qubit for each in spread]
        columns = {
            source: [(to, entry) for to, entry in zip(spread, column, strict=True) if entry]
            for source, column in zip(spread, matrix.T.tolist(), strict=True)
        }
        watched = sum(1 << qubit for qubit, _ in controls)
        wanted = sum(value << qubit for qubit, value in controls)
        after: dict[int, complex] = {}
        for key, amplitude in state.items():
            own = key & spread[-1]
            images = columns[own] if key & watched == wanted else [(own, 1)]
            for to, entry in images:
                after[key ^ own | to] = after.get(key ^ own | to, 0) + entry * amplitude
        state = {key: each for key, each in after.items() if abs(each) > _ROUNDING}
    return state
