"""This module finds the input that best meets a condition.

On the input v, the chance of an event is <v|M|v> for an operator M. So M's top eigenvector is the
best input, and if M is 0 the event is dead.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qdiff import reference
from qdiff._errors import UsageError
from qdiff.inputs.states import State, embedded
from qdiff.ir.distribution import Distribution
from qdiff.ir.library import dense
from qdiff.ir.matrices import Amplitudes
from qdiff.suites.simulation import Simulation
from qdiff_adapters.circuit import Circuit

MOST_INPUTS = 10
DEAD = 1e-12  # a `while` is followed only until less than this is left in it
_ROUNDING = 1e-9
_TRIES = 8
_NUMBER = r"([0-9]*\.?[0-9]+(?:[eE]-?[0-9]+)?)"


def basis_of(simulation: Simulation) -> Amplitudes:
    """Returns every basis state of the inputs. Raises OutOfReach."""
    count = len(simulation.inputs)
    if count > MOST_INPUTS:
        raise reference.OutOfReach(f"{count} input qubits are more than {MOST_INPUTS}")
    reference.check_reach(simulation.circuit, 1 << count)
    rows = np.eye(1 << count, dtype=np.complex128)
    return embedded(rows, simulation.inputs, simulation.circuit.num_qubits)


def best_input(operator: Amplitudes, basis_only: bool) -> tuple[State, float]:
    """Returns the best input, and the most that any gets.

    A basis state is preferred if it is as good.
    """
    chances, vectors = np.linalg.eigh(operator)
    diagonal, width = operator.diagonal().real, len(operator).bit_length() - 1
    if basis_only or diagonal.max() > chances[-1] - _ROUNDING * abs(chances[-1]):
        return State.basis(int(diagonal.argmax()), width), float(chances[-1])
    return state_of(vectors[:, -1]), float(chances[-1])


def state_of(vector: Amplitudes) -> State:
    width = len(vector).bit_length() - 1
    cleaned = np.where(np.abs(vector) > _ROUNDING, vector, 0)
    gates = State("0" * width, tuple(dense.State.of(cleaned).gates()))
    return State("0" * width, tuple(gates.preparation(range(width)[::-1])))


class Condition(NamedTuple):
    """A condition bounds the probability of each of some outcomes."""

    text: str
    bounds: dict[int, tuple[float, float]]

    def holds(self, found: Distribution) -> bool:
        chances = found.at(np.array(list(self.bounds), dtype=found.keys.dtype))
        low, high = np.array(list(self.bounds.values())).T
        return bool(np.all((low - _ROUNDING <= chances) & (chances <= high + _ROUNDING)))


def parse_condition(text: str, circuit: Circuit) -> Condition:
    """Reads `11>0.9`, `11<0.1`, or a distribution within a margin: `00=0.5,11=0.5~0.01`."""
    terms, _, margin = re.sub(r"\s", "", text).partition("~")
    width = len(circuit.output_bits)
    bounds: dict[int, tuple[float, float]] = {}
    for term in terms.split(","):
        found = re.fullmatch(rf"([01]{{{width}}})([<=>]){_NUMBER}", term)
        if not (found and re.fullmatch(f"{_NUMBER}?", margin)) or float(found[3]) > 1:
            zeros, ones = "0" * width, "1" * width
            examples = f"{ones}>0.9, {ones}<0.1 or {zeros}=0.5,{ones}=0.5~0.01"
            raise UsageError(f"--reach is written as {examples}, not {text!r}")
        value, slack = float(found[3]), float(margin or 1e-6)
        ranges = {">": (value, 1.0), "<": (0.0, value), "=": (value - slack, value + slack)}
        outcome, (low, high) = int(found[1], 2), ranges[found[2]]
        earlier_low, earlier_high = bounds.get(outcome, (low, high))
        bounds[outcome] = max(low, earlier_low), min(high, earlier_high)
    return Condition(text, bounds)


def solve(simulation: Simulation, condition: Condition, seed: int) -> Sequence[State] | None:
    """Returns inputs to try, or None if none can meet the condition. Raises OutOfReach."""
    from scipy.optimize import least_squares

    basis = basis_of(simulation)
    responses, size = reference.responses(simulation.circuit, basis), len(basis)
    rows = [responses.get(key, np.zeros((1, size), np.complex128)) for key in condition.bounds]
    operators = np.array([each.conj().T @ each for each in rows])
    low, high = np.array(list(condition.bounds.values())).T
    extremes = np.linalg.eigvalsh(operators)
    if np.any(np.maximum(low, extremes[:, 0]) > np.minimum(high, extremes[:, -1]) + _ROUNDING):
        return None
    if len(rows) == 1 and (low[0] <= 0 or high[0] >= 1):
        return [best_input(operators[0] if high[0] >= 1 else -operators[0], False)[0]]

    inside = (high - low) / 4  # aimed at the middle, so that rounding keeps it within
    lowest, highest = np.where(low > 0, low + inside, low), np.where(high < 1, high - inside, high)

    def misfits(parts: np.typing.NDArray[np.float64]) -> np.typing.NDArray[np.float64]:
        vector = (parts[:size] + 1j * parts[size:]) / np.linalg.norm(parts)
        chances = (operators @ vector @ vector.conj()).real
        return np.asarray(chances - np.clip(chances, lowest, highest))

    starts = np.random.default_rng(seed).normal(size=(_TRIES if size <= 64 else 1, 2 * size))
    fits = (least_squares(misfits, each, gtol=1e-15, max_nfev=200).x for each in starts)
    return [state_of(each[:size] + 1j * each[size:]) for each in fits]
