"""This module decides by z3 whether two classical reversible circuits, with phases, are the same.

Such a circuit takes each basis state to one other. So its outcomes on every input follow from
those on the basis states, and its states follow from those and from their phases.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from qdiff.equiv.conclusion import Conclusion, Limits, Witness
from qdiff.equiv.logic import TRUE, TURN, Logic
from qdiff.equiv.pair import Pair, gates_of, readout
from qdiff.equiv.permutations import Step, steps_of
from qdiff.inputs.states import State
from qdiff.reference import OutOfReach

_UNIT = math.tau / TURN
_GRID = TURN // 256  # phases that miss a multiple of this by rounding alone are put on it
_PROVED = Conclusion("equivalent", "z3", "proved by z3", confidence=1.0)


def compare(pair: Pair, kind: str, limits: Limits) -> Conclusion | None:
    """Returns a proof or a witness, or None if the circuits are not classical or are too hard."""
    if not pair.is_static:
        return None
    logic = Logic(len(pair.inputs))
    try:
        steps = [steps_of(gates_of(each)) for each in (pair.first, pair.second)]
        ours, theirs = (_Output(logic, pair, each, kind == "states") for each in steps)
        slack = limits.tolerance - 2 * (ours.error + theirs.error)
        if slack < 0:
            return None
        if kind == "states":
            return _by_bits(logic, ours.bits, theirs.bits, kind) or _by_phases(
                logic, ours, theirs, slack, limits.tolerance
            )
        first, second = ours.read(readout(pair.first)), theirs.read(readout(pair.second))
        return _by_bits(logic, first, second, kind) or _PROVED
    except OutOfReach:
        return None


class _Output:
    """An output is a function for each qubit, and functions that add to the phase."""

    def __init__(self, logic: Logic, pair: Pair, steps: Sequence[Step], has_phase: bool) -> None:
        self._logic = logic
        starts = dict(zip(pair.inputs, logic.inputs, strict=True))
        self.bits = [starts.get(qubit, 0) for qubit in range(pair.width)]
        self.phases: Counter[int] = Counter()
        self.error = sum(step.error for step in steps)
        for step in steps:
            self._apply(step, has_phase)

    def read(self, qubits: Sequence[int | None]) -> list[int]:
        return [0 if qubit is None else self.bits[qubit] for qubit in qubits]

    def _apply(self, step: Step, has_phase: bool) -> None:
        targets = step.block.targets[::-1]  # the least significant first
        before = [self.bits[qubit] for qubit in targets]
        controls = [self.bits[qubit] ^ (0 if on else TRUE) for qubit, on in step.block.controls]

        def factors(subset: int) -> list[int]:
            return [*controls, *(bit for place, bit in enumerate(before) if subset >> place & 1)]

        for place, qubit in enumerate(targets):
            flips = [(image ^ start) >> place & 1 for start, image in enumerate(step.images)]
            for subset, coefficient in enumerate(_polynomial(flips)):
                if coefficient % 2:
                    self.bits[qubit] ^= self._logic.all_of(factors(subset))
        if not (has_phase and any(step.angles)):
            return
        units = [round(angle / _UNIT) for angle in step.angles]
        self.error += max(abs(a - u * _UNIT) for a, u in zip(step.angles, units, strict=True))
        weights = _polynomial(units)
        for place, qubit in enumerate(targets):
            # A turn of an output is written as such, so that it cancels with the gates that follow.
            output = _polynomial([image >> place & 1 for image in step.images])
            top = max(range(len(output)), key=lambda e: e.bit_count() * bool(output[e]))
            if top.bit_count() > 2 and not controls:
                turn = weights[top] // output[top]
                self.phases[self.bits[qubit]] += turn
                weights = [w - turn * each for w, each in zip(weights, output, strict=True)]
        for subset, weight in enumerate(weights):
            if weight % TURN:
                self._turn(factors(subset), weight)

    def _turn(self, factors: Sequence[int], weight: int) -> None:
        if len(factors) == 2:
            # 2ab is a + b - (a xor b), which is how compilers write it, so the terms cancel.
            (a, b), (half, weight) = factors, divmod(weight, 2)
            for function, sign in ((a, 1), (b, 1), (a ^ b, -1)):
                self.phases[function] += sign * half
        self.phases[self._logic.all_of(factors)] += weight


def _polynomial(values: Sequence[int]) -> list[int]:
    """Returns the coefficient of each product of bits, in the polynomial with these values."""
    coefficients = list(values)
    for place in range(len(values).bit_length() - 1):
        for subset in range(len(values)):
            if subset >> place & 1:
                coefficients[subset] -= coefficients[subset ^ 1 << place]
    return coefficients


def _by_bits(
    logic: Logic, ours: Sequence[int], theirs: Sequence[int], kind: str
) -> Conclusion | None:
    start = logic.input_with_any([a ^ b for a, b in zip(ours, theirs, strict=True)])
    if start is None:
        return None
    what, distance = ("output states", math.sqrt(2)) if kind == "states" else ("outcomes", 1.0)
    witness = Witness(State.basis(start, len(logic.inputs)), distance)
    return Conclusion("not equivalent", "z3", f"their {what} differ", witness=witness)


def _by_phases(
    logic: Logic, ours: _Output, theirs: _Output, slack: float, tolerance: float
) -> Conclusion | None:
    """Compares the phases of two circuits that permute the basis states alike."""
    weights, spare = {}, int(slack / _UNIT)
    gaps = {
        each: ours.phases[each] - theirs.phases[each] for each in [*ours.phases, *theirs.phases]
    }
    for function, weight in logic.simplified(gaps).items():
        nearest = round(weight / _GRID) * _GRID
        if (rounding := abs(weight - nearest)) <= spare // 1000:
            spare, weight = spare - rounding, nearest % TURN
        if weight:
            weights[function] = weight

    def phase(start: int) -> int:
        value = logic.at(start)
        return sum(weight for function, weight in weights.items() if value(function))

    def distance(one: int, other: int) -> float:
        return 2 * math.sin(abs(math.remainder((phase(one) - phase(other)) * _UNIT, math.tau)) / 4)

    far = logic.input_with_phase(weights, phase(0), spare)
    if far is None:
        return _PROVED
    # A phase shows between two basis states, so look for neighbours on the way there from 0.
    count = len(logic.inputs)
    way = [(far & (1 << place) - 1, place) for place in range(count) if far >> place & 1]
    apart, near, place = max((distance(e, e | 1 << place), e, place) for e, place in way)
    if apart <= tolerance:
        return None
    witness = Witness(State.basis(near, count).with_letter(place, "+"), apart)
    return Conclusion("not equivalent", "z3", "their output states differ", witness=witness)
