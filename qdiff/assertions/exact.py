"""This module checks claims on the reference, all in one simulation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from qdiff import reference
from qdiff.assertions import outcomes
from qdiff.assertions.sites import NotCheckable, Site, Start, sites_in
from qdiff.inputs.circuits import narrowed, touched
from qdiff.inputs.states import vectors
from qdiff.ir.distribution import IMPOSSIBLE, Distribution, Keys, key_type
from qdiff.ir.matrices import Amplitudes
from qdiff.reference.branches import NEGLIGIBLE, Branches
from qdiff.reference.simulator import evolve
from qdiff.results.status import Ending, Failed, Held, Untested
from qdiff_adapters.circuit import Circuit, Operation, walk

# Below this, what a branch holds is mostly rounding.
UNREACHED = 1e-13
_PRODUCT = 1e-12  # the squared distance from a product state that counts as none
_BATCH_AMPLITUDES = 2**14


class Checked(NamedTuple):
    """This is the result of checking one site, from one input that reaches it."""

    site: Site
    start: Start
    ending: Ending
    message: str = ""


def check_exactly(circuit: Circuit, starts: Sequence[Start], max_qubits: int) -> Iterator[Checked]:
    """Yields each site's result, in the order of the starts, which share their qubits.

    Raises OutOfReach or EndlessLoop.
    """
    if not (sites := sites_in(circuit.body)):
        return
    last = max(place for place, op in enumerate(circuit.body) if sites_in([op]))
    body, inputs = circuit.body[: last + 1], starts[0].inputs
    kept = sorted(touched(body).union(inputs, *(site.qubits for site in sites)))
    reference.check_width(len(kept), max_qubits)
    narrow = narrowed(Circuit(circuit.qubit_registers, (), circuit.num_bits, body), kept)
    reference.check_reach(narrow)
    pairs = zip(walk(narrow.body), walk(body), strict=True)
    site_at = {id(run): written for run, written in pairs if isinstance(written, Site)}
    size = max(1, _BATCH_AMPLITUDES >> len(kept))
    for first in range(0, len(starts), size):
        yield from _Batch(narrow, kept, site_at, starts[first : first + size]).run()


class _Batch:
    """A batch runs several inputs as one mixture.

    A key holds the input's number above the circuit's bits.
    """

    def __init__(
        self, circuit: Circuit, kept: list[int], site_at: dict[int, Site], starts: Sequence[Start]
    ) -> None:
        self._circuit, self._kept, self._site_at, self._starts = circuit, kept, site_at, starts
        self._found: dict[tuple[int, int], Checked] = {}

    def run(self) -> list[Checked]:
        circuit, count = self._circuit, len(self._starts)
        inputs = [self._kept.index(qubit) for qubit in self._starts[0].inputs]
        keys: Keys = np.arange(count).astype(key_type(circuit.num_bits + count.bit_length()))
        states = vectors([each.state for each in self._starts], inputs, len(self._kept))
        branches = Branches(keys << circuit.num_bits, states)
        # What holds no site is not watched, so that its gates can be fused.
        for is_watched, run in groupby(circuit.body, self._holds_a_site):
            branches = evolve(run, branches, self._watch if is_watched else None)
        return [self._found[key] for key in sorted(self._found)]

    def _holds_a_site(self, operation: Operation) -> bool:
        return any(id(each) in self._site_at for each in walk([operation]))

    def _watch(self, operation: Operation, branches: Branches) -> None:
        if not (site := self._site_at.get(id(operation))):
            return
        bits, width = self._circuit.num_bits, len(site.qubits)
        axes = [self._kept.index(qubit) + 1 for qubit in reversed(site.qubits)]
        states = np.moveaxis(branches.states, axes, range(1, width + 1))
        states = states.reshape(len(branches), 1 << width, -1)
        keys = branches.keys.tolist()
        rows = sorted(range(len(keys)), key=keys.__getitem__)
        for number, group in groupby(rows, lambda row: keys[row] >> bits):
            own, start, key = list(group), self._starts[number], (number, site.number)
            if key in self._found and self._found[key].ending is not Held.AGREED:
                continue
            mine = states if len(rows) == 1 else states[own]
            if _weight(mine) < UNREACHED:
                continue
            try:
                why = _objection(site, start, [keys[row] & (1 << bits) - 1 for row in own], mine)
                self._found[key] = Checked(site, start, Failed.WRONG if why else Held.AGREED, why)
            except NotCheckable as error:
                self._found[key] = Checked(site, start, Untested.NOT_APPLICABLE, str(error))


def _weight(states: Amplitudes) -> float:
    return float(np.vdot(states, states).real)


def _objection(site: Site, start: Start, records: list[int], states: Amplitudes) -> str:
    """Returns why the claim is false, or an empty string.

    The axes of `states` are the branch, the site's value, and all the other qubits.
    """
    kind, width = site.claim.kind, len(site.qubits)
    if kind == "state":
        outside = 1 - _weight(site.subspace.conj() @ states) / _weight(states)
        return f"it lies outside with probability {outside:.3g}" if outside > IMPOSSIBLE else ""
    if kind in ("entangled", "separable"):
        for _, group in groupby(range(len(records)), records.__getitem__):
            own = states[list(group)]
            if _weight(own) >= UNREACHED and (why := _on_entanglement(site, own)):
                return why
        return ""
    weights = (states.real**2 + states.imag**2).sum(axis=2)
    rows, values = np.nonzero(weights > NEGLIGIBLE)
    whole = width + max(records).bit_length()
    keys = np.array(records, key_type(whole))[rows] << width | values.astype(key_type(whole))
    seen = outcomes.Seen(Distribution.collect(whole, keys, weights[rows, values]), width)
    p_value, why = outcomes.objection(site, start, seen)
    return "" if p_value else why


def _on_entanglement(site: Site, states: Amplitudes) -> str:
    width = len(site.qubits)
    tensor = np.moveaxis(states, 0, 1).reshape((2,) * width + (-1,)) / _weight(states) ** 0.5
    for number, (part, others) in enumerate(site.splits):
        axes = [width - 1 - place for place in (*part, *others)]
        split = tensor.transpose(*axes, width).reshape(1 << len(part), 1 << len(others), -1)
        distance, operands = _from_a_product(split), site.claim.operands
        name = operands[number].text if operands[1:] else f"qubit {number} of {operands[0].text}"
        if site.claim.kind == "entangled" and distance <= _PRODUCT:
            return f"{name} is in a product state with the rest"
        if site.claim.kind == "separable" and distance > _PRODUCT:
            return f"{name} and the rest are {distance**0.5:.3g} away from a product state"
    return ""


def _from_a_product(state: Amplitudes) -> float:
    """Returns |ρ(AB) − ρ(A) ⊗ ρ(B)|² for axes A, B and the rest, with no large density matrix."""

    def rows(tensor: Amplitudes, axis: int) -> Amplitudes:
        return np.moveaxis(tensor, axis, 0).reshape(tensor.shape[axis], -1)

    def purity(axis: int) -> float:
        own = rows(state, axis)
        return _weight(own @ own.conj().T if len(own) <= own.shape[1] else own.conj().T @ own)

    def times_density(axis: int) -> Amplitudes:
        own = rows(state, axis)
        image: Amplitudes = np.linalg.multi_dot([own, own.conj().T, own])
        return np.moveaxis(image.reshape(np.moveaxis(state, axis, 0).shape), 0, axis)

    shared = np.vdot(times_density(0), times_density(1)).real
    return float(purity(2) - 2 * shared + purity(0) * purity(1))
