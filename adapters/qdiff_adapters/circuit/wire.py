"""This module writes circuits as JSON and reads them back, for the host and the workers alike."""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from qdiff_adapters.circuit.conditions import Condition, Equals, Logic, Not
from qdiff_adapters.circuit.operations import (
    Barrier,
    Channel,
    Circuit,
    Definition,
    Gate,
    If,
    Library,
    Matrix,
    Measure,
    Modifier,
    Operation,
    Register,
    Reset,
    Source,
    Store,
    Undo,
    While,
)


def encode(
    given: Circuit | Source,
    with_names: bool = True,
    angle: Callable[[float], Any] = float,
    identity: Callable[[Definition], Hashable] = id,
) -> bytes:
    """Returns the JSON of a circuit, without its observables, or of a text.

    Without names, a user's gate is named after its definition when it is read. `angle` gives a
    parameter's JSON. Definitions of the same `identity` are written once.
    """
    fields: dict[str, Any] = {"qubits": given.qubit_registers, "bits": given.bit_registers}
    if isinstance(given, Source):
        final = [(each.qubit, each.bit) for each in given.final]
        fields.update(text=given.text, version=given.version, final=final)
    else:
        encoder = _Encoder(with_names, angle, identity)
        body = encoder.operations(given.body)
        fields.update(num_bits=given.num_bits, definitions=encoder.definitions, body=body)
    return json.dumps(fields, separators=(",", ":"), default=_plain).encode()


def decode(
    payload: bytes,
    of_matrix: Callable[[Matrix], Any] = lambda matrix: matrix,
    of_constant: Callable[[str], float] = float,
) -> Circuit | Source:
    """Returns what `encode` wrote. The definitions are named `g0`, `g1` and so on.

    `of_matrix` gives what stands for a `Matrix`, and `of_constant` for NaN or an infinity.
    """
    fields = json.loads(payload, parse_constant=of_constant)
    qubits, bits = (tuple(map(Register._make, fields[kind])) for kind in ("qubits", "bits"))
    if "text" in fields:
        final = tuple(Measure(*each) for each in fields["final"])
        return Source(fields["text"], fields["version"], qubits, bits, final)
    definitions: list[Definition] = []
    for row in fields["definitions"]:
        if row[0] == "matrix":
            _, name, real, imaginary, other = row
            values = [[*map(complex, *parts)] for parts in zip(real, imaginary)]
            made = of_matrix(Matrix(name, values, None if other is None else definitions[other]))
        else:
            _, width, rows, library = row
            body = _operations(rows, definitions)
            made = Definition(width, body, library and Library(*library), f"g{len(definitions)}")
        definitions.append(made)
    qubits, bits = (tuple(each for each in group if each.size) for group in (qubits, bits))
    return Circuit(qubits, bits, fields["num_bits"], _operations(fields["body"], definitions))


def _plain(value: Any) -> Any:
    return list(value) if isinstance(value, range) else value.tolist()  # NumPy's numbers


class _Encoder:
    def __init__(
        self,
        with_names: bool,
        angle: Callable[[float], Any],
        identity: Callable[[Definition], Hashable],
    ) -> None:
        self.definitions: list[Any] = []
        self._with_names = with_names
        self._angle = angle
        self._identity = identity
        self._numbers: dict[Hashable, int] = {}

    def operations(self, body: Iterable[Operation]) -> list[Any]:
        """Returns a row for each operation. That of a plain gate, the commonest, is short."""
        angle = self._angle
        return [
            ("gate", op.name, op.qubits, [*map(angle, op.params)] if op.params else ())
            if type(op) is Gate and op.definition is None and not op.modifiers
            else self._operation(op)
            for op in body
        ]

    def _operation(self, op: Operation) -> Any:
        if isinstance(op, Gate):
            if op.definition is None:
                angles = [*map(self._angle, op.params)]
                return "call", op.name, op.qubits, angles, op.modifiers, None
            name = op.name if self._with_names else None
            return "call", name, op.qubits, (), op.modifiers, self._number(op.definition)
        if isinstance(op, Measure):
            return "measure", op.qubit, op.bit
        if isinstance(op, Barrier):
            return "barrier", op.qubits
        if isinstance(op, Reset):
            return "reset", op.qubit
        if isinstance(op, Channel):
            pairs = [[[(z.real, z.imag) for z in row] for row in each] for each in op.kraus]
            return "channel", op.qubits, pairs, op.name if self._with_names else ""
        if isinstance(op, Store):
            return "store", op.bit, _condition_row(op.value)
        if isinstance(op, If):
            return "if", _condition_row(op.condition), *map(self.operations, op.bodies)
        if isinstance(op, While):
            return "while", _condition_row(op.condition), self.operations(op.body)
        if isinstance(op, Undo):
            return "undo", self.operations(op.body)
        raise TypeError(f"{op} must be lowered before it is sent")

    def _number(self, definition: Definition) -> int:
        key = self._identity(definition)
        if key not in self._numbers:
            row = self._definition(definition)
            self._numbers[key] = len(self.definitions)
            self.definitions.append(row)
        return self._numbers[key]

    def _definition(self, definition: Definition | Matrix) -> Any:
        if isinstance(definition, Matrix):
            name, values, rough = definition
            other = None if rough is None else self._number(rough)
            return "matrix", name if self._with_names else "", values.real, values.imag, other
        if library := definition.library:
            # Lowering leaves a library operation only for an adapter that has no use for its body.
            return "gates", definition.num_qubits, (), (library.kind, library.payload())
        return "gates", definition.num_qubits, self.operations(definition.body), None


def _operations(rows: Iterable[Any], definitions: Sequence[Definition]) -> tuple[Any, ...]:
    return tuple(
        [
            Gate(row[1], tuple(row[2]), tuple(row[3]))
            if row[0] == "gate"
            else _operation(row, definitions)
            for row in rows
        ]
    )


def _operation(row: Sequence[Any], definitions: Sequence[Definition]) -> Operation:
    kind = row[0]
    if kind == "call":
        _, name, qubits, params, pairs, number = row
        modifiers = tuple([Modifier(word, float(exponent)) for word, exponent in pairs])
        definition = None if number is None else definitions[number]
        name = definitions[number].name if name is None else name
        return Gate(name, tuple(qubits), tuple(params), modifiers, definition)
    if kind == "measure":
        return Measure(row[1], row[2])
    if kind == "barrier":
        return Barrier(tuple(row[1]))
    if kind == "reset":
        return Reset(row[1])
    if kind == "channel":
        kraus = (tuple(tuple(complex(*z) for z in line) for line in each) for each in row[2])
        return Channel(tuple(row[1]), tuple(kraus), row[3])
    if kind == "store":
        return Store(row[1], _condition(row[2]))
    if kind == "if":
        return If(_condition(row[1]), *(_operations(arm, definitions) for arm in row[2:]))
    if kind == "while":
        return While(_condition(row[1]), _operations(row[2], definitions))
    if kind == "undo":
        return Undo(_operations(row[1], definitions))
    raise TypeError(f"there is no operation of the kind {kind}")


def _condition_row(condition: Condition) -> Any:
    if isinstance(condition, Equals):
        # Python refuses a decimal number of over 4,300 digits.
        return "equals", condition.bits, hex(condition.value)
    if isinstance(condition, Not):
        return "not", _condition_row(condition.operand)
    return condition.operator, *map(_condition_row, condition.operands)


def _condition(row: Sequence[Any]) -> Condition:
    if row[0] == "equals":
        return Equals(tuple(row[1]), int(row[2], 16))
    if row[0] == "not":
        return Not(_condition(row[1]))
    return Logic(row[0], tuple(map(_condition, row[1:])))
