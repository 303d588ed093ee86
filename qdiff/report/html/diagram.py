"""This module lays a circuit out: a wire for each qubit, and control flow as labelled frames."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from qdiff._text import counted
from qdiff.qasm.spelling import spell_condition
from qdiff.report.html import symbols
from qdiff.report.html.symbols import LARGE, PITCH, SMALL, Shape, Symbol
from qdiff.report.wording import one_line
from qdiff_adapters.circuit import (
    Barrier,
    Channel,
    Circuit,
    Definition,
    Gate,
    If,
    Measure,
    Operation,
    Register,
    Reset,
    Store,
    Undo,
    While,
    bodies_of,
    qubits_in,
    qubits_of,
    walk,
)
from qdiff_adapters.circuit.conditions import Condition

_MOST_OPERATIONS = 200
_MOST_WIRES = 32
_MOST_NESTING = 8
_MOST_DEFINITIONS = 4
_WIRES_THAT_MAY_IDLE = 8
_GAP = 12
_HEADER = 18  # the room for a frame's label
_FOOTER = 4


class TooLargeError(Exception):
    """The circuit is too large to draw. The message says in which way."""


@dataclass(frozen=True)
class Diagram:
    """A diagram is the SVG shapes of one circuit, with its size and its caption."""

    caption: str
    description: str
    width: int
    height: int
    shapes: list[Shape]


def diagrams(circuit: Circuit) -> list[Diagram]:
    """Returns diagrams of the circuit, and then of the first few of its own gates."""
    drawn = [_Layout(circuit).diagram()]
    pending = _definitions(circuit.body)
    for name, definition in pending:
        if len(drawn) > _MOST_DEFINITIONS:
            break
        pending += [each for each in _definitions(definition.body) if each not in pending]
        inputs = (Register("", 0, definition.num_qubits),)
        try:
            body = Circuit(inputs, (), 0, definition.body)
            drawn.append(_Layout(body).diagram(f"gate {one_line(name, 24)}"))
        except TooLargeError:
            break
    return drawn


def _definitions(body: Sequence[Operation]) -> list[tuple[str, Definition]]:
    gates = (each for each in islice(walk(body), _MOST_OPERATIONS) if isinstance(each, Gate))
    return list(dict.fromkeys((gate.name, gate.definition) for gate in gates if gate.definition))


class _Layout:
    def __init__(self, circuit: Circuit) -> None:
        operations = list(islice(walk(circuit.body), _MOST_OPERATIONS + 1))
        if len(operations) > _MOST_OPERATIONS:
            raise TooLargeError(f"it has over {_MOST_OPERATIONS} operations")
        qubits = qubits_in(circuit.body)
        if circuit.num_qubits <= _WIRES_THAT_MAY_IDLE:
            qubits = list(range(circuit.num_qubits))
        if len(qubits) > _MOST_WIRES:
            raise TooLargeError(f"it acts on over {_MOST_WIRES} qubits")
        nesting = _nesting(circuit.body, _MOST_NESTING)
        top = nesting * _HEADER + PITCH // 2
        self._circuit = circuit
        self._operations = len(operations)
        self._wires = {qubit: top + row * PITCH for row, qubit in enumerate(qubits)}
        self._height = max(self._wires.values(), default=top) + 32 + nesting * _FOOTER

    def diagram(self, caption: str = "") -> Diagram:
        circuit = self._circuit
        names = {y: _name(circuit.qubit_registers, qubit) for qubit, y in self._wires.items()}
        left = round(LARGE * max(map(len, names.values()), default=0)) + 8
        body = self._sequence(circuit.body, 0)
        width = round(left + body.width) + _GAP
        shapes = [symbols.text("name", left - 6, y + 4, name) for y, name in names.items()]
        shapes += [symbols.path("wire", f"M{left} {y}H{width}") for y in names]
        shapes.append(body.at(left + body.width / 2))
        if idle := circuit.num_qubits - len(names):
            caption = f"{caption} ({counted(idle, 'idle qubit')} not drawn)".lstrip()
        size = f"{counted(self._operations, 'operation')} on {counted(circuit.num_qubits, 'qubit')}"
        return Diagram(caption, f"Diagram of {size}", width, self._height, shapes)

    def _sequence(self, operations: Sequence[Operation], depth: int) -> Symbol:
        """Puts each operation in the first column in which all that it crosses is free."""
        columns: list[list[Symbol]] = []
        free: dict[object, int] = {}
        for operation in operations:
            lanes = self._lanes(operation)
            column = max(free.get(lane, 0) for lane in lanes)
            free.update(dict.fromkeys(lanes, column + 1))
            if column == len(columns):
                columns.append([])
            columns[column] += [self._symbol(operation, depth)]
        return _side_by_side(columns)

    def _lanes(self, operation: Operation) -> list[object]:
        heights = [self._wires[qubit] for qubit in qubits_of(operation)]
        if not heights:
            return [*self._wires.values(), "frames"]
        # Which of two writes to a bit comes last decides the outcome.
        bits = [("bit", operation.bit)] if isinstance(operation, Measure) else []
        return [*range(min(heights), max(heights) + 1, PITCH), *bits]

    def _symbol(self, operation: Operation, depth: int) -> Symbol:
        match operation:
            case Gate(qubits=()):
                return self._frame("{}({})".format(*symbols.gate_label(operation)), (), depth)
            case Gate():
                return symbols.gate_symbol(operation, self._wires)
            case Measure(qubit, bit):
                return symbols.measure_symbol(self._wires[qubit], self._bit(bit))
            case Reset(qubit):
                return symbols.reset_symbol(self._wires[qubit])
            case Barrier(qubits):
                return symbols.barrier_symbol([self._wires[qubit] for qubit in qubits])
            case Store(bit, value):
                return self._frame(f"{self._bit(bit)} = {self._spell(value)}", (), depth)
            case Channel(qubits):
                return symbols.gate_symbol(Gate("noise", qubits), self._wires)
            case Undo(gates):
                return self._frame("inverse of", gates, depth)
            case While(condition, body):
                return self._frame(f"while {self._spell(condition)}", body, depth)
            case If(condition, then, otherwise):
                arms = [self._frame(f"if {self._spell(condition)}", then, depth)]
                arms += [self._frame("else", otherwise, depth)] if otherwise else []
                return _side_by_side([[arm] for arm in arms], gap=0)

    def _frame(self, label: str, body: Sequence[Operation], depth: int) -> Symbol:
        inside = self._sequence(body, depth + 1)
        width = max(inside.width, SMALL * len(label) + _GAP)
        top = depth * _HEADER + 1
        outline = symbols.rectangle("frame", width, top, self._height - 1 - depth * _FOOTER)
        heading = symbols.text("heading", 6 - width / 2, top + 13, label)
        return Symbol(width, [outline, heading, *inside.shapes])

    def _bit(self, bit: int) -> str:
        return _name(self._circuit.bit_registers, bit)

    def _spell(self, condition: Condition) -> str:
        registers = {tuple(each.indices): each.name for each in self._circuit.bit_registers}
        return one_line(spell_condition(condition, self._bit, registers), 60)


def _side_by_side(columns: list[list[Symbol]], gap: int = _GAP) -> Symbol:
    widths = [max(symbol.width for symbol in column) for column in columns]
    whole = Symbol(sum(widths) + gap * (len(widths) + 1))
    left = gap - whole.width / 2
    for column, width in zip(columns, widths, strict=True):
        whole.shapes.extend(symbol.at(left + width / 2) for symbol in column)
        left += width + gap
    return whole


def _nesting(operations: Sequence[Operation], allowed: int) -> int:
    if allowed < 0:
        raise TooLargeError(f"its blocks are nested over {_MOST_NESTING} deep")
    # What has no qubits of its own is drawn as a frame across all wires.
    framed = [body for op in operations if not qubits_of(op) for body in bodies_of(op) or [()]]
    return max((1 + _nesting(body, allowed - 1) for body in framed), default=0)


def _name(registers: Sequence[Register], index: int) -> str:
    for register in registers:
        if index in register.indices:
            place = index - register.start
            return f"{one_line(register.name, 16)}[{place}]" if register.name else str(place)
    return f"bit{index}"
