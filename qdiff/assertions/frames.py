"""This module finds gates that turn the subspace of a claim onto basis states."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from qdiff.assertions.sites import NotCheckable, Site, Start
from qdiff.ir.library import dense
from qdiff.ir.matrices import Amplitudes
from qdiff.ir.modifiers import undone
from qdiff_adapters.circuit import Gate

_MOST_LISTED = 16  # qubits, on whose every value an expression is tried
_MOST_IN_A_STATE = 10
_MOST_IN_A_SUBSPACE = 6


class Frame(NamedTuple):
    """A frame is a change of basis in which a claim can be measured.

    After `gates` the claim holds just if `zeros` are 0 and `others` hold an `allowed` value.
    """

    gates: Sequence[Gate]
    zeros: Sequence[int]
    others: Sequence[int] = ()
    allowed: Sequence[int] = (0,)
    is_clifford: bool = True

    @property
    def is_whole(self) -> bool:
        """Says whether `zeros` alone decide the claim, because `others` may hold any value."""
        return len(self.allowed) == 1 << len(self.others)


def frame_of(site: Site, start: Start) -> Frame:
    """Returns the frame of the site's claim from this start, or raises NotCheckable."""
    qubits = site.qubits
    if not site.claim.is_of_each_run:
        raise NotCheckable("no single run can refute this claim; the statistical method checks it")
    if site.reads_bits:
        raise NotCheckable("the claim reads bits; the statistical method checks it")
    if site.claim.kind == "zero":
        return Frame((), qubits)
    if site.claim.kind == "expression":
        if len(qubits) > _MOST_LISTED:
            raise NotCheckable(f"the expression is on more than {_MOST_LISTED} qubits")
        return _of_values([v for v in range(1 << len(qubits)) if site.holds(v, 0, start)], qubits)
    rows = site.subspace
    (support,) = np.nonzero(np.linalg.norm(rows, axis=0) > 1e-9)
    if len(support) == len(rows):
        return _of_values(support.tolist(), qubits)
    most = _MOST_IN_A_STATE if len(rows) == 1 else _MOST_IN_A_SUBSPACE
    if len(qubits) > most:
        raise NotCheckable(f"no circuit is made for such a subspace of more than {most} qubits")
    return _of_state(rows[0], qubits) if len(rows) == 1 else _of_subspace(rows, qubits)


def _of_values(values: Sequence[int], qubits: Sequence[int]) -> Frame:
    """Returns a frame for these values, in which CNOTs clear each parity of other qubits."""
    if not values:
        return Frame((), (), (), ())
    rows: dict[int, int] = {}  # in reduced echelon form, by their leading bits
    for value in values:
        left = value ^ values[0]
        for lead, row in rows.items():
            if left >> lead & 1:
                left ^= row
        if left:
            lead = left.bit_length() - 1
            rows = {each: row ^ left if row >> lead & 1 else row for each, row in rows.items()}
            rows[lead] = left
    fixed = [place for place in range(len(qubits)) if place not in rows]
    gates = [Gate("x", (q,)) for place, q in enumerate(qubits) if values[0] >> place & 1]
    gates += [
        Gate("cx", (qubits[lead], qubits[place]))
        for lead, row in rows.items()
        for place in fixed
        if row >> place & 1
    ]
    allowed = [sum(((v ^ values[0]) >> at & 1) << i for i, at in enumerate(rows)) for v in values]
    return Frame(gates, [qubits[each] for each in fixed], [qubits[each] for each in rows], allowed)


def _of_state(vector: Amplitudes, qubits: Sequence[int]) -> Frame:
    if (gates := _clifford_unpreparation(vector, qubits)) is not None:
        return Frame(gates, qubits)
    preparation = placed(dense.State.of(vector).gates(), qubits[::-1])
    return Frame(undone(preparation), qubits, is_clifford=False)


def _clifford_unpreparation(vector: Amplitudes, qubits: Sequence[int]) -> list[Gate] | None:
    import stim

    try:
        tableau = stim.Tableau.from_state_vector(vector, endian="little")
    except ValueError:
        return None
    # Stim rounds to the nearest stabilizer state, and answers in single precision.
    found = tableau.to_state_vector(endian="little").astype(np.complex128)
    if abs(np.vdot(found, vector)) ** 2 < (1 - 1e-10) * np.vdot(found, found).real:
        return None
    return [
        Gate(each.name.lower(), tuple(qubits[target.value] for target in group))
        for each in tableau.inverse().to_circuit("elimination")
        for group in each.target_groups()
    ]


def _of_subspace(rows: Amplitudes, qubits: Sequence[int]) -> Frame:
    from qdiff.ir.lowering.shannon import decompose  # which loads SciPy

    unitary = np.linalg.svd(rows)[2].conj()  # its first rows span the same subspace
    low = (len(rows) - 1).bit_length()
    gates = decompose(unitary, qubits[::-1])
    return Frame(gates, qubits[low:], qubits[:low], range(len(rows)), is_clifford=False)


def placed(gates: Iterable[Gate], qubits: Sequence[int]) -> list[Gate]:
    return [replace(gate, qubits=tuple(qubits[each] for each in gate.qubits)) for gate in gates]
