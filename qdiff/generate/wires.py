"""This module treats qubits and bits alike as wires, and finds which decide whether loops end."""

from __future__ import annotations

from qdiff.generate.sites import Site
from qdiff.ir.compact import used_bits
from qdiff_adapters.circuit import (
    Body,
    Circuit,
    Gate,
    If,
    Measure,
    Operation,
    Reset,
    Store,
    While,
    has_loop,
    qubits_in,
)
from qdiff_adapters.circuit.conditions import Condition, bits_of

# Qubit q is the wire q, and bit b is the wire ~b.
Wires = frozenset[int]


def wires_of(operation: Operation) -> Wires:
    return frozenset([*qubits_in([operation]), *(~bit for bit in used_bits([operation]))])


def _read_by(condition: Condition) -> Wires:
    return frozenset(~bit for bit in bits_of(condition))


class LoopWires:
    """This finds, at each site, the wires from which anything can still reach a loop's condition.

    Whatever is done to the other wires there, every loop runs as often as it did.
    """

    def __init__(self, circuit: Circuit) -> None:
        # By the block's id. A block that stands in two places gets the wires of both.
        self._wires: dict[tuple[int, int], Wires] = {}
        if has_loop(circuit.body):
            self._before_block(circuit.body, frozenset())

    def before(self, site: Site) -> Wires:
        return self._wires.get((id(site.block), site.index), frozenset())

    def after(self, site: Site) -> Wires:
        return self._wires.get((id(site.block), site.index + 1), frozenset())

    def _before_block(self, block: Body, wires: Wires) -> Wires:
        for index in range(len(block), -1, -1):
            if index < len(block):
                wires = self._before(block[index], wires)
            key = id(block), index
            self._wires[key] = wires | self._wires.get(key, frozenset())
        return wires

    def _before(self, operation: Operation, wires: Wires) -> Wires:
        match operation:
            case Gate(_, qubits) if not wires.isdisjoint(qubits):
                return wires.union(qubits)
            case Measure(qubit, bit) if ~bit in wires:
                return wires - {~bit} | {qubit}
            case Reset(qubit):
                return wires - {qubit}
            case Store(bit, value) if ~bit in wires:
                return wires - {~bit} | _read_by(value)
            case If(condition):
                arms = [self._before_block(arm, wires) for arm in operation.bodies]
                matters = has_loop([operation]) or not wires.isdisjoint(wires_of(operation))
                return _read_by(condition).union(*arms) if matters else wires
            case While(condition, body):
                wires |= _read_by(condition)
                while not (needed := self._before_block(body, wires)) <= wires:
                    wires |= needed
        return wires
