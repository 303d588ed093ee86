"""This module searches for a simple input that shows a difference."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from random import Random

from qdiff.equiv.conclusion import Conclusion, Limits, Witness
from qdiff.inputs.states import State

# A smaller difference could be rounding.
NOISE = 1e-11
_PLAIN_TO_SEE = 0.1
_RANDOM_TRIES = 24
_GENERIC_TRIES = 4
_CHEAP_QUBITS = 14


def candidates(count: int, near: int, seed: int) -> Iterator[State]:
    """Yields product states of `count` inputs, simplest first. `near` is a suspect basis state."""
    rng, suspect = Random(seed), State.basis(near, count)
    yield State.basis(0, count)
    yield suspect
    yield State("+" * count)
    # A wrong phase shows only between two basis states.
    yield from (suspect.with_letter(place, letter) for letter in "+r" for place in range(count))
    yield from (State.random(rng, count) for _ in range(_RANDOM_TRIES))


def find_witness(
    count: int, width: int, near: int, limits: Limits, try_on: Callable[[State], Witness]
) -> Witness | None:
    """Returns the product state that shows the largest difference, of those that were tried."""
    enough = _PLAIN_TO_SEE if width <= _CHEAP_QUBITS else limits.tolerance
    best, most = None, NOISE
    rng = Random(limits.seed)
    generic = [State.generic(rng, count) for _ in range(_GENERIC_TRIES)]
    for state in dict.fromkeys([*candidates(count, near, limits.seed), *generic]):
        if state.gates and most > limits.tolerance:  # letters alone are easier to read
            break
        witness = try_on(state)
        if witness.distance and witness.distance > most * (1 + 1e-6):
            best, most = witness, witness.distance
        if most > enough:
            break
    return best


def conclusion_from(
    witness: Witness | None, method: str, limits: Limits, is_sure: bool, compared: str
) -> Conclusion:
    """Returns what a search for a witness shows.

    With `is_sure`, some input is known to be past the tolerance, if not the one that was found.
    """
    distance = (witness and witness.distance) or 0.0
    if witness and (is_sure or distance > limits.tolerance):
        return Conclusion("not equivalent", method, f"their {compared} differ", witness=witness)
    message = (
        f"their {compared} are {distance:.2g} apart at most on the inputs that were tried, "
        "but other inputs may be past the tolerance"
    )
    return Conclusion("inconclusive", method, message)
