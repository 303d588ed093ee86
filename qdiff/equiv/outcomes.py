"""This module decides whether two circuits give the same outcomes on every input state."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from itertools import groupby

import numpy as np

from qdiff import reference, stats
from qdiff.equiv import reversible
from qdiff.equiv.conclusion import RISK, Conclusion, Limits, Witness
from qdiff.equiv.distances import bound_on_random_states, spectrum, widest_gaps
from qdiff.equiv.pair import Pair, gates_of, readout
from qdiff.equiv.unitaries import compare_states
from qdiff.equiv.witnesses import conclusion_from, find_witness
from qdiff.inputs.circuits import fused
from qdiff.inputs.states import State, embedded, vectors
from qdiff.ir.distribution import Distribution
from qdiff.ir.matrices import Amplitudes
from qdiff_adapters.circuit import Circuit, Gate, Operation

_PROOF_QUBITS = 20  # all the qubits, and the inputs once more
_MOST_OUTCOMES = 2**14  # of a proof, which takes them one at a time
_WORTH_FUSING = 14  # qubits


def compare_outcomes(pair: Pair, limits: Limits) -> Conclusion:
    """Decides whether the circuits give the same outcomes, or raises EndlessLoop."""
    small, places = pair.without_idle_qubits()
    return pair.widened_answer(_decide(small, limits), places)


def _decide(pair: Pair, limits: Limits) -> Conclusion:
    first, second = len(pair.first.output_bits), len(pair.second.output_bits)
    if first != second:
        message = f"their outcomes have {first} and {second} bits"
        zeros = Witness(State.basis(0, len(pair.inputs)))
        return Conclusion("not equivalent", "outcome widths", message, witness=zeros)
    if pair.first == pair.second:
        return Conclusion("equivalent", "structure", "they are the same operations", 0.0, 1.0)
    qubits = pair.width + len(pair.inputs)
    quick = pair
    if qubits >= _WORTH_FUSING:
        quick = Pair(_with_fused_gates(pair.first), _with_fused_gates(pair.second), pair.inputs)
    if qubits <= _PROOF_QUBITS and pair.width <= limits.max_qubits:
        try:
            return _by_responses(quick, limits)
        except reference.OutOfReach:
            pass
    is_wide = pair.width > min(limits.max_qubits, _PROOF_QUBITS)
    if is_wide and (classical := reversible.compare(pair, "outcomes", limits)):
        return classical
    if (by_states := _by_states(pair, limits)) and by_states.verdict == "equivalent":
        return by_states
    try:
        reference.check_width(pair.width, limits.max_qubits)
        reference.check_reach(quick.first)
        reference.check_reach(quick.second)
        return _by_random_states(quick, limits)
    except reference.OutOfReach as error:
        if by_states and by_states.verdict == "no difference found":
            return by_states
        also = (
            f". Before the measurements: {by_states.message}"
            if by_states and limits.timeout
            else ""
        )
        return Conclusion("inconclusive", "none", f"too large to simulate ({error}){also}")


def _with_fused_gates(circuit: Circuit) -> Circuit:
    body: list[Operation] = []
    for _, run in groupby(circuit.body, type):
        operations = list(run)
        gates = [each for each in operations if isinstance(each, Gate)]
        body += fused(gates) if gates else operations
    return replace(circuit, body=tuple(body))


def _by_states(pair: Pair, limits: Limits) -> Conclusion | None:
    """Compares by states, since equal states that are read out alike give equal outcomes.

    Unequal states may give equal outcomes too, so only an agreement counts.
    """
    if not pair.is_static:
        return None
    ours, theirs = readout(pair.first), readout(pair.second)
    second = gates_of(pair.second)
    for place, wanted in enumerate(ours):
        found = theirs[place]
        if wanted is not None and found is not None and wanted != found:
            second.append(Gate("swap", (wanted, found)))
            swapped: dict[int | None, int] = {wanted: found, found: wanted}
            theirs = [swapped.get(qubit, qubit) for qubit in theirs]
    if ours != theirs:
        return None
    return compare_states(pair.with_gates(gates_of(pair.first), second), limits)


@lru_cache(maxsize=2)  # a circuit is compared with many mutants
def _responses(circuit: Circuit, inputs: tuple[int, ...]) -> dict[int, Amplitudes]:
    basis = np.eye(1 << len(inputs), dtype=np.complex128)
    return reference.responses(circuit, embedded(basis, inputs, circuit.num_qubits))


def _by_responses(pair: Pair, limits: Limits) -> Conclusion:
    """Bounds the difference in outcomes over every input state.

    On the input v, an outcome's probabilities differ by v* E v, for a Hermitian matrix E. So the
    total variation is at most half the norm of the sum of |E| over the outcomes.
    """
    ours, theirs = _responses(pair.first, pair.inputs), _responses(pair.second, pair.inputs)
    outcomes = sorted(ours.keys() | theirs.keys())
    if len(outcomes) > _MOST_OUTCOMES:
        raise reference.OutOfReach
    none = np.zeros((0, 1 << len(pair.inputs)), dtype=np.complex128)
    roots, largest, near = [], 0.0, 0
    for outcome in outcomes:
        gaps, directions = spectrum(ours.get(outcome, none), theirs.get(outcome, none))
        roots.append(directions * np.sqrt(gaps))
        if gaps.max() > largest:
            largest, near = gaps.max(), int(np.abs(directions[:, gaps.argmax()]).argmax())
        if largest > limits.tolerance:
            return _by_witness(pair, "matrix", near, limits, is_sure=True)
    root = np.hstack(roots)
    bound = float(np.linalg.norm(root)) ** 2 / 2
    if bound > limits.tolerance:
        bound = float(np.linalg.eigvalsh(root @ root.conj().T)[-1]) / 2
    if bound <= limits.tolerance:
        return Conclusion("equivalent", "matrix", "proved for every input state", bound, 1.0)
    return _by_witness(pair, "matrix", near, limits, is_sure=False)


def _by_random_states(pair: Pair, limits: Limits) -> Conclusion:
    bound, most = bound_on_random_states(
        pair, limits, lambda state: stats.total_variation(*_both(pair, state))
    )
    if bound > limits.tolerance:
        return _by_witness(pair, "random states", -1, limits, is_sure=most > limits.tolerance)
    return Conclusion("equivalent", "random states", "shown on random states", bound, 1 - RISK)


def _both(pair: Pair, state: Amplitudes) -> list[Distribution]:
    return [reference.simulate_each(each, state)[0] for each in (pair.first, pair.second)]


def _by_witness(pair: Pair, method: str, near: int, limits: Limits, is_sure: bool) -> Conclusion:
    """Looks for an input that shows the difference, and concludes from it.

    With `is_sure`, some input is known to be past the tolerance, if not the one that is found.
    """

    def try_on(state: State) -> Witness:
        ours, theirs = _both(pair, vectors([state], pair.inputs, pair.width))
        distance = stats.total_variation(ours, theirs)
        return Witness(state, distance, widest_gaps(pair.first, ours, theirs))

    count = len(pair.inputs)
    witness = find_witness(count, pair.width, near % (1 << count), limits, try_on)
    return conclusion_from(witness, method, limits, is_sure, "outcomes")
