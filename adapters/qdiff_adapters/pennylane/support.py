"""This module tracks the basis states that a circuit may be in, to check a template's bounds.

The set may hold too many states but never too few, so a bound that it keeps is truly kept.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from qdiff_adapters.circuit import INV, Definition, Gate
from qdiff_adapters.circuit.gates import gate
from qdiff_adapters.lift_gates import placed
from qdiff_adapters.lift_labelled import controlled, raised
from qdiff_adapters.pennylane.arithmetic import Bound, Formula

Control = tuple[Any, int]

_MAX_STATES = 2**16  # of wires that depend on each other
_MAX_GROUP = 62  # wires, whose values are the digits of one integer
_MAX_STEPS = 100_000  # gates followed in one operation

_DIAGONAL = {"id", "gphase", "z", "s", "t", "p", "u1", "rz", "cz", "cp", "crz", "rzz"}
_FLIPS = {"x", "y", "cx", "cy", "ccx"}  # of the last qubit, where the others are 1
_ON_LAST = {"ch", "crx", "cry"}


class Notes(NamedTuple):
    """These notes say what is known of some lifted gates, by the `id` of their definitions."""

    formulas: dict[int, tuple[Gate, Formula]]
    transforms: dict[int, Gate]  # Fourier transforms


class _Group(NamedTuple):
    wires: tuple[Any, ...]  # the first is the lowest digit
    states: Any

    def digit(self, wire: Any) -> Any:
        return self.states >> self.wires.index(wire) & 1


class _TooLong(Exception):
    pass


class Support:
    """A support is the basis states that may have an amplitude, as a product of groups of wires."""

    def __init__(self, notes: Notes) -> None:
        self.keeps_bounds = True
        self._notes = notes
        self._groups: dict[Any, _Group] = {}  # a wire that has none is 0
        # By each of its wires, a register whose states are those before its Fourier transform.
        self._transformed: dict[Any, tuple[Any, ...]] = {}
        self._steps = 0

    def after(self, whole: Gate, is_certain: bool = True) -> Support:
        """Returns the support once the gate has acted, and whether this gate kept its bounds."""
        made = self._copy()
        coin = object()  # stands for a condition on measurements
        if not is_certain:
            made._free([coin])
        try:
            made._apply(whole, [] if is_certain else [(coin, 1)])
        except _TooLong:
            made._free(whole.qubits)
            made.keeps_bounds = False
        return made

    def after_preparation(self, register: Sequence[Any], states: Any) -> Support:
        """Returns the support once a register has been set to spell one of these numbers."""
        made = self._copy()
        made._free(register)
        made._store(_Group(tuple(register)[::-1], np.asarray(states, dtype=np.int64)))
        return made

    def after_measurement(self, wire: Any, is_reset: bool, is_certain: bool) -> Support:
        if is_reset:
            return self.after_preparation([wire], [0] if is_certain else [0, 1])
        made = self._copy()
        made._leave_fourier([wire])
        return made

    def _copy(self) -> Support:
        made = Support(self._notes)
        made._groups, made._transformed = dict(self._groups), dict(self._transformed)
        return made

    def _apply(self, whole: Gate, outer: Sequence[Control]) -> None:
        values = [int(kind == "ctrl") for kind, _ in whole.modifiers if kind.endswith("ctrl")]
        controls, wires = [*outer, *zip(whole.qubits, values)], tuple(whole.qubits[len(values) :])
        powers = [
            -1.0 if kind == "inv" else exponent
            for kind, exponent in whole.modifiers
            if not kind.endswith("ctrl")
        ]
        self._leave_fourier(wire for wire, _ in controls)
        if any(power != int(power) for power in powers):
            self._free(wires)
            self.keeps_bounds = False  # a root mixes in what the gate does to other inputs
            return
        exponent = int(np.prod(powers))
        self._steps += abs(exponent)
        if self._steps > _MAX_STEPS:
            raise _TooLong
        for _ in range(abs(exponent)):
            if isinstance(whole.definition, Definition):
                self._defined(whole.definition, wires, controls, exponent < 0)
            else:
                self._plain("" if whole.definition else whole.name, wires, controls)

    def _plain(self, name: str, wires: tuple[Any, ...], controls: Sequence[Control]) -> None:
        self._leave_fourier(wires)
        if name in _FLIPS:
            self._flip(wires[-1], [*controls, *((wire, 1) for wire in wires[:-1])])
        elif name in ("swap", "cswap"):
            *ones, first, second = wires
            for pair in ((first, second), (second, first), (first, second)):
                self._apply(controlled(gate("cx", *pair), ones, [1] * len(ones)), controls)
        elif name not in _DIAGONAL:
            self._free(wires[-1:] if name in _ON_LAST else wires)

    def _defined(
        self, body: Definition, wires: tuple[Any, ...], controls: Sequence[Control], inverted: bool
    ) -> None:
        if id(body) in self._notes.transforms and not controls:
            if inverted and self._is_transformed(wires):
                self._take_as_plain(wires)
                return
            if not inverted:
                self._leave_fourier(wires)
                self._transformed.update(dict.fromkeys(wires, wires))
                return
        if id(body) not in self._notes.formulas:
            self._all(body.body, wires, controls, inverted)
            return
        lifted, formula = self._notes.formulas[id(body)]
        here = dict(zip(lifted.qubits, wires))
        register = tuple(here[wire] for wire in formula.fourier_register)
        bounds = [Bound([here[wire] for wire in on], limit) for on, limit in formula.bounds]
        if register and not self._is_transformed(register):
            self._free(register)
        self._take_as_plain(register)
        # An inverse is as promised where its result is an input that the template takes.
        self._check(() if inverted else bounds)
        self._all(formula.before_fourier if register else formula.gates, here, controls, inverted)
        self._check(bounds if inverted else ())
        self._transformed.update(dict.fromkeys(register, register))

    def _all(
        self, gates: Sequence[Any], wires: Any, controls: Sequence[Control], inverted: bool
    ) -> None:
        for each in reversed(gates) if inverted else gates:
            moved = placed(each, [wires[qubit] for qubit in each.qubits])
            self._apply(raised(moved, INV) if inverted else moved, controls)

    def _check(self, bounds: Iterable[Bound]) -> None:
        for register, limit in bounds:
            self._leave_fourier(register)
            largest = 0
            for group in self._groups_of(register):
                shares = (
                    group.digit(wire).astype(object) << power
                    for power, wire in enumerate(reversed(register))
                    if wire in group.wires
                )
                largest += np.max(sum(shares))
            self.keeps_bounds &= largest < limit

    def _flip(self, target: Any, controls: Sequence[Control]) -> None:
        undecided = []
        for wire, value in controls:
            is_met = self._group(wire).digit(wire) == value
            if not is_met.any():
                return
            if not is_met.all():
                undecided.append((wire, value))
        joint, *others = self._groups_of([target, *(wire for wire, _ in undecided)])
        for other in others:
            wires = joint.wires + other.wires
            if len(joint.states) * len(other.states) > _MAX_STATES or len(wires) > _MAX_GROUP:
                self._free([target])
                return
            joint = _Group(
                wires, (other.states[:, None] << len(joint.wires) | joint.states).ravel()
            )
        flips = np.ones_like(joint.states)
        for wire, value in undecided:
            flips &= joint.digit(wire) == value
        self._store(joint._replace(states=joint.states ^ flips << joint.wires.index(target)))

    def _free(self, wires: Sequence[Any]) -> None:
        """Lets each of these wires be 0 or 1, whatever the others hold."""
        self._leave_fourier(wires)
        for wire in wires:
            group = self._group(wire)
            place = group.wires.index(wire)
            rest = group.states >> place + 1 << place | group.states & (1 << place) - 1
            self._store(_Group(group.wires[:place] + group.wires[place + 1 :], np.unique(rest)))
            self._store(_Group((wire,), np.arange(2, dtype=np.int64)))

    def _is_transformed(self, register: tuple[Any, ...]) -> bool:
        return self._transformed.get(register[0]) == register

    def _take_as_plain(self, register: Iterable[Any]) -> None:
        for wire in register:
            self._transformed.pop(wire, None)

    def _leave_fourier(self, wires: Iterable[Any]) -> None:
        for wire in wires:
            if register := self._transformed.get(wire):
                self._take_as_plain(register)
                self._free(register)

    def _group(self, wire: Any) -> _Group:
        return self._groups.get(wire) or _Group((wire,), np.zeros(1, dtype=np.int64))

    def _groups_of(self, wires: Iterable[Any]) -> list[_Group]:
        return list({group.wires: group for group in map(self._group, wires)}.values())

    def _store(self, group: _Group) -> None:
        self._groups.update(dict.fromkeys(group.wires, group))
