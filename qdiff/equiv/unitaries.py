"""This module decides whether A and then B's inverse keep every input, up to one global phase.

Call that product W, and D = W - phase. The circuits are equivalent if D lengthens no input of
length 1 to more than the tolerance.
"""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from qdiff.equiv import qcec, reversible
from qdiff.equiv.conclusion import RISK, Conclusion, Limits, Witness
from qdiff.equiv.pair import Pair, gates_of
from qdiff.equiv.witnesses import find_witness
from qdiff.inputs.circuits import fused
from qdiff.inputs.states import State, apply_gates, embedded, input_places, vectors
from qdiff.ir.matrices import Amplitudes, state_distance
from qdiff.ir.modifiers import undone
from qdiff_adapters.circuit import Gate

MATRIX_QUBITS = 12
_MAX_WORK = 2**31  # amplitudes times gates, in one pass through both circuits
_MAX_QUBITS = 26
_WORTH_FUSING = 2**13  # amplitudes
_QUICK_QUBITS = 20  # past this, QCEC is asked before any state is simulated
_MOST_PASSES = 24


def compare_states(pair: Pair, limits: Limits) -> Conclusion:
    """Decides whether the circuits give the same states. `pair` must hold gates alone."""
    first, second = gates_of(pair.first), gates_of(pair.second)
    # What both end with cancels. So does what both begin with, if every qubit is an input.
    tail = _shared_start(first[::-1], second[::-1])
    first, second = first[: len(first) - tail], second[: len(second) - tail]
    shared = _shared_start(first, second)
    head = shared if len(pair.inputs) == pair.width else 0
    answer = _decide(pair.with_gates(first[head:], second[head:]), limits)
    if shared > head and not answer.is_decided:
        rest = pair.with_gates(first[shared:], second[shared:]).on_all_inputs()
        if (general := _decide(rest, replace(limits, timeout=None))).verdict == "equivalent":
            return general
    if not (head and answer.witness):
        return answer
    whole = pair.with_gates(first, second)
    if answer.method == "z3" and (plain := reversible.compare(whole, "states", limits)):
        return plain
    small, places = whole.without_idle_qubits()
    product = _Product(small)
    simple = product.witness(0, limits) if product.is_quick else None
    if simple and simple.distance and simple.distance > limits.tolerance:
        return replace(answer, witness=replace(simple, state=whole.widened(simple.state, places)))
    place_of = {qubit: place for place, qubit in enumerate(pair.inputs)}
    back = tuple(
        replace(gate, qubits=tuple(place_of[qubit] for qubit in gate.qubits))
        for gate in undone(first[:head])
    )
    state = replace(answer.witness.state, gates=answer.witness.state.gates + back)
    return replace(answer, witness=replace(answer.witness, state=state))


def _shared_start(first: list[Gate], second: list[Gate]) -> int:
    differing = (place for place, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


def _decide(pair: Pair, limits: Limits) -> Conclusion:
    small, places = pair.without_idle_qubits()
    product = _Product(small)
    count = len(small.inputs)
    can_simulate = small.width <= min(limits.max_qubits, _MAX_QUBITS) and product.affords(1)
    if can_simulate and small.width + count <= 2 * MATRIX_QUBITS and product.affords(1 << count):
        answer = _by_matrix(product, limits)
    elif can_simulate and small.width <= _QUICK_QUBITS:
        answer = _by_random_states(product, limits)
    elif classical := reversible.compare(small, "states", limits):
        answer = classical
    else:
        answer = qcec.compare(small, limits, proof_only=can_simulate)
        if answer.verdict == "inconclusive" and can_simulate:
            answer = _by_random_states(product, limits)
    return pair.widened_answer(answer, places)


class _Product:
    """This is the product W, which acts on arrays of states whose axis 0 numbers them."""

    def __init__(self, pair: Pair) -> None:
        self.inputs, self.width = pair.inputs, pair.width
        self._gates = gates_of(pair.first) + undone(gates_of(pair.second))

    @cached_property
    def gates(self) -> list[Gate]:
        is_large = 1 << self.width + len(self.inputs) >= _WORTH_FUSING
        return fused(self._gates) if is_large else self._gates

    def affords(self, states: int) -> bool:
        passes = sum(
            gate.definition.size if gate.definition and len(gate.qubits) > 3 else 1
            for gate in self.gates
        )
        return passes * states << self.width <= _MAX_WORK

    @property
    def is_quick(self) -> bool:
        return self.width <= _QUICK_QUBITS and self.affords(16)

    def witness(self, near: int, limits: Limits) -> Witness | None:
        def try_on(state: State) -> Witness:
            before = vectors([state], self.inputs, self.width)
            after = apply_gates(before.copy(), self.gates)
            return Witness(state, state_distance(before.ravel(), after.ravel()))

        return find_witness(len(self.inputs), self.width, near, limits, try_on)


def _by_matrix(product: _Product, limits: Limits) -> Conclusion:
    size = 1 << len(product.inputs)
    basis = embedded(np.eye(size, dtype=np.complex128), product.inputs, product.width)
    rows = apply_gates(basis, product.gates).reshape(size, -1)
    diagonal = np.arange(size), input_places(product.inputs, product.width)
    rows[diagonal] -= np.exp(1j * np.angle(rows[diagonal].sum()))
    lengths = np.linalg.norm(rows, axis=1)
    bound = float(np.linalg.norm(lengths))
    if lengths.max() <= limits.tolerance < bound:  # the cheap bounds lie on either side
        bound = math.sqrt(np.linalg.eigvalsh(rows @ rows.conj().T)[-1])
    if bound <= limits.tolerance:
        return Conclusion("equivalent", "matrix", "proved on the whole matrix", bound, 1.0)
    return _by_witness(product, "matrix", int(lengths.round(12).argmax()), limits)


def _by_random_states(product: _Product, limits: Limits) -> Conclusion:
    """Bounds the difference by the power method on D, from a Gaussian start g.

    The part of g along the input that D lengthens most, by s, is shorter than sqrt(RISK) with
    chance RISK at most. After p passes through D and its adjoint in turn, that part is s^p times
    as long. So s is at most (length / sqrt(RISK))^(1/p), for every p at once.
    """
    rng = np.random.default_rng(limits.seed)
    inputs, width = product.inputs, product.width
    places = input_places(inputs, width)

    def gaussian() -> Amplitudes:
        parts = rng.normal(scale=math.sqrt(0.5), size=(1, 2 * len(places)))
        return embedded(parts.view(np.complex128), inputs, width)

    # The phase comes from another state, since D must not depend on g.
    state = gaussian()
    phase = np.exp(1j * np.angle(np.vdot(state, apply_gates(state.copy(), product.gates))))
    backwards = undone(product.gates)
    state, logarithm, bound = gaussian(), -math.log(RISK) / 2, math.inf
    length = float(np.linalg.norm(state))
    for passes in range(1, _MOST_PASSES + 1):
        state /= length
        logarithm += math.log(length)
        if passes % 2:
            state = apply_gates(state.copy(), product.gates) - phase * state
        else:
            state = apply_gates(state.copy(), backwards) - phase.conjugate() * state
            state = embedded(state.reshape(1, -1)[:, places], inputs, width)
        length = float(np.linalg.norm(state))
        bound = math.exp((logarithm + math.log(length)) / passes) if length else 0.0
        if bound <= limits.tolerance:
            return Conclusion(
                "equivalent", "random states", "shown on random states", bound, 1 - RISK
            )
        if length > limits.tolerance and not passes % 2:
            near = int(np.abs(state.ravel()[places]).argmax())
            return _by_witness(product, "random states", near, limits)
    message = f"they are between {length:.2g} and {bound:.2g} apart, too close to the tolerance"
    return Conclusion("inconclusive", "random states", message)


def _by_witness(product: _Product, method: str, near: int, limits: Limits) -> Conclusion:
    if witness := product.witness(near, limits):
        return Conclusion("not equivalent", method, "their output states differ", witness=witness)
    return Conclusion("inconclusive", method, "they differ by no more than rounding could cause")
