"""Circuits and texts as `qdiff_adapters.circuit.decode` reads them."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from qdiff.ir.circuit import (
    Barrier,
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
)
from qdiff.ir.conditions import Condition, Equals, Logic, Not
from qdiff.ir.symbolic import expression_of


@dataclass(frozen=True)
class Payload:
    data: bytes
    key: str

    @classmethod
    def of(cls, **fields: object) -> Payload:
        data = json.dumps(fields, separators=(",", ":")).encode()
        return cls(data, hashlib.blake2b(data, digest_size=12).hexdigest())


def circuit_payload(circuit: Circuit) -> Payload:
    encoder = _Encoder()
    body = encoder.operations(circuit.body)
    return Payload.of(
        qubits=_covering("q", circuit.qubit_registers, circuit.num_qubits),
        bits=_covering("c", circuit.bit_registers, circuit.num_bits),
        definitions=encoder.definitions,
        body=body,
    )


def source_payload(text: str, version: int, read: Circuit, final: Iterable[Measure]) -> Payload:
    """`read` is what we make of the text, and `final` the measurements that the text lacks."""
    return Payload.of(
        text=text,
        version=version,
        qubits=[(each.name, each.start, each.size) for each in read.qubit_registers],
        bits=[(each.name, each.start, each.size) for each in read.bit_registers],
        final=[(measure.qubit, measure.bit) for measure in final],
    )


def _covering(prefix: str, registers: Sequence[Register], total: int) -> list[tuple[str, int, int]]:
    """The same boundaries under plain names: a user's name may be one that an SDK reserves."""
    edges = sorted({0, total}.union(*((each.start, each.start + each.size) for each in registers)))
    return [
        (prefix if len(edges) == 2 else f"{prefix}{number}", start, edges[number + 1] - start)
        for number, start in enumerate(edges[:-1])
    ]


class _Encoder:
    def __init__(self) -> None:
        self.definitions: list[Any] = []
        self._numbers: dict[Definition, int] = {}

    def operations(self, body: Iterable[Operation]) -> list[Any]:
        return [self._operation(operation) for operation in body]

    def _operation(self, operation: Operation) -> Any:
        match operation:
            case Gate(name, qubits, params, modifiers, definition):
                number = self._number(definition) if definition else None
                pairs = [(modifier.kind, modifier.exponent) for modifier in modifiers]
                label = name if number is None else self.definitions[number][0]
                angles = [*map(expression_of, params)]
                return "gate", label, qubits, angles, pairs, number
            case Barrier(qubits):
                return "barrier", qubits
            case Measure(qubit, bit):
                return "measure", qubit, bit
            case Reset(qubit):
                return "reset", qubit
            case Store(bit, value):
                return "store", bit, _condition(value)
            case If(condition, then, otherwise):
                return "if", _condition(condition), *map(self.operations, (then, otherwise))
            case While(condition, body):
                return "while", _condition(condition), self.operations(body)
            case Undo(gates):
                return "undo", self.operations(gates)
        raise TypeError(f"{operation} must be lowered before it is sent")

    def _number(self, definition: Definition) -> int:
        if definition not in self._numbers:
            # Lowering leaves a library operation only for an adapter that has no use for its body.
            library = [(e.kind, e.payload()) for e in [definition.library] if e]
            body = [] if library else self.operations(definition.body)
            number = self._numbers[definition] = len(self.definitions)
            self.definitions.append((f"g{number}", definition.num_qubits, body, *library))
        return self._numbers[definition]


def _condition(condition: Condition) -> Any:
    match condition:
        case Equals(bits, value):
            return "equals", bits, hex(value)  # decimal is refused past 4,300 digits
        case Not(operand):
            return "not", _condition(operand)
        case Logic(operator, operands):
            return operator, *map(_condition, operands)
