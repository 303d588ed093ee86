"""This module lifts pytket's gates and unitary boxes, by what its documentation says they are."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from math import pi
from typing import Any

import numpy as np
from pytket import OpType

from qdiff_adapters import lift_gates
from qdiff_adapters.circuit import CTRL, INV, Gate
from qdiff_adapters.circuit.gates import gate, turn
from qdiff_adapters.lift_gates import controls, defined, exchange, modified, pauli_rotation, placed
from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.pytket.commands import Reader
from qdiff_adapters.pytket.gates import OP_TYPES

_IN_TABLE = {kind: name for name, kind in OP_TYPES.items()}
# A gate of the table, under a control for each further qubit.
_CONTROLLED = {
    "CS": gate("s", 0),
    "CSdg": gate("sdg", 0),
    "CSXdg": gate("sxdg", 0),
    **dict.fromkeys(("V", "CV"), turn("rx", pi / 2, 0)),
    **dict.fromkeys(("Vdg", "CVdg"), turn("rx", -pi / 2, 0)),
}


def _about(axes: Sequence[float], gates: Sequence[Gate]) -> list[Gate]:
    """Returns the gates with each qubit's X axis turned towards Y by its angle."""
    there, back = ([turn("rz", way * a, q) for q, a in enumerate(axes)] for way in (-1, 1))
    return [*there, *gates, *back]


def _phased_x(width: int, angle: float, axis: float) -> list[Gate]:
    return _about([axis] * width, [turn("rx", angle, qubit) for qubit in range(width)])


def _tk2(_: int, xx: float, yy: float, zz: float) -> list[Gate]:
    return [turn("rxx", xx, 0, 1), *pauli_rotation("YY", (0, 1), yy), turn("rzz", zz, 0, 1)]


def _fsim(_: int, theta: float, phi: float) -> list[Gate]:
    return [*exchange(2 * theta), turn("cp", -phi, 0, 1)]


# Each takes the number of qubits, and the angles in radians.
_COMPOSITE: dict[str, Callable[..., Sequence[Gate]]] = {
    "TK1": lambda _, a, b, c: [turn("rz", c, 0), turn("rx", b, 0), turn("rz", a, 0)],
    "TK2": _tk2,
    "GPI": lambda _, axis: _about([axis], [gate("x", 0)]),
    "GPI2": lambda _, axis: _phased_x(1, pi / 2, axis),
    "AAMS": lambda _, angle, *axes: _about(axes, [turn("rxx", angle, 0, 1)]),
    "PhasedXX": lambda _, angle, axis: _about([axis] * 2, [turn("rxx", angle, 0, 1)]),
    **dict.fromkeys(("PhasedX", "NPhasedX", "TwinPhasedX"), _phased_x),
    "PhaseGadget": lambda width, angle: pauli_rotation("Z" * width, range(width), angle),
    "YYPhase": lambda _, angle: pauli_rotation("YY", (0, 1), angle),
    "ZZMax": lambda _: [turn("rzz", pi / 2, 0, 1)],
    "XXPhase3": lambda _, angle: [turn("rxx", angle, *pair) for pair in ((0, 1), (1, 2), (0, 2))],
    "ECR": lambda _: [*pauli_rotation("ZX", (0, 1), pi / 2), gate("x", 0)],
    "BRIDGE": lambda _: [gate("cx", 0, 2)],
    "ISWAP": lambda _, angle: exchange(-angle),
    "ISWAPMax": lambda _: exchange(-pi),
    "PhasedISWAP": lambda _, twist, angle: exchange(-angle, 2 * twist),
    "ESWAP": lambda _, a: [*_tk2(2, a / 2, a / 2, a / 2), *lift_gates.phase(-a / 4)],
    "FSim": _fsim,
    "Sycamore": lambda _: _fsim(2, pi / 2, pi / 6),
}


def reordering(sources: Sequence[int], qubits: Sequence[int]) -> list[Gate]:
    swaps = lift_gates.permutation(sources)
    return [placed(each, [qubits[at] for at in each.qubits]) for each in swaps]


class GateLifter:
    """This lifts unitary operations, with these values for their symbols."""

    def __init__(self, values: Mapping[str, float], trusted: set[str]) -> None:
        self._values, self._trusted = values, trusted
        self._boxes: dict[int, tuple[Any, Gate]] = {}  # the box is kept, so its id stays its own

    def radians(self, half_turns: Any) -> float:
        if symbols := getattr(half_turns, "free_symbols", None):
            half_turns = half_turns.subs({each: self._values[each.name] for each in symbols})
        try:
            return float(half_turns) * pi
        except TypeError:
            raise NoMeaning(f"the angle {half_turns} is no real number") from None

    def on(self, op: Any, qubits: Sequence[int]) -> list[Gate]:
        return [placed(self._whole(op), qubits)]

    def _whole(self, op: Any) -> Gate:
        """Returns the operation as one gate on qubits 0, 1 and so on."""
        name, width = op.type.name, op.n_qubits
        if hasattr(op, "get_circuit"):
            if id(op) not in self._boxes:
                self._boxes[id(op)] = op, self._box(op)
            return self._boxes[id(op)][1]
        angles = tuple(map(self.radians, op.params))
        if name in _IN_TABLE:
            return Gate(_IN_TABLE[name], tuple(range(width)), angles)
        if name in _COMPOSITE:
            return defined(name, width, _COMPOSITE[name](width, *angles))
        if name in _CONTROLLED or name.startswith("Cn"):
            base = _CONTROLLED.get(name) or Gate(name[2:].lower(), (0,), angles)
            return modified(base, *[CTRL] * (width - 1))
        if op.free_symbols():
            raise NoMeaning(f"{name} is known only by its matrix, and has symbols")
        self._trusted.add(name)
        return lift_gates.of_matrix(name, op.get_unitary())

    def _box(self, box: Any) -> Gate:
        kind, name, width = box.type, box.type.name, box.n_qubits
        if kind == OpType.QControlBox:
            return modified(self._whole(box.get_op()), *controls(box.get_control_state_bits()))
        if kind in (OpType.Unitary1qBox, OpType.Unitary2qBox, OpType.Unitary3qBox):
            return lift_gates.of_matrix(name, box.get_matrix())
        if kind == OpType.CustomGate:
            own = {a.name: self.radians(v) / pi for a, v in zip(box.gate.args, box.params)}
            inner = GateLifter({**self._values, **own}, self._trusted)
            return defined(box.gate.name, width, inner._gates_of(box.gate.definition))
        if (gates := self._by_meaning(box, range(width))) is None:
            if kind != OpType.CircBox:
                self._trusted.add(name)
            gates = self._gates_of(box.get_circuit())
        return defined(name, width, gates)

    def _by_meaning(self, box: Any, qubits: range) -> Sequence[Gate] | None:
        """Returns the gates of a box whose unitary does not depend on how it is synthesised."""
        kind = box.type
        if kind == OpType.DiagonalBox:
            return lift_gates.diagonal(np.angle(box.get_diagonal()), qubits)
        if kind == OpType.ConjugationBox:
            compute, uncompute = self._whole(box.get_compute()), box.get_uncompute()
            last = modified(compute, INV) if uncompute is None else self._whole(uncompute)
            return [compute, self._whole(box.get_action()), last]
        if kind in (OpType.MultiplexorBox, OpType.MultiplexedRotationBox):
            cases = box.get_bitstring_op_pair_list()
            return [modified(self._whole(op), *controls(values)) for values, op in cases]
        if kind == OpType.PauliExpBox:
            gadgets = [(box.get_paulis(), box.get_phase())]
        elif kind == OpType.PauliExpPairBox:
            gadgets = list(zip(box.get_paulis_pair(), box.get_phase_pair()))
        elif kind == OpType.PauliExpCommutingSetBox:
            gadgets = box.get_paulis()
        else:
            return None
        return [
            each
            for paulis, angle in gadgets
            for each in pauli_rotation([p.name for p in paulis], qubits, self.radians(angle))
        ]

    def _gates_of(self, circuit: Any) -> list[Gate]:
        body = Reader(0, self.on, reordering).read(circuit, range(circuit.n_qubits), {})
        gates = [each for each in body if isinstance(each, Gate)]  # and not its barriers
        return [*lift_gates.phase(self.radians(circuit.phase)), *gates]
