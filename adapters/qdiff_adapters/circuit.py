"""A circuit as an adapter receives it: already lowered to what the adapter `Accepts`."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Union


class Equals(NamedTuple):
    """`bits`, least significant first, spell `value`. With no bits, 0 is true and 1 is false."""

    bits: Sequence[int]
    value: int


class Not(NamedTuple):
    operand: Condition


class Logic(NamedTuple):
    operator: str  # and, or, xor
    operands: Sequence[Condition]


Condition = Union[Equals, Not, Logic]


class Modifier(NamedTuple):
    kind: str  # ctrl, negctrl, inv, pow
    exponent: float


class Library(NamedTuple):
    """A library operation. docs/library.md gives each kind's payload, which comes as JSON does."""

    kind: str
    payload: Mapping[str, Any]


class Definition(NamedTuple):
    """A user's gate with its arguments bound. `name` is a unique, legal identifier."""

    name: str
    num_qubits: int
    body: Sequence[Gate | Barrier]
    library: Library | None = None  # only of a kind that is accepted; the body is then empty


class Gate(NamedTuple):
    """Modifiers stand outermost first. Each control takes a qubit from the front of `qubits`."""

    name: str
    qubits: Sequence[int]
    params: Sequence[float]
    modifiers: Sequence[Modifier]
    definition: Definition | None


class Barrier(NamedTuple):
    qubits: Sequence[int]


class Measure(NamedTuple):
    qubit: int
    bit: int


class Reset(NamedTuple):
    qubit: int


class Store(NamedTuple):
    bit: int
    value: Condition


class If(NamedTuple):
    condition: Condition
    then: Sequence[Operation]
    otherwise: Sequence[Operation]


class While(NamedTuple):
    condition: Condition
    body: Sequence[Operation]


class Undo(NamedTuple):
    """The SDK's own inverse of these gates, taken as one circuit. At the top level only."""

    body: Sequence[Gate]


Operation = Union[Gate, Barrier, Measure, Reset, Store, If, While, Undo]


class Register(NamedTuple):
    name: str
    start: int
    size: int


class Circuit(NamedTuple):
    """The registers cover all qubits and bits in order, under unique and harmless names."""

    qubit_registers: Sequence[Register]
    bit_registers: Sequence[Register]
    body: Sequence[Operation]

    @property
    def num_qubits(self) -> int:
        return sum(register.size for register in self.qubit_registers)

    @property
    def num_bits(self) -> int:
        return sum(register.size for register in self.bit_registers)


class Source(NamedTuple):
    """OpenQASM text for an SDK's importer, with the numbers that its qubits and bits stand for."""

    text: str
    version: int
    # As declared, in order. Physical qubits are one register, named "$".
    qubit_registers: Sequence[Register]
    # The declared outputs. A bit that the text declares besides is of no interest.
    bit_registers: Sequence[Register]
    # Measurements that the text lacks, to be added at the end. Their bits may be in no register.
    final: Sequence[Measure]

    @property
    def num_qubits(self) -> int:
        return sum(register.size for register in self.qubit_registers)


def decode(payload: bytes) -> Circuit | Source:
    fields = json.loads(payload)
    qubits, bits = ([Register(*each) for each in fields[kind]] for kind in ("qubits", "bits"))
    if "text" in fields:
        final = [Measure(*each) for each in fields["final"]]
        return Source(fields["text"], fields["version"], qubits, bits, final)
    definitions: list[Definition] = []
    for name, num_qubits, body, *library in fields["definitions"]:
        operation = Library(*library[0]) if library else None
        definitions.append(Definition(name, num_qubits, _operations(body, definitions), operation))
    return Circuit(qubits, bits, _operations(fields["body"], definitions))


def _operations(rows: list[Any], definitions: list[Definition]) -> list[Any]:
    return [_operation(row[0], row[1:], definitions) for row in rows]


def _operation(kind: str, fields: list[Any], definitions: list[Definition]) -> Operation:
    if kind == "gate":
        name, qubits, params, modifiers, number = fields
        definition = None if number is None else definitions[number]
        return Gate(name, qubits, params, [Modifier(*each) for each in modifiers], definition)
    if kind == "store":
        return Store(fields[0], _condition(fields[1]))
    if kind == "if":
        return If(_condition(fields[0]), *(_operations(arm, definitions) for arm in fields[1:]))
    if kind == "while":
        return While(_condition(fields[0]), _operations(fields[1], definitions))
    if kind == "undo":
        return Undo(_operations(fields[0], definitions))
    plain: Operation = {"barrier": Barrier, "measure": Measure, "reset": Reset}[kind](*fields)
    return plain


def _condition(row: list[Any]) -> Condition:
    if row[0] == "equals":
        return Equals(row[1], int(row[2], 16))
    if row[0] == "not":
        return Not(_condition(row[1]))
    return Logic(row[0], [_condition(operand) for operand in row[1:]])
