"""These are QDiff's mutators, which change a circuit's meaning but not how its loops end."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from random import Random

from qdiff.generate.palette import Palette, random_angle
from qdiff.generate.sites import Site, gaps, gate_sites, sites_in
from qdiff.generate.wires import LoopWires, Wires, wires_of
from qdiff.ir.compact import is_measured
from qdiff_adapters.circuit import Circuit, Gate, Measure

Mutator = Callable[[Circuit, Random], Circuit | None]


def _free_qubits(circuit: Circuit, loop_wires: Wires) -> list[int]:
    return [qubit for qubit in range(circuit.num_qubits) if qubit not in loop_wires]


def _free_gate(
    circuit: Circuit, rng: Random, suits: Callable[[Gate], object]
) -> tuple[Site, Gate, list[int]] | None:
    """Picks a gate that no loop depends on, with all the qubits that are as free at its place."""
    loop_wires = LoopWires(circuit)
    found = [
        (site, gate)
        for site, gate in gate_sites(circuit)
        if suits(gate) and loop_wires.after(site).isdisjoint(gate.qubits)
    ]
    if not found:
        return None
    site, gate = rng.choice(found)
    return site, gate, _free_qubits(circuit, loop_wires.after(site))


def _free_gap(circuit: Circuit, rng: Random) -> tuple[Site, Wires] | None:
    """Picks a gap with a qubit that no loop depends on, and the wires to keep off there."""
    loop_wires = LoopWires(circuit)
    found = [site for site in gaps(circuit) if _free_qubits(circuit, loop_wires.before(site))]
    if not found:
        return None
    site = rng.choice(found)
    return site, loop_wires.before(site)


def insert_gate(circuit: Circuit, rng: Random) -> Circuit | None:
    if not (found := _free_gap(circuit, rng)):
        return None
    site, loop_wires = found
    gate = Palette.for_circuit(circuit, rng).gate(rng, _free_qubits(circuit, loop_wires))
    return site.splice(circuit, 0, [gate]) if gate else None


def delete_gate(circuit: Circuit, rng: Random) -> Circuit | None:
    found = _free_gate(circuit, rng, lambda gate: True)
    return found[0].splice(circuit, 1, []) if found else None


def replace_gate(circuit: Circuit, rng: Random) -> Circuit | None:
    if not (found := _free_gate(circuit, rng, lambda gate: gate.qubits)):
        return None
    site, old, _ = found
    palette = Palette.for_circuit(circuit, rng)
    others = palette.among([name for name in palette.kinds if name != old.name])
    new = others.gate_on(rng, old.qubits) or others.gate(rng, old.qubits)
    return site.splice(circuit, 1, [new]) if new else None


def change_angle(circuit: Circuit, rng: Random) -> Circuit | None:
    if not (found := _free_gate(circuit, rng, lambda gate: gate.params)):
        return None
    site, gate, _ = found
    params, place = list(gate.params), rng.randrange(len(gate.params))
    while params[place] == gate.params[place]:
        params[place] = random_angle(rng)
    return site.splice(circuit, 1, [replace(gate, params=tuple(params))])


def change_qubit(circuit: Circuit, rng: Random) -> Circuit | None:
    """Moves a gate to another qubit. If it is already on that one, the two change places."""
    if not (found := _free_gate(circuit, rng, lambda gate: gate.qubits)) or len(found[2]) < 2:
        return None
    site, gate, free = found
    old = rng.choice(gate.qubits)
    new = rng.choice([qubit for qubit in free if qubit != old])
    qubits = tuple({old: new, new: old}.get(qubit, qubit) for qubit in gate.qubits)
    return site.splice(circuit, 1, [replace(gate, qubits=qubits)])


def insert_measurement(circuit: Circuit, rng: Random) -> Circuit | None:
    if not (found := _free_gap(circuit, rng)):
        return None
    site, loop_wires = found
    bits = [bit for bit in circuit.output_bits if ~bit not in loop_wires]
    if not bits:
        return None
    measure = Measure(rng.choice(_free_qubits(circuit, loop_wires)), rng.choice(bits))
    return site.splice(circuit, 0, [measure])


def delete_measurement(circuit: Circuit, rng: Random) -> Circuit | None:
    loop_wires = LoopWires(circuit)
    found = [
        site
        for site in sites_in(circuit.body)
        if isinstance(measure := site.operation, Measure)
        and loop_wires.after(site).isdisjoint(wires_of(measure))
    ]
    changed = rng.choice(found).splice(circuit, 1, []) if found else None
    return changed if changed and is_measured(changed) else None


MUTATORS: list[Mutator] = [
    insert_gate,
    delete_gate,
    replace_gate,
    change_angle,
    change_qubit,
    insert_measurement,
    delete_measurement,
]
