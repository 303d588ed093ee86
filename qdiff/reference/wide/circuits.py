"""This module holds a wide circuit, with each form of it that a method needs, made once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np

from qdiff.ir.distribution import Distribution, Keys, key_type
from qdiff.ir.modifiers import undone
from qdiff.reference.simulator import OutOfReach
from qdiff.reference.wide.cones import Cone, bits_in
from qdiff.reference.wide.deferral import deferred
from qdiff.reference.wide.pairs import Pairs
from qdiff.reference.wide.parities import Parities
from qdiff.reference.wide.rotations import RotationForm
from qdiff.reference.wide.sparse import sparse_state
from qdiff_adapters.circuit import Circuit, Factors, Observable, Term

T = TypeVar("T")

_LISTED_RANK = 10


def within_reach(compute: Callable[[], T]) -> T | None:
    try:
        return compute()
    except OutOfReach:
        return None


class WideCircuit:
    """This is a circuit with its measurements deferred. Making one may raise OutOfReach."""

    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self.num_qubits, self.gates, self.reads = deferred(circuit)

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs(self.num_qubits, self.gates)

    @cached_property
    def form(self) -> RotationForm | None:
        return within_reach(lambda: RotationForm(self.pairs))

    @property
    def is_clifford(self) -> bool:
        return bool(self.form and not self.form.rotations)

    @cached_property
    def sparse(self) -> dict[int, complex] | None:
        return within_reach(lambda: sparse_state(self.gates))

    def readings(self, bits: Sequence[int | None]) -> list[Factors]:
        """Returns Z on the qubit that holds each bit, or no factor for a bit that is never set."""
        return [((self.reads[bit], "Z"),) if bit in self.reads else () for bit in bits]

    @cached_property
    def equations(self) -> list[tuple[int, int]] | None:
        """Returns masks over a Clifford circuit's outcomes, each with the parity it must have.

        All outcomes that obey them are equally likely.
        """
        if not (self.form and self.is_clifford):
            return None
        parities = Parities(self.form, self.readings(self.circuit.output_bits), ())
        return [(mask, int(parities.image(mask) == (-1, ()))) for mask in parities.decided]

    @cached_property
    def distribution(self) -> Distribution | None:
        """Returns the distribution of outcomes, if they are few enough to list."""
        width = len(self.circuit.output_bits)
        if self.equations is not None:
            listed = _solutions(self.equations, width)
        elif self.sparse:
            listed = self.outcomes_of(self.sparse, self.circuit.output_bits)
        else:
            return None
        keys: Keys = np.array([key for key, _ in listed], dtype=key_type(width))
        weights = np.array([weight for _, weight in listed])
        return Distribution.collect(width, keys, weights) if listed else None

    @cached_property
    def neighbours(self) -> list[tuple[int, int]]:
        """This lists the pairs of qubits that a gate joins."""
        return sorted({pair for gate in self.gates for pair in pairwise(sorted(gate.qubits))})

    @cached_property
    def local_odds(self) -> dict[int, float]:
        """This maps the mask of each bit, and of two neighbours, to the odds of an odd parity."""
        bits = enumerate(self.circuit.output_bits)
        mask_of = {self.reads[bit]: 1 << place for place, bit in bits if bit in self.reads}
        pairs = [each for each in self.neighbours if mask_of.keys() >= set(each)]
        odds = {}
        for qubits in [*([qubit] for qubit in mask_of), *pairs]:
            mean = self.expectation((Term(1.0, tuple((qubit, "Z") for qubit in qubits)),))
            if mean is not None:
                odds[sum(mask_of[qubit] for qubit in qubits)] = (1 - mean) / 2
        return odds

    def outcomes_of(
        self, state: dict[int, complex], bits: Sequence[int | None]
    ) -> list[tuple[int, float]]:
        reads = [(place, self.reads[bit]) for place, bit in enumerate(bits) if bit in self.reads]
        return [
            (sum((key >> qubit & 1) << place for place, qubit in reads), abs(amplitude) ** 2)
            for key, amplitude in state.items()
        ]

    def stabilizer(self, qubit: int) -> Observable | None:
        """Returns what the circuit makes of Z on a qubit, or None if that is out of reach.

        Its value is 1 in the final state, and no other state has that for every qubit.
        """
        image = self._inverse_form and Cone(self._inverse_form, ((qubit, "Z"),)).as_sum
        if not image:
            return None
        return tuple(
            Term(
                weight, tuple((q, "IXZY"[(x >> q & 1) + 2 * (z >> q & 1)]) for q in bits_in(x | z))
            )
            for (x, z), weight in image.weights.items()
        )

    @cached_property
    def _inverse_form(self) -> RotationForm | None:
        return within_reach(lambda: RotationForm(Pairs(self.num_qubits, undone(self.gates))))

    def expectation(self, observable: Observable) -> float | None:
        """Returns the observable's value from |0...0>, or None if it is out of reach."""
        if self.sparse:
            return sum(
                weight * _sparse_expectation(self.sparse, each) for weight, each in observable
            )
        total = 0.0
        for weight, factors in observable:
            value = Cone(self.form, factors).expectation({}) if self.form else None
            if value is None:
                return None
            total += weight * value
        return total


def _solutions(equations: list[tuple[int, int]], width: int) -> list[tuple[int, float]]:
    """Returns the outcomes that obey the equations, with their probability, if they are few.

    An equation's highest bit must be in no earlier one.
    """
    free = sorted(set(range(width)) - {mask.bit_length() - 1 for mask, _ in equations})
    if len(free) > _LISTED_RANK:
        return []
    keys = []
    for choice in range(1 << len(free)):
        key = sum(1 << free[place] for place in bits_in(choice))
        for mask, parity in equations:
            key |= ((key & mask).bit_count() + parity) % 2 << mask.bit_length() - 1
        keys.append(key)
    return [(key, 1 / len(keys)) for key in keys]


def _sparse_expectation(state: dict[int, complex], factors: Factors) -> float:
    x, z = (sum(1 << qubit for qubit, letter in factors if letter != other) for other in "ZX")
    total = sum(
        state.get(key ^ x, 0j).conjugate() * amplitude * (-1) ** (key & z).bit_count()
        for key, amplitude in state.items()
    )
    return float((total * 1j ** (x & z).bit_count()).real)
