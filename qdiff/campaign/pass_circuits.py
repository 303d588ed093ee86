"""This module makes circuits that a named pass takes, and is likely to change.

A pass has a few patterns, and its bugs lie just beside them. So these circuits are narrow, and
have few kinds of gate, mostly those of a circuit that the pass has changed before.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from qdiff.generate.palette import Palette, neighbours
from qdiff.ir.modifiers import controlled, inverse
from qdiff.workers import Catalogue, Route
from qdiff.workers.user_pass import UserPass
from qdiff_adapters.circuit import Barrier, Circuit, Gate, If, Measure, Operation, Reset, walk
from qdiff_adapters.circuit.conditions import Condition, Equals, any_of, negate, parity_of
from qdiff_adapters.circuit.gates import GATES

_COMMON = ("h", "x", "z", "s", "t", "rx", "ry", "rz", "cx", "cx", "cz", "swap")
_ANY = tuple(name for name, kind in GATES.items() if 0 < kind.num_qubits <= 3)
# The gates that are another gate under controls, as `cx` is `x` under one.
_CONTROLLED = {name: name.lstrip("c") for name in _ANY if name.lstrip("c") in _ANY}
_CONTROLLED = {name: bare for name, bare in _CONTROLLED.items() if name not in (bare, "cu")}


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
    has_modifiers = bool(needs) and not takes and rng.random() < 0.35
    if has_modifiers:
        names.append(rng.choice(("cx", rng.choice([*_CONTROLLED]))))
    palette = Palette.of(names)
    width = max(rng.choice((1, 2, 2, 3, 3, 4)), *(GATES[name].num_qubits for name in names))
    is_dynamic = not (needs and needs.needs_static) and rng.random() < 0.2
    # A user's pass is also judged on another input, and must meet qubits that no gate has touched.
    is_bare = bool(needs and rng.random() < (0.15 if needs.needs_zeros else 0.4))
    body: list[Operation] = [] if is_bare else [*_superposition(rng, width, takes)]
    for _ in range(rng.randint(3, 12)):
        gates = neighbours(palette, rng, range(width))
        if has_modifiers:
            gates = [_modified(rng, gate) if rng.random() < 0.5 else gate for gate in gates]
        is_interrupted = is_dynamic and rng.random() < 0.4
        body += _interrupted(rng, gates, width, bool(needs)) if is_interrupted else gates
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


def _modified(rng: Random, gate: Gate) -> Gate:
    """Returns a controlled gate with some of its controls open, or else the gate's inverse."""
    if not (bare := _CONTROLLED.get(gate.name)):
        return inverse(gate) if rng.random() < 0.3 else gate
    count = len(gate.name) - len(bare)
    values = rng.randrange(2**count - 1)
    controls = [(qubit, values >> place & 1) for place, qubit in enumerate(gate.qubits[:count])]
    return controlled(Gate(bare, gate.qubits[count:], gate.params), controls)


def _condition(rng: Random, width: int) -> Condition:
    """Returns a test of the whole register: a value, an inequality, a mask or a parity."""
    bits, values = tuple(range(width)), range(2**width)
    value, mask = rng.choice(values), rng.choice(values[1:])
    return rng.choice(
        [
            Equals(bits, value),
            negate(Equals(bits, value)),
            any_of(*(Equals(bits, each) for each in values if each != value)),
            any_of(*(Equals(bits, each) for each in values if each < mask)),
            any_of(*(Equals(bits, each) for each in values if each >= mask)),
            any_of(*(Equals(bits, each) for each in values if each & mask == value & mask)),
            parity_of(*(Equals((bit,), 1) for bit in bits if mask >> bit & 1)),
        ]
    )


def _interrupted(rng: Random, gates: list[Gate], width: int, is_rich: bool) -> list[Operation]:
    """Returns the gates with something among them that a pass must not look through."""
    qubit, bit = rng.choice(gates[0].qubits), rng.randrange(width)
    first, *rest = gates
    guarded: list[Operation] = [Measure(bit, bit), If(Equals((bit,), 1), (first,))]
    if is_rich and rng.random() < 0.6:
        otherwise = tuple(rest[:1]) if rng.random() < 0.3 else ()
        choice = If(_condition(rng, width), (first,), otherwise)
        guarded = [*(Measure(q, q) for q in range(width)), choice]
    obstacles: list[Operation] = [Measure(qubit, bit), Reset(qubit), Barrier((qubit,))]
    return [*(guarded if rng.random() < 0.4 else [first, rng.choice(obstacles)]), *rest]
