"""This module draws random angles and gates, and the neighbours that tempt an optimiser."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import pi
from random import Random

from qdiff.ir.modifiers import ADJOINTS, inverse
from qdiff_adapters.circuit import CTRL, INV, NEGCTRL, Circuit, Gate, Modifier, walk
from qdiff_adapters.circuit.gates import GATES, GateKind

PAULIS = ("x", "y", "z")
CLIFFORD = (*PAULIS, "h", "s", "sdg", "sx", "sxdg", "id", "cx", "cy", "cz", "swap")
# The one-qubit gates that commute with Z, and with X.
ABOUT_Z = ("z", "s", "sdg", "t", "tdg", "rz", "p", "u1")
ABOUT_X = ("x", "sx", "sxdg", "rx")

_SELF_INVERSE = (*PAULIS, "id", "h", "cx", "cy", "cz", "ch", "swap", "ccx", "cswap", "c3x", "c4x")


def random_angle(rng: Random) -> float:
    sign = rng.choice((1, 1, -1))
    kind = rng.random()
    if kind < 0.35:
        return sign * rng.randint(1, 7) * pi / 4
    if kind < 0.5:
        return sign * rng.choice((0, 1, 2, 2, 2, 3, 4)) * pi
    if kind < 0.58:
        return sign * rng.choice((1, 2, 5)) * pi / rng.choice((3, 6, 8, 16))
    if kind < 0.62:
        return sign * rng.choice((1e-2, 1e-3, 1e-4, 1e-7, 1e-12))
    return sign * round(rng.uniform(0.05, rng.choice((pi, pi, 2 * pi, 5 * pi))), 3)


def plain_inverse(gate: Gate) -> Gate | None:
    """Returns the inverse as one gate with no more modifiers, if the table has such a gate."""
    name, params = gate.name, gate.params
    if gate.definition or name not in GATES or any(each.is_root for each in gate.modifiers):
        return None
    if name in _SELF_INVERSE:
        return gate
    if name in ADJOINTS:
        return replace(gate, name=ADJOINTS[name])
    if name == "u2":
        return replace(gate, params=(pi - params[1], pi - params[0]))
    if len(params) >= 3:  # the phases before and after the turn change places
        params = (params[0], params[2], params[1], *params[3:])
    return replace(gate, params=tuple(-angle for angle in params)) if params else None


@dataclass(frozen=True)
class Palette:
    """A palette holds the gates to draw from.

    `modifiers` are kinds of modifier, "root" or "many_controls".
    """

    kinds: Mapping[str, GateKind]
    modifiers: tuple[str, ...] = ()

    @classmethod
    def of(cls, names: Sequence[str], modifiers: tuple[str, ...] = ()) -> Palette:
        return cls({name: GATES[name] for name in names}, modifiers)

    @classmethod
    def for_circuit(cls, circuit: Circuit, rng: Random) -> Palette:
        """Picks mostly the circuit's own gates, so that a Clifford circuit tends to stay one."""
        gates = [op for op in walk(circuit.body) if isinstance(op, Gate)]
        names = [gate.name for gate in gates if not gate.definition]
        if rng.random() < 0.3:
            names += rng.sample([name for name in GATES if name != "gphase"], 4)
        modifiers = dict.fromkeys(each.kind for gate in gates for each in gate.modifiers)
        return cls.of([*names, "h"], tuple(modifiers))

    def among(self, names: Sequence[str]) -> Palette:
        return Palette({name: self.kinds[name] for name in names if name in self.kinds})

    def gate(self, rng: Random, qubits: Sequence[int]) -> Gate | None:
        """Draws a gate on some of `qubits`, or None if none is narrow enough."""
        names = [name for name, kind in self.kinds.items() if kind.num_qubits <= len(qubits)]
        if not names:
            return None
        name = rng.choice(names)
        kind = self.kinds[name]
        modifiers = self._modifiers(rng, len(qubits) - kind.num_qubits)
        width = kind.num_qubits + sum(each.is_control for each in modifiers)
        params = tuple(random_angle(rng) for _ in range(kind.num_params))
        return Gate(name, tuple(rng.sample(qubits, width)), params, modifiers)

    def gate_on(self, rng: Random, qubits: tuple[int, ...]) -> Gate | None:
        """Draws a gate on all of `qubits`, in their order."""
        names = [name for name, kind in self.kinds.items() if kind.num_qubits == len(qubits)]
        gate = self.among(names).gate(rng, qubits)
        return gate and replace(gate, qubits=qubits)

    def inverse_of(self, gate: Gate) -> Gate | None:
        return inverse(gate) if "inv" in self.modifiers else plain_inverse(gate)

    def _modifiers(self, rng: Random, spare: int) -> tuple[Modifier, ...]:
        if not self.modifiers:
            return ()
        chosen: list[Modifier] = []
        for _ in range(rng.choice((0, 0, 1, 1, 1, 2, 3))):
            kind = rng.choice(self.modifiers)
            if kind == "inv":
                chosen.append(INV)
            elif kind == "pow":
                chosen.append(Modifier("pow", rng.choice((2, 2, 3, -1, -2, 0, 1, 4))))
            elif kind == "root":
                chosen.append(Modifier("pow", rng.choice((0.5, 0.5, 0.25, -0.5, 1.5, 0.3))))
            else:
                count = spare if kind == "many_controls" else min(spare, rng.choice((1, 1, 1, 2)))
                chosen += [NEGCTRL if kind == "negctrl" else CTRL] * count
                spare -= count
        return tuple(chosen)


Motif = Callable[[Gate, Palette, Random, Sequence[int]], list[Gate | None]]


def _alone(gate: Gate, palette: Palette, rng: Random, qubits: Sequence[int]) -> list[Gate | None]:
    return [gate]


def _cancelled(
    gate: Gate, palette: Palette, rng: Random, qubits: Sequence[int]
) -> list[Gate | None]:
    return [gate, palette.inverse_of(gate)]


def _repeated(
    gate: Gate, palette: Palette, rng: Random, qubits: Sequence[int]
) -> list[Gate | None]:
    """Returns the gate twice, with other angles and at times with its qubits in another order."""
    order = rng.sample(gate.qubits, len(gate.qubits)) if rng.random() < 0.3 else gate.qubits
    params = tuple(random_angle(rng) for _ in gate.params)
    return [gate, replace(gate, qubits=tuple(order), params=params)]


def _followed(
    gate: Gate, palette: Palette, rng: Random, qubits: Sequence[int]
) -> list[Gate | None]:
    return [gate, palette.gate_on(rng, gate.qubits)]


def _conjugated(
    gate: Gate, palette: Palette, rng: Random, qubits: Sequence[int]
) -> list[Gate | None]:
    outer = palette.among(PAULIS).gate(rng, gate.qubits) if rng.random() < 0.6 else None
    outer = outer or palette.gate(rng, gate.qubits)
    return [outer, gate, outer and palette.inverse_of(outer)]


def _straddled(
    gate: Gate, palette: Palette, rng: Random, qubits: Sequence[int]
) -> list[Gate | None]:
    """Returns the gate between two turns about one axis, which merge if they commute with it."""
    axis = palette.among(rng.choice((ABOUT_X, ABOUT_Z)))
    wire = rng.sample(gate.qubits or qubits, 1)
    return [axis.gate(rng, wire), gate, axis.gate(rng, wire)]


_MOTIFS: list[Motif] = [_alone, _cancelled, _repeated, _followed, _conjugated, _straddled]
_MOTIF_WEIGHTS = [8, 1, 1, 2, 2, 1]


def neighbours(palette: Palette, rng: Random, qubits: Sequence[int]) -> list[Gate]:
    """Draws one to three gates that may cancel, merge, commute or conjugate each other."""
    gate = palette.gate(rng, qubits)
    if gate is None:
        return []
    motif = rng.choices(_MOTIFS, _MOTIF_WEIGHTS)[0]
    return [each for each in motif(gate, palette, rng, qubits) if each]
