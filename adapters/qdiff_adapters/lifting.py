"""The way back: from an SDK's own circuit to the operations of `circuit`."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from qdiff_adapters.circuit import (
    Circuit,
    Condition,
    Equals,
    Gate,
    If,
    Measure,
    Not,
    Store,
    While,
)
from qdiff_adapters.script import Script

MAX_MATRIX_QUBITS = 8  # its gates grow as 4 ** qubits


class NoMeaning(Exception):
    """An operation has no meaning on qubits and bits. The message names it."""


class Matrix(NamedTuple):
    """A gate known only by the SDK's matrix. It stands where a `Gate` has its `definition`."""

    name: str
    values: Any  # the gate's first qubit is the most significant
    # A `Definition`, where the SDK documents that it compiles the gate to this approximation.
    approximation: Any = None


class Lifted(NamedTuple):
    """Any gate of the table and any modifier may be used, and every global phase is kept."""

    # Its qubits are in the SDK's sorted order, and its bit registers are the outputs.
    # Names may be any text. If the SDK's circuit measures nothing, neither does this.
    circuit: Circuit
    scratch_bits: int = 0  # that follow the outputs
    # The SDK's operations whose meaning was taken from its own matrix or definition.
    trusted: Sequence[str] = ()
    # Of a compiled circuit: the qubit on which each of the source's qubits starts, and ends.
    layout: tuple[Sequence[int], Sequence[int]] | None = None


@dataclass(frozen=True)
class Lifter:
    """How an adapter takes its SDK's own circuits. None of these changes what it is given."""

    is_circuit: Callable[[Any], bool]
    # By a file's suffix: (script, its text, or the path of a binary one) -> its circuit.
    # In a file of several, the keys that lead to the circuit follow as further arguments.
    readers: Mapping[str, Callable[..., Any]]
    parameters: Callable[[Any], Sequence[str]]  # the names of those that are unbound
    # Gives every parameter its value. The functions below see only what this returns.
    bind: Callable[[Script, Any, Mapping[str, float]], Any]
    lift: Callable[[Any], Lifted]  # raises NoMeaning
    # (script, circuit, final, idle) -> a native, with the qubits and bits numbered as `lift` does.
    # `final` is empty, or else the circuit measures nothing and these measurements are to be added.
    # `idle` qubits have no gate, and are to be left out with their measurements.
    adopt: Callable[[Script, Any, Sequence[Measure], Sequence[int]], Any]
    length: Callable[[Any], int]  # how many operations it has at the top level
    keep: Callable[[Script, Any, Sequence[int]], Any]  # with only these of them
    circuit_of: Callable[[Any], Any]  # the SDK's own circuit in a native
    # The SDK's own qubits, in the order of `lift`. Observables name them. By default, numbers do.
    qubits: Callable[[Any], Sequence[Any]] = lambda _: ()
    # Those that it measures, and whether it returns just their expectation values.
    observables: Callable[[Any], tuple[Sequence[Any], bool]] = lambda _: ((), False)
    # (a native, what `lift` made of its circuit) -> `placing.Places`
    places: Callable[[Any, Circuit], Any] | None = None
    # (script, a user's circuit) -> it, with standard operations for those of one backend alone.
    standardised: Callable[[Script, Any], Any] = lambda _, circuit: circuit
    seed: Callable[[Script], None] = lambda _: None  # seeds the SDK before a user's function runs


def encode(circuit: Circuit, scratch_bits: int = 0) -> bytes:
    """In rows like those that `circuit.decode` reads."""
    encoder = _Encoder()
    body = encoder.operations(circuit.body)
    fields = {
        "qubits": circuit.qubit_registers,
        "bits": circuit.bit_registers,
        "scratch": scratch_bits,
        "definitions": encoder.definitions,
        "body": body,
    }
    return json.dumps(fields, separators=(",", ":"), default=_plain).encode()


def digest_of(lifted: Lifted) -> str:
    """Returns a hash of all but the names of registers and definitions, which SDKs may make up."""
    encoder, circuit = _Encoder(with_names=False), lifted.circuit
    body = encoder.operations(circuit.body)
    sizes = [[row[1:] for row in rows] for rows in (circuit.qubit_registers, circuit.bit_registers)]
    parts = sizes, lifted.scratch_bits, lifted.layout, encoder.definitions, body
    return hashlib.blake2b(json.dumps(parts, default=_plain).encode(), digest_size=12).hexdigest()


def _plain(value: Any) -> Any:
    return list(value) if isinstance(value, range) else value.tolist()  # NumPy's numbers


class _Encoder:
    def __init__(self, with_names: bool = True) -> None:
        self._with_names = with_names
        self.definitions: list[Any] = []
        self._numbers: dict[int, int] = {}  # by `id`, since hashing would walk the bodies

    def operations(self, body: Sequence[Any]) -> list[Any]:
        return [
            ("gate", op.name, op.qubits, op.params, op.modifiers, None)
            if type(op) is Gate and op.definition is None
            else self._operation(op)
            for op in body
        ]

    def _operation(self, op: Any) -> Any:
        if isinstance(op, Gate):
            number = self._number(op.definition)
            return "gate", self._name(op), op.qubits, (), op.modifiers, number
        if isinstance(op, Store):
            return "store", op.bit, _condition(op.value)
        if isinstance(op, If):
            return "if", _condition(op.condition), *map(self.operations, (op.then, op.otherwise))
        if isinstance(op, While):
            return "while", _condition(op.condition), self.operations(op.body)
        return type(op).__name__.lower(), *op

    def _name(self, named: Any) -> str:
        return str(named.name) if self._with_names else ""

    def _number(self, definition: Any) -> int:
        if id(definition) not in self._numbers:
            if isinstance(definition, Matrix):
                values, rough = np.asarray(definition.values, complex), definition.approximation
                other = None if rough is None else self._number(rough)
                row: Any = "matrix", values.real, values.imag, other, self._name(definition)
            else:
                row = "gates", definition.num_qubits, self.operations(definition.body)
            self._numbers[id(definition)] = len(self.definitions)
            self.definitions.append(row)
        return self._numbers[id(definition)]


def _condition(condition: Condition) -> Any:
    if isinstance(condition, Equals):
        return "equals", condition.bits, hex(condition.value)
    if isinstance(condition, Not):
        return "not", _condition(condition.operand)
    return condition.operator, *map(_condition, condition.operands)
