"""This module reads Quantinuum's assignments and comparisons in OpenQASM 2, as pytket does."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from qdiff.qasm.builder import Builder, Operand
from qdiff.qasm.errors import QasmError, QasmUnsupportedError, quoted
from qdiff.qasm.limits import check_nesting
from qdiff.qasm.tokens import Token, token_at
from qdiff.qasm.v2.arithmetic import WIDTH, Arithmetic, Number, constant, resized
from qdiff.qasm.v2.cursor import Cursor
from qdiff_adapters.circuit import Measure, Operation, Store, walk
from qdiff_adapters.circuit.conditions import (
    FALSE,
    TRUE,
    Condition,
    Equals,
    any_of,
    bits_of,
    is_set,
    negate,
)

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")

_SIGN = 7  # how strongly `-` and `~` bind
_STRENGTHS = {"|": 1, "^": 2, "&": 3, "<<": 4, ">>": 4, "+": 5, "-": 5, "*": 6, "/": 6, "**": 8}
_BETWEEN_BITS = {"|": "|", "^": "^", "&": "&", "+": "^", "-": "^"}


class _Term(NamedTuple):
    number: Number
    is_bit: bool = False  # one bit, or a register of one, or logic on those
    origin: Literal["name", "element", "literal", "operator"] = "operator"

    @property
    def fits_a_bit(self) -> bool:
        return self.is_bit or (self.origin == "literal" and len(self.number) <= 2)


class Classical:
    """This reads Quantinuum's classical expressions, and turns them into logic on bits."""

    def __init__(
        self, cursor: Cursor, builder: Builder, body: list[Operation], bits: Callable[[], Operand]
    ) -> None:
        """`body` is the program so far, and `bits` reads a register or one bit of it."""
        self.scratch: set[int] = set()
        self.notes: list[str] = []
        self._cursor = cursor
        self._builder = builder
        self._body = body
        self._bits = bits
        self._arithmetic = Arithmetic(self._keep)
        self._stores: list[Operation] = []
        # What each bit that has been written holds, as of the first `_followed` operations.
        self._contents: dict[int, Condition] = {}
        self._followed = 0

    def comparison(self, bits: tuple[int, ...], symbol: str, value: int) -> Condition:
        if symbol in ("==", "!="):
            return Equals(bits, value) if symbol == "==" else negate(Equals(bits, value))
        bound = value + (symbol in ("<=", ">"))
        self._builder.charge(len(bits) * bound.bit_count() // 10)
        # A smaller number first differs, from the top, where the bound has a 1.
        ones = [place for place in range(bound.bit_length()) if bound >> place & 1]
        never = Equals(bits, 1 << len(bits))
        if bound >> len(bits) or not bound:
            less = negate(never) if bound else never
        else:
            less = any_of(*(Equals(bits[place:], bound >> place ^ 1) for place in ones))
        return less if symbol in ("<", "<=") else negate(less)

    def assignment(self) -> list[Operation]:
        cursor, first = self._cursor, self._cursor.next
        self._follow()
        self._stores = []
        targets = [self._bits()]
        while cursor.accept(","):
            targets.append(self._bits())
        cursor.expect("=")
        bits = (targets[0],) if isinstance(targets[0], int) else targets[0]
        self._arithmetic.width = max(WIDTH, len(bits))
        term = self._expression(1, 0)
        cursor.expect(";")
        if len(targets) > 1:
            raise cursor.error("only a call can be assigned to several registers", first)
        if term.origin == "name":
            bits = self._lowest(bits, len(term.number) - 1, first)
        elif term.origin == "operator" and term.is_bit:
            bits = self._lowest(bits, 1, first)
        self._store(bits, resized(term.number, len(bits)))
        return self._stores

    def _lowest(self, bits: Sequence[int], count: int, target: Token) -> Sequence[int]:
        if not self.notes and any(self._read(bit) != FALSE for bit in bits[count:]):
            line, _ = self._cursor.source.position(target.start)
            self.notes.append(
                f"the assignment at line {line} is of a narrower value: as in pytket, it leaves"
                f" the higher bits of {quoted(target.text)} as they are"
            )
        return bits[:count]

    def _store(self, bits: Sequence[int], values: Number) -> None:
        self._arithmetic.step(len(bits) // 16)
        changes: dict[int, Condition] = {}
        for bit, value in zip(bits, values, strict=True):
            if value != self._read(bit):
                is_overwritten = any(each in changes for each in bits_of(value))
                changes[bit] = self._keep(value) if is_overwritten else value
        self._builder.charge(len(changes))
        self._stores += map(Store, changes, changes.values())

    def _keep(self, condition: Condition) -> Condition:
        bit = self._builder.add_scratch_bit()
        self.scratch.add(bit)
        self._builder.charge(1)
        self._stores.append(Store(bit, condition))
        return is_set(bit)

    def _follow(self) -> None:
        """Notes which bits are known.

        Registers are often far wider than their values, so this saves much logic.
        """
        for outer in self._body[self._followed :]:
            for operation in walk((outer,)):
                if isinstance(operation, Measure | Store):
                    self._contents[operation.bit] = is_set(operation.bit)
            if isinstance(outer, Store) and outer.value in (TRUE, FALSE):
                self._contents[outer.bit] = outer.value
        self._followed = len(self._body)

    def _read(self, bit: int) -> Condition:
        return self._contents.get(bit, FALSE)

    def _expression(self, weakest: int, depth: int) -> _Term:
        check_nesting(depth, "expressions")
        cursor = self._cursor
        left = self._operand(depth)
        while (strength := _STRENGTHS.get(cursor.next.text, 0)) >= weakest:
            token = cursor.take()
            right = self._expression(strength + 1, depth + 1)
            try:
                left = self._combined(token.text, left, right)
            except QasmError as error:
                raise cursor.source.place(error, token.start) from None
        return left

    def _combined(self, symbol: str, left: _Term, right: _Term) -> _Term:
        are_bits = left.fits_a_bit and right.fits_a_bit and (left.is_bit or right.is_bit)
        is_bit = are_bits and symbol in _BETWEEN_BITS
        symbol = _BETWEEN_BITS[symbol] if is_bit else symbol
        return _Term(self._arithmetic.binary(symbol, left.number, right.number), is_bit)

    def _operand(self, depth: int) -> _Term:
        cursor, arithmetic = self._cursor, self._arithmetic
        token = cursor.next
        if cursor.accept("("):
            inner = self._expression(1, depth + 1)
            cursor.expect(")")
            return inner
        if cursor.accept("-"):
            return _Term(arithmetic.negated(self._expression(_SIGN, depth + 1).number))
        if cursor.accept("~"):
            inner = self._expression(_SIGN, depth + 1)
            if inner.is_bit:
                return _Term((negate(inner.number[0]), FALSE), is_bit=True)
            return _Term(arithmetic.inverted(inner.number))
        if token.kind == "number":
            term = _Term(constant(cursor.integer()), origin="literal")
        elif token.kind == "name":
            if token.text == "JOB_shotnum" or token_at(cursor.source.text, token.end).text == "(":
                raise cursor.source.place(outside_call(token.text), token.start)
            bits = self._bits()
            if isinstance(bits, int):
                term = _Term((self._read(bits), FALSE), True, "element")
            else:
                term = _Term((*map(self._read, bits), FALSE), len(bits) == 1, "name")
        else:
            raise cursor.expected("an expression")
        arithmetic.step(len(term.number) // 16)
        arithmetic.width = max(arithmetic.width, len(term.number))
        return term


def outside_call(name: str) -> QasmError:
    if name.startswith(("RNG", "JOB_")):
        return QasmUnsupportedError(f"{quoted(name)} is not supported: it depends on the device")
    return QasmUnsupportedError(
        f"the WASM function {quoted(name)} is not supported: its code is not in the program"
    )
