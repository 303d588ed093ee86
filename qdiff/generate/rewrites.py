"""These are QDiff's equivalent rewrites.

Each changes one place, or returns None if it finds none.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from random import Random

from qdiff.generate.palette import ABOUT_X, ABOUT_Z
from qdiff.generate.sites import Site, gaps, gate_sites
from qdiff_adapters.circuit import Circuit, Gate, Operation
from qdiff_adapters.circuit.gates import GATES

Rewrite = Callable[[Circuit, Random], Circuit | None]

_PAIRS = ("h", "x", "y", "cz", "cx", "swap")


def _is_plain(gate: Gate, *names: str) -> bool:
    return gate.name in names and not gate.modifiers and not gate.definition


def _plain_sites(circuit: Circuit, *names: str) -> list[tuple[Site, Gate]]:
    return [(site, gate) for site, gate in gate_sites(circuit) if _is_plain(gate, *names)]


def _expand(
    circuit: Circuit, rng: Random, name: str, *parts: tuple[str, *tuple[int, ...]]
) -> Circuit | None:
    """Replaces one gate of this name by `parts`.

    Each part is a gate's name, and the places of its qubits among those of the old gate.
    """
    found = _plain_sites(circuit, name)
    if not found:
        return None
    site, old = rng.choice(found)
    new = [Gate(part[0], tuple(old.qubits[place] for place in part[1:])) for part in parts]
    return site.splice(circuit, 1, new)


def swap_to_cnots(circuit: Circuit, rng: Random) -> Circuit | None:
    return _expand(circuit, rng, "swap", ("cx", 0, 1), ("cx", 1, 0), ("cx", 0, 1))


def x_to_hssh(circuit: Circuit, rng: Random) -> Circuit | None:
    return _expand(circuit, rng, "x", ("h", 0), ("s", 0), ("s", 0), ("h", 0))


def z_to_ss(circuit: Circuit, rng: Random) -> Circuit | None:
    return _expand(circuit, rng, "z", ("s", 0), ("s", 0))


def s_to_tt(circuit: Circuit, rng: Random) -> Circuit | None:
    return _expand(circuit, rng, "s", ("t", 0), ("t", 0))


def cz_to_cnot(circuit: Circuit, rng: Random) -> Circuit | None:
    return _expand(circuit, rng, "cz", ("h", 1), ("cx", 0, 1), ("h", 1))


def cnot_to_cz(circuit: Circuit, rng: Random) -> Circuit | None:
    """Folds H·CX·H back into a CZ, or else turns a CX into H·CZ·H."""
    sandwiches = [
        (replace(site, index=site.index - 1), gate)
        for site, gate in _plain_sites(circuit, "cx")
        if 0 < site.index < len(site.block) - 1
        and site.block[site.index - 1] == site.block[site.index + 1] == Gate("h", gate.qubits[1:])
    ]
    if not sandwiches:
        return _expand(circuit, rng, "cx", ("h", 1), ("cz", 0, 1), ("h", 1))
    site, gate = rng.choice(sandwiches)
    return site.splice(circuit, 3, [Gate("cz", gate.qubits)])


def decompose_toffoli(circuit: Circuit, rng: Random) -> Circuit | None:
    half = ("cx", 1, 2), ("tdg", 2), ("cx", 0, 2), ("t", 2)
    controlled_s = ("t", 0), ("t", 1), ("cx", 0, 1), ("tdg", 1), ("cx", 0, 1)
    return _expand(circuit, rng, "ccx", ("h", 2), *half, *half, ("h", 2), *controlled_s)


def _neighbour(site: Site, qubits: tuple[int, ...], step: int) -> tuple[int, Gate] | None:
    """Returns the nearest gate on any of `qubits`, if only other gates lie between."""
    index = site.index + step
    while 0 <= index < len(site.block) and isinstance(other := site.block[index], Gate):
        if not set(qubits).isdisjoint(other.qubits):
            return index, other
        index += step
    return None


def _across_cnot(gate: Gate, cnot: Gate) -> list[Gate] | None:
    """Returns what a one-qubit gate turns into on the other side of a CNOT."""
    on_control = gate.qubits == cnot.qubits[:1]
    if _is_plain(gate, *(ABOUT_Z if on_control else ABOUT_X)):
        return [gate]
    if _is_plain(gate, "x" if on_control else "z"):
        return [Gate(gate.name, (qubit,)) for qubit in cnot.qubits]
    return None


def commute_through_cnot(circuit: Circuit, rng: Random) -> Circuit | None:
    moves = [
        (site, cnot, found[0], moved)
        for site, cnot in _plain_sites(circuit, "cx")
        for qubit in cnot.qubits
        for step in (-1, 1)
        if (found := _neighbour(site, (qubit,), step)) and (moved := _across_cnot(found[1], cnot))
    ]
    if not moves:
        return None
    site, cnot, index, moved = rng.choice(moves)
    first, last = sorted((index, site.index))
    between = site.block[first + 1 : last]
    new: list[Operation]
    new = [*between, cnot, *moved] if index < site.index else [*moved, cnot, *between]
    return replace(site, index=first).splice(circuit, last - first + 1, new)


def insert_pair(circuit: Circuit, rng: Random) -> Circuit | None:
    names = [name for name in _PAIRS if GATES[name].num_qubits <= circuit.num_qubits]
    if not names:
        return None
    name = rng.choice(names)
    gate = Gate(name, tuple(rng.sample(range(circuit.num_qubits), GATES[name].num_qubits)))
    return rng.choice(gaps(circuit)).splice(circuit, 0, [gate, gate])


def remove_pair(circuit: Circuit, rng: Random) -> Circuit | None:
    pairs = [
        (site, found[0])
        for site, gate in _plain_sites(circuit, *_PAIRS)
        if (found := _neighbour(site, gate.qubits, 1)) and found[1] == gate
    ]
    if not pairs:
        return None
    site, last = rng.choice(pairs)
    return site.splice(circuit, last - site.index + 1, site.block[site.index + 1 : last])


REWRITES: list[Rewrite] = [
    swap_to_cnots,
    x_to_hssh,
    z_to_ss,
    s_to_tt,
    cz_to_cnot,
    cnot_to_cz,
    decompose_toffoli,
    commute_through_cnot,
    insert_pair,
    remove_pair,
]
