"""This module makes circuits that a named pass takes, and is likely to change.

A pass has a few patterns, and its bugs lie just beside them. So these circuits are narrow, and
have few kinds of gate, mostly those of a circuit that the pass has changed before.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from qdiff.generate.palette import Palette, neighbours
from qdiff.workers import Catalogue, Route
from qdiff.workers.user_pass import UserPass
from qdiff_adapters.circuit import Barrier, Circuit, Gate, If, Measure, Operation, Reset, walk
from qdiff_adapters.circuit.conditions import Equals
from qdiff_adapters.circuit.gates import GATES

_COMMON = ("h", "x", "z", "s", "t", "rx", "ry", "rz", "cx", "cx", "cz", "swap")
_ANY = tuple(name for name, kind in GATES.items() if 0 < kind.num_qubits <= 3)


def watched_steps(route: Route, catalogue: Catalogue) -> list[str]:
    """Returns the names of the route's steps that are tested only by a circuit that they change."""
    offers = (catalogue.steps[step.name] for step in route.steps)
    return [each.name for each in offers if each.stage == "compile" and not each.binds_late]


def dense_circuit(rng: Random, changed: Circuit | None, needs: UserPass | None) -> Circuit:
    takes = sorted(needs.takes) if needs else []
    known = [op.name for op in walk(changed.body if changed else ()) if isinstance(op, Gate)]
    known = [name for name in known if name in (takes or _ANY)]
    names = rng.sample(known, min(len(known), 3)) if rng.random() < 0.6 else []
    names += rng.choices(takes or _COMMON, k=rng.randint(1, 2) if names else 3)
    names += rng.choices(takes or _ANY, k=rng.randint(0, 1))
    palette = Palette.of(names)
    width = max(rng.choice((1, 2, 2, 3, 3, 4)), *(GATES[name].num_qubits for name in names))
    is_dynamic = not (needs and needs.needs_static) and rng.random() < 0.2
    body: list[Operation] = [*_superposition(rng, width, takes)]
    for _ in range(rng.randint(3, 12)):
        gates = neighbours(palette, rng, range(width))
        body += _interrupted(rng, gates, width) if is_dynamic and rng.random() < 0.4 else gates
    if takes:
        body = [op for op in body if all(e.name in takes for e in walk([op]) if type(e) is Gate)]
    return Circuit.of(width, width, [*body, *(Measure(q, q) for q in range(width))])


def _superposition(rng: Random, width: int, takes: Sequence[str]) -> list[Gate]:
    """Returns gates that spread each qubit, since |0...0> hides a lost control or phase."""
    spreading = [name for name in ("ry", "u", "u3", "rx", "h", "sx") if name in (takes or GATES)]
    return [
        Gate(
            name,
            (q,),
            tuple(round(rng.uniform(0.4, 2.7), 2) for _ in range(GATES[name].num_params)),
        )
        for name in spreading[:1]
        for q in range(width)
    ]


def _interrupted(rng: Random, gates: list[Gate], width: int) -> list[Operation]:
    """Returns the gates with something among them that a pass must not look through."""
    qubit, bit = rng.choice(gates[0].qubits), rng.randrange(width)
    first, *rest = gates
    guarded: list[Operation] = [Measure(bit, bit), If(Equals((bit,), 1), (first,))]
    obstacles: list[Operation] = [Measure(qubit, bit), Reset(qubit), Barrier((qubit,))]
    return [*(guarded if rng.random() < 0.4 else [first, rng.choice(obstacles)]), *rest]
