"""A site is an assertion at one place in a circuit. One in a loop or a subroutine has many."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Literal, NamedTuple

import numpy as np

from qdiff.assertions.claims import Claim
from qdiff.assertions.expressions import Mistake, Unsigned
from qdiff.inputs.states import State, vectors
from qdiff.ir.matrices import Amplitudes
from qdiff_adapters.circuit import Barrier, Body, Circuit, Operation, rewrite, walk

MOST_STATE_QUBITS = 20


class NotCheckable(Exception):
    """The claim may be true or false, but cannot be checked by this method or from this input."""


class Value(NamedTuple):
    """A value is what an operand stands for."""

    kind: Literal["qubits", "bits", "number"]
    places: tuple[int, ...] = ()  # the lowest first
    number: float = 0


class Start(NamedTuple):
    """A start is an input: a state on some qubits, with the others at 0."""

    state: State
    inputs: tuple[int, ...]

    def value_of(self, qubits: Sequence[int]) -> int:
        letters = dict(zip(self.inputs, reversed(self.state.label), strict=True))
        digits = "".join(letters.get(qubit, "0") for qubit in reversed(qubits))
        moved = {self.inputs[place] for gate in self.state.gates for place in gate.qubits}
        if digits.strip("01") or not moved.isdisjoint(qubits):
            raise NotCheckable("old(...) needs those qubits to start in a basis state")
        return int(digits, 2)

    def words(self, circuit: Circuit) -> str:
        if not self.state.is_basis:
            return self.state.label + (f", then {self.state.gate_text}" if self.state.gates else "")
        taken = [e for e in circuit.qubit_registers if set(e.indices).intersection(self.inputs)]
        return ", ".join(f"{e.name}={self.value_of(e.indices)}" for e in taken) or "all 0"


FROM_ZERO = Start(State(""), ())


@dataclass(frozen=True, eq=False)
class Site(Barrier):
    """A site is a barrier on a claim's qubits, so code that knows no claims passes over it.

    A *value* of the site has `qubits[0]` as its lowest bit. A *record* holds the circuit's bits.
    """

    claim: Claim = field(repr=False)
    values: tuple[Value, ...]
    number: int  # among the circuit's sites

    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return self.number

    @property
    def reads_bits(self) -> bool:
        return any(each.kind == "bits" for each in self.values)

    @cached_property
    def _local(self) -> Mapping[int, int]:
        return {qubit: place for place, qubit in enumerate(self.qubits)}

    def arguments(self, value: int, record: int, start: Start) -> Iterator[float]:
        for operand, (kind, places, number) in zip(self.claim.operands, self.values, strict=True):
            if kind == "number":
                yield number
                continue
            if operand.is_old:
                held = start.value_of(places)
            elif kind == "qubits":
                held = sum((value >> self._local[q] & 1) << i for i, q in enumerate(places))
            else:
                held = sum((record >> bit & 1) << i for i, bit in enumerate(places))
            yield Unsigned.of(held, len(places))

    def has_old_values(self, start: Start) -> bool:
        """Says whether each `old(...)` of the claim has a value at this start."""
        try:
            for operand, value in zip(self.claim.operands, self.values, strict=True):
                if operand.is_old:
                    start.value_of(value.places)
        except NotCheckable:
            return False
        return True

    def holds(self, value: int, record: int, start: Start) -> bool:
        """Says whether the value satisfies the claim.

        It does not if the expression is undefined.
        """
        if self.claim.kind == "zero":
            return not value
        try:
            return bool(self.claim.test(list(self.arguments(value, record, start))))
        except (ZeroDivisionError, ValueError):
            return False
        except (OverflowError, TypeError) as error:
            raise NotCheckable(f"the expression cannot be worked out: {error}") from None

    def words(self, value: int, record: int, start: Start) -> str:
        pairs = zip(self.claim.operands, self.arguments(value, record, start), strict=True)
        return ", ".join(dict.fromkeys(f"{e.text}={v}" for e, v in pairs if not e.is_old))

    @property
    def splits(self) -> list[tuple[list[int], list[int]]]:
        """Returns each part with all the others, as places in `qubits`.

        A lone register's parts are its qubits.
        """
        parts = [[self._local[qubit] for qubit in each.places] for each in self.values]
        parts = parts if len(parts) > 1 else [[place] for place in parts[0]]
        everything = range(len(self.qubits))
        splits = [(part, [place for place in everything if place not in part]) for part in parts]
        return splits[:1] if len(splits) == 2 else splits

    @cached_property
    def subspace(self) -> Amplitudes:
        """Returns orthonormal rows, indexed by value, that span the claimed states.

        Raises Mistake.
        """
        width, name = len(self.qubits), self.claim.operands[0].name
        if width > MOST_STATE_QUBITS:
            raise Mistake(f"a state is on at most {MOST_STATE_QUBITS} qubits", name)
        rows = []
        for ket in self.claim.kets:
            if any(len(letters) != width for _, letters in ket):
                raise Mistake(f"each term needs a letter for each of these {width} qubits", name)
            row = reduce(np.add, (factor * _product(letters) for factor, letters in ket))
            if not 1e-9 < (norm := np.linalg.norm(row)) < np.inf:
                raise Mistake("the terms of a state add up to no state", name)
            rows.append(row / norm)
        _, weights, basis = np.linalg.svd(np.array(rows), full_matrices=False)
        return np.asarray(basis[weights > 1e-9], dtype=np.complex128)


def _product(letters: str) -> Amplitudes:
    width = len(letters)
    return vectors([State(letters)], range(width)[::-1], width).reshape(-1)


def sites_in(body: Iterable[Operation]) -> list[Site]:
    return [each for each in walk(body) if isinstance(each, Site)]


def without_sites(body: Iterable[Operation], but: Site | None = None) -> Body:
    return rewrite(body, lambda op: () if isinstance(op, Site) and op is not but else (op,))
