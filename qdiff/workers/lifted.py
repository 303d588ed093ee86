"""Circuits as `qdiff_adapters.lifting.encode` writes them."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

import numpy as np

from qdiff.ir.circuit import (
    Barrier,
    Circuit,
    Definition,
    Gate,
    If,
    Measure,
    Modifier,
    Operation,
    Register,
    Reset,
    Store,
    While,
)
from qdiff.ir.conditions import Condition, Equals, Logic, Not

_UNITARY = 1e-6  # SDKs accept about as much, and single precision stays within it


def decode(payload: bytes, approximated: bool = False) -> Circuit:
    """With `approximated`, a gate is what its SDK compiles it to. Raises ValueError."""
    fields = json.loads(payload, parse_constant=_refuse_number)
    definitions: list[Definition] = []
    for kind, *parts in fields["definitions"]:
        if kind == "gates":
            definitions.append(Definition(parts[0], _operations(parts[1], definitions)))
        elif approximated and parts[2] is not None:
            definitions.append(definitions[parts[2]])
        else:
            definitions.append(_of_matrix(np.array(parts[0]) + 1j * np.array(parts[1]), parts[3]))
    qubits, bits = (
        tuple(Register(name, start, size) for name, start, size in rows if size)
        for rows in (fields["qubits"], fields["bits"])
    )
    num_bits = sum(register.size for register in bits) + fields["scratch"]
    return Circuit(qubits, bits, num_bits, _operations(fields["body"], definitions))


def _refuse_number(word: str) -> float:
    raise ValueError(f"a gate's parameter is {word}")


def _of_matrix(matrix: Any, name: str) -> Definition:
    from qdiff.ir.lowering.shannon import decompose

    left, stretches, right = np.linalg.svd(matrix)
    if np.abs(stretches - 1).max() > _UNITARY:
        raise ValueError(f"the matrix of {name} is not unitary")
    if np.abs(stretches - 1).max() > 1e-14:
        matrix = left @ right
    width = len(matrix).bit_length() - 1
    return Definition(width, tuple(decompose(matrix, range(width))))


def _operations(rows: Iterable[Any], definitions: list[Definition]) -> tuple[Any, ...]:
    return tuple(
        Gate(row[1], tuple(row[2]), tuple(map(float, row[3])))
        if row[0] == "gate" and not row[4] and row[5] is None
        else _operation(row, definitions)
        for row in rows
    )


def _operation(row: list[Any], definitions: list[Definition]) -> Operation:
    match row:
        case "gate", name, qubits, params, pairs, number:
            modifiers = tuple(Modifier(kind, float(exponent)) for kind, exponent in pairs)
            if number is None:
                return Gate(name, tuple(qubits), tuple(map(float, params)), modifiers)
            return Gate(name, tuple(qubits), (), modifiers, definitions[number])
        case "barrier", qubits:
            return Barrier(tuple(qubits))
        case "measure", qubit, bit:
            return Measure(qubit, bit)
        case "reset", qubit:
            return Reset(qubit)
        case "store", bit, value:
            return Store(bit, _condition(value))
        case "if", condition, *arms:
            return If(_condition(condition), *(_operations(arm, definitions) for arm in arms))
        case "while", condition, body:
            return While(_condition(condition), _operations(body, definitions))
    raise TypeError(f"an adapter lifted an unknown operation: {row[0]}")


def _condition(row: list[Any]) -> Condition:
    if row[0] == "equals":
        return Equals(tuple(row[1]), int(row[2], 16))
    if row[0] == "not":
        return Not(_condition(row[1]))
    return Logic(row[0], tuple(map(_condition, row[1:])))
