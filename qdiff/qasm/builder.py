"""This module builds a program's registers, and holds the rules that both readers share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import isfinite
from typing import TypeVar

from qdiff._text import counted
from qdiff.qasm.errors import QasmError, quoted
from qdiff.qasm.limits import check_declared, check_operations
from qdiff_adapters.circuit import Barrier, Register

# One qubit, or several to broadcast over.
Operand = int | Sequence[int]

T = TypeVar("T")

# How many operations broadcasts and users' gates may add before the whole program is counted.
_BUILT_ON_TRUST = 100_000


def within_limits(read: Callable[[Builder], T]) -> T:
    """Reads a program. One that expands greatly is counted to its end before it is built."""
    builder = Builder(_BUILT_ON_TRUST)
    result = read(builder)
    return result if builder.is_complete else read(Builder(None))


class Builder:
    """A builder holds the registers of a program being read, and counts its operations."""

    def __init__(self, allowance: int | None) -> None:
        self.is_complete = True
        self._allowance = allowance
        self.qubit_registers: list[Register] = []
        self.bit_registers: list[Register] = []
        self.num_qubits = 0
        self.num_bits = 0
        self.size = 0
        self._declared_bits = 0

    def add_qubits(self, name: str, size: int) -> range:
        check_declared(self.num_qubits + size, "qubits")
        register = Register(name, self.num_qubits, size)
        self.num_qubits += size
        if size:
            self.qubit_registers.append(register)
        return register.indices

    def add_bits(self, name: str, size: int) -> range:
        self._declared_bits += size
        check_declared(self._declared_bits, "bits")
        register = Register(name, self.num_bits, size)
        self.num_bits += size
        if size:
            self.bit_registers.append(register)
        return register.indices

    def add_scratch_bit(self) -> int:
        self.num_bits += 1
        return self.num_bits - 1

    def charge(self, operations: int) -> None:
        """Counts operations before they are built."""
        self.size += operations
        check_operations(self.size)

    def admit(self, operations: int) -> bool:
        """Counts one statement's operations, and says whether to build them in this reading."""
        self.charge(operations)
        if operations > 1 and self._allowance is not None:
            self._allowance -= operations - 1
            self.is_complete = self._allowance >= 0
        return self.is_complete

    @contextmanager
    def built_in_full(self) -> Iterator[None]:
        """Builds whatever comes, even in a reading that only counts. The caller bounds its size."""
        before = self._allowance, self.is_complete
        self._allowance, self.is_complete = None, True
        try:
            yield
        finally:
            self._allowance, self.is_complete = before

    def barrier(self, operands: Sequence[Operand]) -> list[Barrier]:
        groups = [[each] if isinstance(each, int) else each for each in operands]
        width = sum(map(len, groups))
        if not (width and self.admit(1 + width // 10)):  # a wide one takes the room of many gates
            return []
        return [Barrier(tuple(dict.fromkeys(qubit for group in groups for qubit in group)))]


def broadcast_size(operands: Sequence[Operand]) -> int:
    sizes = {len(each) for each in operands if not isinstance(each, int)}
    if len(sizes) > 1:
        raise QasmError(f"the registers differ in size: {min(sizes)} and {max(sizes)}")
    return sizes.pop() if sizes else 1


def broadcast(operands: Sequence[Operand]) -> list[tuple[int, ...]]:
    """Returns the qubits of each gate that one call stands for."""
    rows = [
        tuple([each if isinstance(each, int) else each[index] for each in operands])
        for index in range(broadcast_size(operands))
    ]
    for row in rows:
        if len(set(row)) < len(row):
            raise QasmError("the same qubit is given to this gate twice")
    return rows


def check_call(name: str, expected: tuple[int, int], params: int, qubits: int) -> None:
    for noun, wanted, given in (("parameter", expected[0], params), ("qubit", expected[1], qubits)):
        if wanted != given:
            raise QasmError(f"gate {quoted(name)} takes {counted(wanted, noun)}, not {given}")


def check_measurement(qubits: int, bits: int) -> None:
    if qubits != bits:
        raise QasmError(f"cannot measure {counted(qubits, 'qubit')} into {counted(bits, 'bit')}")


def out_of_range(index: int, size: int) -> QasmError:
    shown = index if abs(index) < 10**18 else "this large"
    return QasmError(f"index {shown} is out of range: the size is {size}")


def truncated_quotient(left: int, right: int) -> int:
    """Divides, and rounds towards zero as C does."""
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def finite(angle: float) -> float:
    if not isfinite(angle):
        raise QasmError("this value is not a finite number")
    return angle


def arithmetic_error(error: ArithmeticError | ValueError) -> QasmError:
    causes: dict[type, str] = {
        ZeroDivisionError: "it divides by zero",
        OverflowError: "it overflows",
    }
    cause = causes.get(type(error), "it is undefined")
    return QasmError(f"this value is not a finite number: {cause}")
