"""This module decides whether two dynamic circuits leave the same state, which may be mixed."""

from __future__ import annotations

import contextlib
from functools import partial

import numpy as np

from qdiff import reference
from qdiff.equiv.conclusion import RISK, Conclusion, Limits, Witness
from qdiff.equiv.distances import bound_on_random_states, spectrum
from qdiff.equiv.pair import Pair
from qdiff.equiv.unitaries import compare_states
from qdiff.equiv.witnesses import conclusion_from, find_witness
from qdiff.inputs.states import State, embedded, vectors
from qdiff.ir.matrices import Amplitudes
from qdiff.reference.branches import Branches
from qdiff.reference.simulator import evolve
from qdiff.reference.wide.deferral import deferred
from qdiff_adapters.circuit import Circuit

_PROOF_QUBITS = 18  # all the qubits, and the inputs once more
_MOST_AMPLITUDES = 2**24  # in the branches of both circuits


def compare_channels(pair: Pair, limits: Limits) -> Conclusion:
    small, places = pair.without_idle_qubits()
    try:
        return pair.widened_answer(_decide(small, limits), places)
    except reference.OutOfReach as error:
        return Conclusion("inconclusive", "none", f"too large to simulate ({error})")
    except reference.EndlessLoop as error:
        return Conclusion("inconclusive", "none", f"on some input, {error.located}")


def _decide(pair: Pair, limits: Limits) -> Conclusion:
    if pair.first.body == pair.second.body:
        return Conclusion("equivalent", "structure", "they are the same operations", 0.0, 1.0)
    if pair.width + len(pair.inputs) <= _PROOF_QUBITS and pair.width <= limits.max_qubits:
        with contextlib.suppress(reference.OutOfReach):
            return _by_choi_matrices(pair, limits)
    with contextlib.suppress(reference.OutOfReach):
        if (as_unitaries := compare_states(_deferred(pair), limits)).verdict == "equivalent":
            return as_unitaries
    reference.check_width(pair.width, limits.max_qubits)
    reference.check_reach(pair.first)
    reference.check_reach(pair.second)
    bound, most = bound_on_random_states(pair, limits, partial(_trace_distance, pair))
    if bound > limits.tolerance:
        return _by_witness(pair, "random states", limits, is_sure=most > limits.tolerance)
    return Conclusion("equivalent", "random states", "shown on random states", bound, 1 - RISK)


def _deferred(pair: Pair) -> Pair:
    """Returns unitary circuits that keep what these discard. If they are equal, so are these."""
    first, second = deferred(pair.first), deferred(pair.second)
    width = max(first.num_qubits, second.num_qubits)
    return Pair(Circuit.of(width, 0, first.gates), Circuit.of(width, 0, second.gates), pair.inputs)


def _difference(pair: Pair, start: Amplitudes) -> tuple[np.typing.NDArray[np.float64], Amplitudes]:
    """Returns the spectrum of the difference between the density matrices that they leave."""
    rows = []
    for each in (pair.first, pair.second):
        branches = Branches.at_start(each, start.copy())
        rows.append(evolve(each.body, branches).states.reshape(-1, start.size))
    if rows[0].size + rows[1].size > _MOST_AMPLITUDES:
        raise reference.OutOfReach("their states are mixtures of too many")
    return spectrum(*rows)


def _trace_distance(pair: Pair, start: Amplitudes) -> float:
    return float(_difference(pair, start)[0].sum()) / 2


def _by_choi_matrices(pair: Pair, limits: Limits) -> Conclusion:
    """Bounds the trace distance on every input, even one that is entangled with other qubits.

    It is at most half the norm of |J| with the outputs traced out, for the Choi matrices' gap J.
    """
    count = 1 << len(pair.inputs)
    basis = embedded(np.eye(count, dtype=np.complex128), pair.inputs, pair.width)
    shape = (1,) + (2,) * (pair.width + len(pair.inputs))
    gaps, directions = _difference(pair, basis.reshape(count, -1).T.reshape(shape))
    root = (directions * np.sqrt(gaps)).T.reshape(-1, count)
    bound = float(np.linalg.eigvalsh(root.conj().T @ root)[-1]) / 2
    if bound <= limits.tolerance:
        return Conclusion("equivalent", "matrix", "proved for every input state", bound, 1.0)
    # This is the trace distance on an input that is fully entangled with a copy.
    return _by_witness(pair, "matrix", limits, is_sure=gaps.sum() / 2 / count > limits.tolerance)


def _by_witness(pair: Pair, method: str, limits: Limits, is_sure: bool) -> Conclusion:
    def try_on(state: State) -> Witness:
        return Witness(state, _trace_distance(pair, vectors([state], pair.inputs, pair.width)))

    count = len(pair.inputs)
    witness = find_witness(count, pair.width, (1 << count) - 1, limits, try_on)
    return conclusion_from(witness, method, limits, is_sure, "output states")
