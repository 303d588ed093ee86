"""This module works out what the reference says of the values that a user's function returns."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from qdiff.checks.case import Case
from qdiff.ir.compact import split_final_measurements
from qdiff.ir.distribution import gather_bits
from qdiff.ir.gradient_inputs import plain
from qdiff.ir.matrices import Amplitudes
from qdiff.reference import expectation_values
from qdiff.reference.density import unravelled
from qdiff.reference.subsystems import branches_after, by_qubits, entropy, purified, spectrum
from qdiff_adapters.circuit import Term
from qdiff_adapters.returned_values import Returned

_TO_Z = {"X": np.array([[1, 1], [1, -1]]), "Y": np.array([[1, -1j], [1, 1j]])}
_STEEPEST_ENTROPY = 50.0  # the slope of -x log x, where x is a rounding error


class PauliWord(NamedTuple):
    """This is an observable whose shots have just two values, which differ in their sign."""

    weight: float
    mean: float  # without the weight
    is_variance: bool  # False: the first of the value's numbers is the shots' mean

    def frequencies(self, estimate: float) -> list[float]:
        """Returns each frequency of the value `weight` that gives this estimate."""
        if not self.is_variance:
            return [(1 + estimate / self.weight) / 2]
        square = 1 - estimate / self.weight**2
        return [(1 + sign * math.sqrt(square)) / 2 for sign in (1, -1)] if square >= 0 else []


class Due(NamedTuple):
    """This is what one returned value should be, in the form that `Returns` has."""

    numbers: Amplitudes
    scale: float = 1.0  # by which an error in the state may grow
    spread: float | None = None  # how far one shot can move an estimate. None: of frequencies
    word: PauliWord | None = None  # if the observable is one


def due(case: Case, value: Returned) -> Due:
    """Returns what the value should be. Raises OutOfReach."""
    return due_of(_state(case, value), value)


def due_of(state: Amplitudes, value: Returned) -> Due:
    """Returns what the value should be, if it is taken of the first qubits of this state."""
    if value.observable is not None and value.kind != "probs":
        return _of_observable(value, state)
    for _, letters, qubits in value.observable or ():
        for letter, qubit in zip(letters, qubits, strict=True):
            if letter in _TO_Z:
                state = (_TO_Z[letter] @ state.reshape(1 << qubit, 2, -1)).ravel() / math.sqrt(2)
    rows = by_qubits(state, value.qubits)
    if value.kind == "state":
        return Due(rows.ravel(), scale=4.0)
    if value.kind == "density_matrix":
        return Due((rows @ rows.conj().T).ravel(), scale=2.0)
    if value.kind == "purity":
        return Due(np.array([np.sum(spectrum(rows) ** 2)]), scale=4.0)
    if value.kind in ("vn_entropy", "mutual_info"):
        nats = entropy(rows)
        if value.kind == "mutual_info":
            parts = value.qubits[: value.split], value.qubits[value.split :]
            nats = sum(entropy(by_qubits(state, part)) for part in parts) - nats
        unit = math.log(value.log_base)
        return Due(np.array([nats / unit]), _STEEPEST_ENTROPY / abs(unit))
    return Due(np.sum(np.abs(rows) ** 2, axis=1), scale=2.0)


def _state(case: Case, value: Returned) -> Amplitudes:
    """Returns a pure state whose first qubits are the ones that the value is taken of."""
    circuit = case.once("plain", lambda: plain(case.written))
    if value.readouts is None and not case.has_channels:
        return case.once("whole state", lambda: expectation_values.final_state(circuit))
    if value.readouts is None:
        body, _ = split_final_measurements(circuit)
    else:
        body = circuit.body[: len(circuit.body) - value.readouts]
    follow = unravelled if case.has_channels else branches_after
    branches = case.once("branches", lambda: follow(body, circuit))
    if value.bits:
        keys = gather_bits(branches.keys, value.bits[::-1]).astype(int)
        return np.sqrt(np.bincount(keys, branches.weights(), 1 << len(value.bits))) + 0j
    return purified(branches)


def _of_observable(value: Returned, state: Amplitudes) -> Due:
    observable = tuple(
        Term(weight, tuple(zip(qubits, letters, strict=True)))
        for weight, letters, qubits in value.observable or ()
    )
    image = expectation_values.times(observable, state)
    mean, square = np.vdot(state, image).real, np.vdot(image, image).real
    norm = sum(abs(weight) for weight, _ in observable)
    word = None
    if value.is_one_term and len(observable) == 1 and (weight := observable[0].weight):
        word = PauliWord(weight, mean / weight, value.kind == "var")
    if value.kind == "expval":
        return Due(np.array([mean]), 2 * max(1.0, norm), norm, word)
    scale = 6 * max(1.0, norm**2)
    if value.kind == "var":
        return Due(np.array([square - mean**2]), scale, 3 * norm**2, word)
    return Due(np.array([mean, square]), scale, max(norm, norm**2), word)
