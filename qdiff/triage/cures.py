"""A cure is a change to a whole circuit, for a bug whose trigger lies in no one operation."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from qdiff_adapters.circuit import Circuit, Gate, Measure, Operation, Register, rewrite


class Cure(NamedTuple):
    """This is a change, and whether the circuit means the same afterwards."""

    make: Callable[[Circuit], Circuit]
    means_the_same: bool


def _with_qubits_tied(circuit: Circuit) -> Circuit:
    """Puts gates in front that do nothing to zeros, but bring each qubit into every light cone."""
    qubits = range(circuit.num_qubits)
    # On the way back each gate is turned round, or a compiler would cancel them all.
    front = tuple(Gate("cx", pair) for pair in pairwise([*qubits, *reversed(qubits[:-1])]))
    is_tied = circuit.body[: len(front)] == front
    return circuit if is_tied else replace(circuit, body=(*front, *circuit.body))


def _without_shared_terms(circuit: Circuit) -> Circuit:
    seen: set[object] = set()
    kept = []
    for terms in circuit.observables:
        kept.append(tuple(each for each in terms if each.factors not in seen))
        seen.update(each.factors for each in terms)
    return replace(circuit, observables=tuple(filter(None, kept)))


def _with_terms_apart(circuit: Circuit) -> Circuit:
    terms = dict.fromkeys(term for each in circuit.observables for term in each if term.factors)
    return replace(circuit, observables=tuple((term,) for term in terms))


def _in_one_register(circuit: Circuit) -> Circuit:
    joined = (Register(each.name, 0, circuit.num_qubits) for each in circuit.qubit_registers[:1])
    return replace(circuit, qubit_registers=tuple(joined))


def _with_last_measurements(circuit: Circuit) -> Circuit:
    """Keeps only the last measurement of each qubit, outside blocks."""
    places = list(enumerate(circuit.body))
    last = {op.qubit: at for at, op in places if isinstance(op, Measure)}
    kept = (op for at, op in places if not isinstance(op, Measure) or last[op.qubit] == at)
    return replace(circuit, body=tuple(kept))


def _without_angles_over_pi(circuit: Circuit) -> Circuit:
    """Moves each angle a little that could be written with pi in its divisor, as 2/(3*pi)."""

    def moved(angle: float) -> float:
        if not (isinstance(angle, float) and 1e-3 < abs(angle) < 100):
            return angle
        times_pi = angle * math.pi
        is_over_pi = abs(Fraction(times_pi).limit_denominator(100) - times_pi) < 1e-11
        return angle + 1e-6 if is_over_pi else angle

    def changed(op: Operation) -> list[Operation]:
        return [replace(op, params=tuple(map(moved, op.params))) if isinstance(op, Gate) else op]

    return replace(circuit, body=rewrite(circuit.body, changed))


CURES = {
    "move the angles over pi": Cure(_without_angles_over_pi, means_the_same=True),
    "join the registers": Cure(_in_one_register, means_the_same=True),
    "measure each qubit once": Cure(_with_last_measurements, means_the_same=False),
    "keep one observable": Cure(lambda e: replace(e, observables=e.observables[:1]), False),
    "take the terms apart": Cure(_with_terms_apart, means_the_same=False),
    "tie the qubits": Cure(_with_qubits_tied, means_the_same=True),
    "drop shared terms": Cure(_without_shared_terms, means_the_same=False),
}
