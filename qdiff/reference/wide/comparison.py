"""This module decides whether two wide circuits do the same, by the first method that can tell."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from heapq import nsmallest
from itertools import islice
from random import Random

import numpy as np

from qdiff.ir.matrices import state_distance
from qdiff.reference.simulator import OutOfReach
from qdiff.reference.wide.basis_inputs import by_clusters
from qdiff.reference.wide.circuits import within_reach
from qdiff.reference.wide.cones import DENSE_QUBITS, Cone, bits_in
from qdiff.reference.wide.parities import Parities
from qdiff.reference.wide.sides import Difference, Judgement, Side, difference_of
from qdiff_adapters.circuit import Factors

_WITNESS_TRIES = 64
_MISSES = 12  # cones out of reach, after which the rest are not tried
_PARTNERS = 4
_MOST_PAIRS = 400
_LETTERS = ("0+r0", "1-l1")  # by Stim's number of a Pauli: an eigenstate of 1, and one of -1


def compare(first: Side, second: Side, tolerance: float, seed: int = 0) -> Judgement | None:
    """Returns the judgement, or None if no method reaches the circuits.

    Of two partial agreements, one that settles the input |0...0> is kept, or else the earlier.
    """
    weaker = None
    for method in (_by_stabilizers, _by_sparse_states, _by_cones, by_clusters):
        judgement = within_reach(partial(method, first, second, tolerance, Random(seed)))
        if judgement and (judgement.difference or not judgement.unseen):
            return judgement
        if judgement and not (weaker and weaker.settles_zeros >= judgement.settles_zeros):
            weaker = judgement
    return weaker


def _by_stabilizers(first: Side, second: Side, tolerance: float, rng: Random) -> Judgement | None:
    if not (first.circuit.is_clifford and second.circuit.is_clifford):
        return None
    ours, theirs = (
        Parities(form, side.observables, side.inputs)
        for side in (first, second)
        if (form := side.circuit.form)
    )
    products = sorted({*ours.decided, *theirs.decided}, key=lambda e: (e.bit_count(), e))
    for product in products:
        images = ours.image(product), theirs.image(product)
        if images[0] != images[1]:
            cones = [_cone(side, _product(side.observables, product)) for side in (first, second)]
            strings = [each[1] for each in images if each]
            # On an eigenstate of one image, the other has a mean of 0 or of either sign.
            paulis = [next(filter(None, column), 0) for column in zip(*strings, strict=True)]
            factors = _product(first.observables, product)
            found = _witness(first, second, cones, factors, _eigenstates(paulis, rng), tolerance)
            return Judgement("stabilizers", found) if found else None
    return Judgement("stabilizers")


def _product(observables: Sequence[Factors], mask: int) -> Factors:
    """Returns the product of the observables that the mask picks, up to its phase."""
    letters: Counter[int] = Counter()
    for qubit, letter in (each for number in bits_in(mask) for each in observables[number]):
        letters[qubit] ^= " XYZ".index(letter)
    return tuple(sorted((qubit, " XYZ"[code]) for qubit, code in letters.items() if code))


def _cone(side: Side, factors: Factors) -> Cone:
    if not side.circuit.form:
        raise OutOfReach
    return Cone(side.circuit.form, factors)


def _eigenstates(paulis: Sequence[int], rng: Random) -> Iterator[str]:
    yield "0" * len(paulis)
    yield "".join(_LETTERS[0][each] for each in paulis)
    for _ in range(_WITNESS_TRIES):
        yield "".join(rng.choice(_LETTERS)[each] if each else "0" for each in paulis)


def _witness(
    first: Side,
    second: Side,
    cones: Sequence[Cone],
    factors: Factors,
    inputs: Iterator[str],
    tolerance: float,
) -> Difference | None:
    for letters in inputs:
        ours = cones[0].expectation(first.start(letters))
        theirs = cones[1].expectation(second.start(letters))
        if ours is not None and theirs is not None and abs(ours - theirs) > tolerance:
            return difference_of(first, letters, factors, ours, theirs)
    return None


def _by_sparse_states(first: Side, second: Side, tolerance: float, _: Random) -> Judgement | None:
    if first.inputs or not (first.circuit.sparse and second.circuit.sparse):
        return None
    if first.ends is not None:
        return _by_amplitudes(first, second, tolerance)
    gaps: dict[int, float] = {}
    for side, sign in ((first, 1), (second, -1)):
        for key, weight in side.circuit.outcomes_of(side.circuit.sparse or {}, side.bits):
            gaps[key] = gaps.get(key, 0.0) + sign * weight
    if (gap := sum(map(abs, gaps.values())) / 2) <= tolerance:
        return Judgement("sparse states")
    return Judgement(
        "sparse states", Difference("", f"the probabilities are off by {gap:.3g}", gap)
    )


def _by_amplitudes(first: Side, second: Side, tolerance: float) -> Judgement | None:
    """Compares two sparse states up to a global phase, if each leaves its other qubits at 0."""
    states = []
    for side in (first, second):
        state, place = side.circuit.sparse or {}, {q: at for at, q in enumerate(side.ends or ())}
        if any(qubit not in place for key in state for qubit in bits_in(key)):
            return None
        states.append({sum(1 << place[q] for q in bits_in(key)): state[key] for key in state})
    keys = sorted({*states[0], *states[1]})
    gap = state_distance(*(np.array([each.get(key, 0j) for key in keys]) for each in states))
    found = Difference("", f"the state is off by {gap:.3g}", gap) if gap > tolerance else None
    return Judgement("sparse states", found)


def _by_cones(first: Side, second: Side, tolerance: float, rng: Random) -> Judgement | None:
    """Compares the circuits by their light cones.

    Equal images are a proof only if no qubit that starts at 0 makes the observable random.
    """
    missed, is_proof, supports = 0, True, []
    zeroed = (1 << first.circuit.num_qubits) - 1 - sum(1 << qubit for qubit in first.inputs)
    for factors, other in zip(first.observables, second.observables, strict=True):
        cones = _cone(first, factors), _cone(second, other)
        supports.append(cones[0].support)
        flipped = [cones[0].x, *(each.x for each in cones[0].rotations)]
        is_whole = not any(each & zeroed for each in flipped)
        gap, paulis = _gap(first, second, cones, rng) if is_whole else (None, [])
        if gap is None and not is_whole and None not in (e.expectation({}) for e in cones):
            gap, is_proof = math.inf, False  # the search for a witness is then all that is tried
        if gap is not None and gap > tolerance:
            inputs = _starts(paulis, len(first.inputs), rng, _WITNESS_TRIES if is_whole else 2)
            if found := _witness(first, second, cones, factors, inputs, tolerance):
                return Judgement("light cones", found)
        if gap is None or (is_whole and gap > tolerance):
            missed += 1
        if missed > _MISSES:
            break
    if missed:
        return None
    if is_proof:
        return Judgement("light cones")
    found = _among_pairs(first, second, supports, tolerance)
    return Judgement("light cones", found, "all the correlations between qubits")


def _among_pairs(
    first: Side, second: Side, supports: Sequence[int], tolerance: float
) -> Difference | None:
    """Looks from |0...0> at each observable times those whose cones overlap its own the most."""
    masks: dict[int, None] = {}
    for number, own in enumerate(supports):
        qubits = {qubit for qubit, _ in first.observables[number]}
        overlaps = [
            (-(own & theirs).bit_count(), other)
            for other, theirs in enumerate(supports)
            if own & theirs and qubits.isdisjoint(qubit for qubit, _ in first.observables[other])
        ]
        masks |= {1 << number | 1 << other: None for _, other in nsmallest(_PARTNERS, overlaps)}
    for mask in islice(masks, _MOST_PAIRS):
        cones = [_cone(side, _product(side.observables, mask)) for side in (first, second)]
        factors, zeros = _product(first.observables, mask), iter(["0" * len(first.inputs)])
        if found := _witness(first, second, cones, factors, zeros, tolerance):
            return found
    return None


def _starts(paulis: Sequence[int], count: int, rng: Random, tries: int) -> Iterator[str]:
    yield from _eigenstates(paulis, rng) if paulis else ["0" * count]
    if count:
        yield from ("".join(rng.choices("01+-rl", k=count)) for _ in range(tries))


def _gap(
    first: Side, second: Side, cones: Sequence[Cone], rng: Random
) -> tuple[float | None, list[int]]:
    """Returns how far apart the images are on the inputs, and of sums their most unequal string."""
    sides = list(zip((first, second), cones, strict=True))
    reached = [{i for i, q in enumerate(e.inputs) if cone.support >> q & 1} for e, cone in sides]
    shared = sorted(reached[0] | reached[1])
    orders = [
        [*(side.inputs[i] for i in shared), *sorted({*bits_in(cone.support)} - {*side.inputs})]
        for side, cone in sides
    ]
    is_small = all(len(each) <= DENSE_QUBITS for each in orders)
    if is_small and any(e.is_dense for e in cones) and all(e.is_dense or e.as_sum for e in cones):
        # A Gaussian vector has a part along every direction in which they could differ.
        normal = np.random.default_rng(rng.getrandbits(32)).normal(size=2 << len(shared))
        state = normal.view(np.complex128) / np.linalg.norm(normal)
        ours, theirs = (
            cone.applied_to(np.pad(state, (0, (1 << len(order)) - len(state))), order)[: len(state)]
            for cone, order in zip(cones, orders, strict=True)
        )
        return float(np.linalg.norm(ours - theirs)), []
    gaps: dict[tuple[int, ...], float] = {}
    dropped = 0.0
    for (side, cone), sign in zip(sides, (1, -1), strict=True):
        if not cone.as_sum:
            return None, []
        dropped += cone.as_sum.dropped
        own = sum(1 << qubit for qubit in side.inputs)
        qubits = [side.inputs[index] for index in shared]
        for (x, z), weight in cone.as_sum.weights.items():
            if not x & ~own:
                key = tuple((x >> q & 1) ^ 3 * (z >> q & 1) for q in qubits)
                gaps[key] = gaps.get(key, 0.0) + sign * weight
    worst = dict(zip(shared, max(gaps, key=lambda key: abs(gaps[key]), default=()), strict=False))
    paulis = [worst.get(index, 0) for index in range(len(first.inputs))]
    return sum(map(abs, gaps.values())) + dropped, paulis
