"""This module takes modified gates apart, and puts them together."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from qdiff_adapters.circuit import CTRL, INV, NEGCTRL, Barrier, Gate, Modifier, Undo
from qdiff_adapters.circuit.gates import GATES

Control = tuple[int, int]  # a qubit, and the value at which it lets the gate act
# These gates of the table undo each other.
ADJOINTS = {"s": "sdg", "sdg": "s", "t": "tdg", "tdg": "t", "sx": "sxdg", "sxdg": "sx"}


def split_controls(gate: Gate) -> tuple[tuple[Control, ...], Gate]:
    """Returns a gate's controls, which commute with `inv` and `pow`, and the gate without them."""
    if not gate.modifiers:
        return (), gate
    values = [int(modifier.kind == "ctrl") for modifier in gate.modifiers if modifier.is_control]
    powers = tuple(modifier for modifier in gate.modifiers if not modifier.is_control)
    bare = Gate(gate.name, gate.qubits[len(values) :], gate.params, powers, gate.definition)
    return tuple(zip(gate.qubits, values, strict=False)), bare


def controlled(gate: Gate, controls: Sequence[Control]) -> Gate:
    qubits = tuple(qubit for qubit, _ in controls) + gate.qubits
    modifiers = tuple(CTRL if value else NEGCTRL for _, value in controls) + gate.modifiers
    return Gate(gate.name, qubits, gate.params, modifiers, gate.definition)


def whole_exponent(powers: Iterable[Modifier]) -> int | None:
    """Returns the one exponent that `inv` and `pow` modifiers come to, or None for a root."""
    exponent = 1
    for modifier in powers:
        if modifier.is_root:
            return None
        exponent *= -1 if modifier.kind == "inv" else int(modifier.exponent)
    return exponent


def inverse(gate: Gate) -> Gate:
    modifiers = gate.modifiers[1:] if gate.modifiers[:1] == (INV,) else (INV, *gate.modifiers)
    return Gate(gate.name, gate.qubits, gate.params, modifiers, gate.definition)


def undone(gates: Sequence[Gate]) -> list[Gate]:
    """Returns the gates that undo these."""
    return [inverse(gate) for gate in reversed(gates)]


def inverses(undo: Undo) -> tuple[Gate, ...]:
    """Returns what `undo` means, in plain gates."""
    return tuple(undone(undo.body))


def body_of(bare: Gate, inverted: bool = False) -> list[Gate | Barrier]:
    """Returns a gate's definition or expansion on its own qubits, and ignores its modifiers."""
    body: Sequence[Gate | Barrier]
    if bare.definition:
        body = bare.definition.body
    else:
        expansion = GATES[bare.name].expansion
        assert expansion is not None, f"{bare.name} is a primitive"
        body = expansion(*bare.params)
    placed: list[Gate | Barrier] = []
    for inner in body:
        qubits = tuple(bare.qubits[qubit] for qubit in inner.qubits)
        if isinstance(inner, Barrier):
            placed.append(Barrier(qubits))
        else:
            gate = Gate(inner.name, qubits, inner.params, inner.modifiers, inner.definition)
            placed.append(inverse(gate) if inverted else gate)
    return placed[::-1] if inverted else placed
