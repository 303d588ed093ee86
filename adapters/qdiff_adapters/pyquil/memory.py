"""This is a program's classical memory.

Numbers are worked out now, and measured bits as it runs.
"""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Union

from qdiff_adapters.circuit import Condition, Equals, Logic, Not, Register, Store
from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.pyquil.lift_gates import Cell, real
from qdiff_adapters.pyquil.native import READOUT

Operand = Union[Cell, float]

_MAX_BITS = 100_000
_INTEGERS = range(-(2**63), 2**63)

_COMPARISONS: dict[str, Callable[..., Any]] = {
    "EQ": operator.eq,
    "LT": operator.lt,
    "LE": operator.le,
    "GT": operator.gt,
    "GE": operator.ge,
}
_BITWISE: dict[str, Callable[..., Any]] = {
    "NOT": operator.invert,
    "AND": operator.and_,
    "IOR": operator.or_,
    "XOR": operator.xor,
}
_ON_NUMBERS: dict[str, Callable[..., Any]] = {
    **_COMPARISONS,
    **_BITWISE,
    "MOVE": lambda value: value,
    "CONVERT": lambda value: value,
    "NEG": operator.neg,
    "ADD": operator.add,
    "SUB": operator.sub,
    "MUL": operator.mul,
    "DIV": operator.truediv,
}
_ON_BITS: dict[str, Callable[..., Condition]] = {
    "MOVE": lambda a: a,
    "NOT": lambda a: Equals(a.bits, 1 - a.value),
    "AND": lambda a, b: Logic("and", (a, b)),
    "IOR": lambda a, b: Logic("or", (a, b)),
    "XOR": lambda a, b: Logic("xor", (a, b)),
    "EQ": lambda a, b: Not(Logic("xor", (a, b))),
    "LT": lambda a, b: Logic("and", (Not(a), b)),
    "LE": lambda a, b: Logic("or", (Not(a), b)),
    "GT": lambda a, b: Logic("and", (a, Not(b))),
    "GE": lambda a, b: Logic("or", (a, Not(b))),
}
INSTRUCTIONS = frozenset({*_ON_NUMBERS, "EXCHANGE", "LOAD", "STORE"})


class Memory:
    """A memory holds the numbers, and the bits that follow from numbers alone, in `known`.

    Such a bit reaches the circuit only through `forget_all`, so a counted loop leaves no trace.
    """

    def __init__(
        self, regions: Mapping[str, Any], measured: Collection[str], unset: Callable[[Any], float]
    ) -> None:
        """`measured` names the regions that MEASURE writes. `unset` gives a parameter's value."""
        self.known: dict[Cell, float] = {}
        self.registers: dict[str, Register] = {}
        self.num_bits = 0
        self._unset = unset
        self._spare: int | None = None
        self._regions: dict[str, tuple[str, int]] = {}
        # pyQuil gives declarations in another order on each run.
        for name in sorted(regions, key=lambda name: (name != READOUT, name)):
            kind, size = str(regions[name].memory_type), regions[name].memory_size
            if regions[name].shared_region is not None:
                raise NoMeaning(
                    f"{name} is declared as SHARING memory, whose layout is a machine's"
                )
            if kind == "BIT" or (kind == "INTEGER" and name in measured):
                kind, self.registers[name] = "BIT", Register(name, self.num_bits, size)
                self.num_bits += size
            self._regions[name] = kind, size
        if self.num_bits > _MAX_BITS:
            raise NoMeaning(f"it declares {self.num_bits:,} bits; the limit is {_MAX_BITS:,}")

    def new_bit(self) -> int:
        self.num_bits += 1
        return self.num_bits - 1

    def spare_bit(self) -> int:
        """Returns the bit for values that no later instruction reads."""
        if self._spare is None:
            self._spare = self.new_bit()
        return self._spare

    def type_of(self, cell: Cell) -> str:
        name, offset = cell
        if name not in self._regions:
            raise NoMeaning(f"{name} is not declared")
        kind, size = self._regions[name]
        if not 0 <= offset < size:
            raise NoMeaning(f"{name} has no entry {offset}")
        return kind

    def bit(self, cell: Cell) -> int:
        self._require(cell, "BIT")
        return self.registers[cell[0]].start + cell[1]

    def angle(self, cell: Cell) -> float:
        self._require(cell, "REAL")
        return self._number(cell)

    def value(self, operand: Operand) -> float | None:
        """Returns None for a bit that only a run can tell."""
        if not isinstance(operand, tuple):
            return operand
        if operand in self.known:
            return self.known[operand]
        kind = self.type_of(operand)
        if kind == "BIT":
            return None
        return self._unset(operand) if kind == "REAL" else 0

    def forget_all(self) -> list[Store]:
        """Empties `known`, and returns the stores that give the circuit's bits their values."""
        bits = [cell for cell in sorted(self.known) if cell[0] in self.registers]
        stores = [Store(self.bit(cell), self._truth(cell)) for cell in bits]
        self.known = {}
        return stores

    def run(self, word: str, operands: Sequence[Any]) -> list[Store]:
        """Runs one classical instruction, and returns the part that is left to the circuit."""
        if word == "LOAD":
            target, region, index = operands
            return self.run("MOVE", [target, self._entry(region, index)])
        if word == "STORE":
            region, index, source = operands
            return self.run("MOVE", [self._entry(region, index), source])
        if word == "EXCHANGE":
            return self._exchange(*operands)
        target = operands[0]
        if not isinstance(target, tuple):
            raise NoMeaning(f"{target} is not memory")
        reads_target = word not in ("MOVE", "CONVERT", *_COMPARISONS)
        sources = operands if reads_target else operands[1:]
        kinds = {self.type_of(each) for each in sources if isinstance(each, tuple)}
        if self.type_of(target) == "BIT" and kinds <= {"BIT"}:
            return self._logic(word, target, sources)
        self._calculate(word, target, [self._number(each) for each in sources])
        return []

    def _require(self, cell: Cell, kind: str) -> None:
        if self.type_of(cell) != kind:
            raise NoMeaning(f"{cell[0]} is {self.type_of(cell)} memory, not {kind}")

    def _number(self, operand: Operand) -> float:
        value = self.value(operand)
        if value is None:
            raise NoMeaning("it takes as a number a bit that may have been measured")
        return value

    def _entry(self, region: Cell, index: Cell) -> Cell:
        self._require(index, "INTEGER")
        return region[0], int(self._number(index))

    def _truth(self, operand: Any) -> Condition:
        value = self.value(operand)
        if value is None:
            return Equals((self.bit(operand),), 1)
        if value not in (0, 1):
            raise NoMeaning(f"{value} is not a bit")
        return Equals((), int(not value))

    def _logic(self, word: str, target: Cell, sources: Sequence[Operand]) -> list[Store]:
        if word not in _ON_BITS:
            raise NoMeaning("it is not logic on bits")
        store = Store(self.bit(target), _ON_BITS[word](*map(self._truth, sources)))
        if any(each in self.known for each in sources):
            # One operand may settle it, as when a count of tries has run out.
            choices = [
                (0, 1) if each is None else (int(each),) for each in map(self.value, sources)
            ]
            results = {_ON_NUMBERS[word](*each) & 1 for each in itertools.product(*choices)}
            if len(results) == 1:
                self.known[target] = results.pop()
                return []
        self.known.pop(target, None)
        return [store]

    def _calculate(self, word: str, target: Cell, values: Sequence[float]) -> None:
        kind = self.type_of(target)
        if word in _COMPARISONS:
            self._require(target, "BIT")
        elif word != "CONVERT" and (kind == "BIT" or (kind == "REAL" and word in _BITWISE)):
            raise NoMeaning(f"it does not work on {kind} memory with these operands")
        elif word != "CONVERT" and kind != "REAL":
            if any(each != int(each) for each in values):
                raise NoMeaning(f"{target[0]} holds whole numbers")
            values = [int(each) for each in values]
        if word == "DIV" and kind != "REAL":
            result = values[0] // values[1]  # as the QVM does
        else:
            result = _ON_NUMBERS[word](*values)
        self.known[target] = _fitted(result, kind)

    def _exchange(self, first: Any, second: Any) -> list[Store]:
        if not (isinstance(first, tuple) and isinstance(second, tuple)):
            raise NoMeaning("it takes two places in memory")
        self._require(second, self.type_of(first))
        values = {first: self.value(second), second: self.value(first)}
        for cell, value in values.items():
            if value is None:
                self.known.pop(cell, None)
            else:
                self.known[cell] = value
        if None not in values.values():
            return []
        spare, left, right = self.spare_bit(), self.bit(first), self.bit(second)
        pairs = (spare, left), (left, right), (right, spare)
        return [Store(into, Equals((source,), 1)) for into, source in pairs]


def _fitted(value: float, kind: str) -> float:
    """Returns the value as memory of this type holds it."""
    if kind == "REAL":
        return real(float(value))
    if kind == "BIT":
        return int(value != 0)
    if kind == "OCTET":
        return round(value) % 256
    if round(value) not in _INTEGERS:
        raise NoMeaning("its result does not fit in an integer of 64 bits")
    return round(value)
