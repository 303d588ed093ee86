"""This module turns the conditions of OpenQASM 3 branches into z3 formulas over the inputs.

What is not followed, such as a measured value, may be anything. So a branch whose formula cannot be
satisfied is dead, and a solution is only a candidate.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable
from typing import Any

import z3
from openqasm3 import ast

from qdiff.qasm.v3.indices import inclusive_range
from qdiff.qasm.v3.integers import BITWISE, COMPARISONS
from qdiff.qasm.v3.operators import CONSTANTS
from qdiff.qasm.v3.parser import descendants

_MOST_STEPS = 20_000
_MOST_ROUNDS = 256
_WORD = 31  # bits, within which no cast or promotion changes a number
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}
_BITWISE = {**BITWISE, ">>": operator.rshift}
_PASSED_OVER = ast.QuantumStatement | ast.QuantumGateDefinition | ast.Include | ast.QubitDeclaration


class NotFollowed(Exception):
    """The program does something that the formulas do not follow."""


def _truth(value: Any) -> Any:
    return value if z3.is_bool(value) else value != 0


def _number(value: Any) -> Any:
    return z3.If(value, 1, 0) if z3.is_bool(value) else value


class Paths:
    """This runs a program on symbols, or raises NotFollowed.

    `reaching[line, column, holds]` lists the ways into each arm.
    """

    def __init__(self, program: Iterable[Any]) -> None:
        program = list(program)
        self.inputs: dict[str, tuple[Any, Any]] = {}  # each one's symbol and type
        self.ranges: list[Any] = []
        self.followed: list[Any] = []  # where these hold, no number was given up on
        self.reaching: dict[tuple[int, int, bool], list[Any]] = {}
        self._values: dict[str, Any] = {}
        self._types: dict[str, Any] = {}
        self._steps = 0
        unsigned = ast.UintType | ast.BitType
        self._has_unsigned = any(isinstance(each, unsigned) for each in descendants(program))
        self._block(program, z3.BoolVal(True))

    def _unless(self, is_followed: Any, value: Any) -> Any:
        is_followed = z3.simplify(is_followed)
        if z3.is_true(is_followed):
            return value
        if not z3.is_false(is_followed):
            self.followed.append(is_followed)
        return z3.If(is_followed, value, z3.FreshConst(value.sort()))

    def _limits(self, kind: Any) -> tuple[int, int] | None:
        if not isinstance(kind, ast.IntType | ast.UintType | ast.BitType):
            return None
        size = z3.simplify(self._value(kind.size)) if kind.size else None
        if size is not None and not z3.is_int_value(size):
            raise NotFollowed
        plain_width = 1 if isinstance(kind, ast.BitType) else 32
        width = plain_width if size is None else size.as_long()
        is_signed = isinstance(kind, ast.IntType)
        return (-(1 << width - 1), 1 << width - 1) if is_signed else (0, 1 << width)

    def _as(self, kind: Any, value: Any) -> Any:
        if isinstance(kind, ast.BoolType):
            return _truth(value)
        value = _number(value)
        if (limits := self._limits(kind)) and z3.is_int(value):
            return self._unless(z3.And(limits[0] <= value, value < limits[1]), value)
        if isinstance(kind, ast.FloatType):
            return self._rounded(value)
        return z3.FreshReal()

    def _rounded(self, value: Any) -> Any:
        """Returns a symbol for a float, which may be anything near the real number."""
        value, near = z3.ToReal(value) if z3.is_int(value) else value, z3.FreshReal()
        self.ranges.append(z3.Abs(near - value) <= z3.Abs(value) / 1000 + 1e-7)
        self.followed.append(near == value)
        return near

    def _block(self, statements: Iterable[Any], path: Any) -> None:
        hidden: dict[str, tuple[Any, Any]] = {}
        for each in statements:
            if isinstance(each, ast.ClassicalDeclaration | ast.ConstantDeclaration):
                name = each.identifier.name
                hidden.setdefault(name, (self._values.get(name), self._types.get(name)))
            self._statement(each, path)
        for name, (value, kind) in hidden.items():
            self._values[name], self._types[name] = value, kind

    def _forget(self, node: Any) -> None:
        """Forgets the value of each variable that the node assigns or measures into."""
        for each in descendants(node):
            if isinstance(each, ast.ClassicalAssignment | ast.QuantumMeasurementStatement):
                target = each.lvalue if isinstance(each, ast.ClassicalAssignment) else each.target
                for name in (e for e in descendants(target) if isinstance(e, ast.Identifier)):
                    self._values[name.name] = None

    def _statement(self, node: Any, path: Any) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise NotFollowed
        match node:
            case ast.IODeclaration(io_identifier=ast.IOKeyword.input):
                self._input(node.identifier.name, node.type)
            case ast.ClassicalDeclaration() | ast.ConstantDeclaration():
                given = node.init_expression
                value = None if given is None else self._as(node.type, self._value(given))
                self._values[node.identifier.name] = value
                self._types[node.identifier.name] = node.type
            case ast.ClassicalAssignment(lvalue=ast.Identifier(name=name)):
                value, sign = self._value(node.rvalue), node.op.name[:-1]
                value = self._binary(sign, self._value(node.lvalue), value) if sign else value
                value, old = self._as(self._types.get(name), value), self._value(node.lvalue)
                self._values[name] = z3.If(path, value, old) if value.sort() == old.sort() else None
            case ast.BranchingStatement() if node.span:
                holds = _truth(self._value(node.condition))
                for arm, side in ((node.if_block, True), (node.else_block, False)):
                    within = z3.And(path, holds if side else z3.Not(holds))
                    place = node.span.start_line, node.span.start_column, side
                    self.reaching.setdefault(place, []).append(within)
                    self._block(arm, within)
            case ast.CompoundStatement():
                self._block(node.statements, path)
            case ast.ForInLoop() if (rounds := self._rounds(node)) is not None:
                name = node.identifier.name
                outer = self._values.get(name)
                for value in rounds:
                    self._values[name] = z3.IntVal(value)
                    self._block(node.block, path)
                self._values[name] = outer
            case ast.ForInLoop() | ast.WhileLoop() | ast.SwitchStatement() | ast.Box():
                self._some_times(node, path)
            case ast.AliasStatement():  # through which a variable could change unseen
                if any(getattr(e, "name", None) in self._types for e in descendants(node.value)):
                    raise NotFollowed
            case ast.SubroutineDefinition():
                pass  # it sees no input but through its arguments, and its branches are not solved
            case ast.QuantumMeasurementStatement():
                self._forget(node)
            case _ if not isinstance(node, _PASSED_OVER):
                self._forget(node)

    def _some_times(self, node: Any, path: Any) -> None:
        self._forget(node)
        name = node.identifier.name if isinstance(node, ast.ForInLoop) else ""
        outer, self._values[name] = self._values.get(name), None
        if isinstance(node, ast.SwitchStatement):
            arms = [block for _, block in node.cases] + list(filter(None, [node.default]))
            blocks = [each.statements for each in arms]
        else:
            blocks = [node.body if isinstance(node, ast.Box) else node.block]
        for block in blocks:
            self._block(block, z3.And(path, z3.FreshBool()))
            self._forget(node)
        self._values[name] = outer

    def _rounds(self, loop: Any) -> range | None:
        span, jumps = loop.set_declaration, ast.BreakStatement | ast.ContinueStatement
        if not isinstance(span, ast.RangeDefinition) or any(
            isinstance(e, jumps) for e in descendants(loop)
        ):
            return None
        parts = (span.start, span.end, span.step or ast.IntegerLiteral(1))
        values = [z3.simplify(self._value(each)) for each in parts]
        if not all(map(z3.is_int_value, values)) or not values[2].as_long():
            return None
        start, end, step = (each.as_long() for each in values)
        rounds = inclusive_range(start, step, end)
        return rounds if not rounds[_MOST_ROUNDS:] else None

    def _input(self, name: str, kind: Any) -> None:
        if limits := self._limits(kind):
            symbol = z3.Int(name)
            # With no width an integer holds more than `limits`, which are then only tried first.
            is_open = kind.size is None and not isinstance(kind, ast.BitType)
            bounds = self.followed if is_open else self.ranges
            bounds += [limits[0] <= symbol, symbol < limits[1]]
            if isinstance(kind, ast.UintType):
                self.ranges.append(symbol >= 0)
        elif isinstance(kind, ast.BoolType | ast.FloatType):
            symbol = z3.Bool(name) if isinstance(kind, ast.BoolType) else z3.Real(name)
        else:
            return
        self.inputs[name], self._values[name], self._types[name] = (symbol, kind), symbol, kind

    def _value(self, node: Any) -> Any:
        match node:
            case ast.BooleanLiteral():
                return z3.BoolVal(node.value)
            case ast.IntegerLiteral() | ast.BitstringLiteral():
                return z3.IntVal(node.value)
            case ast.FloatLiteral() if math.isfinite(node.value):
                return z3.RealVal(node.value)
            case ast.Identifier(name=name) if self._values.get(name) is not None:
                return self._values[name]
            case ast.Identifier(name=name) if name in CONSTANTS:
                return z3.RealVal(CONSTANTS[name])
            case ast.Cast():
                return self._as(node.type, self._value(node.argument))
            case ast.UnaryExpression() if node.op.name == "!":
                return z3.Not(_truth(self._value(node.expression)))
            case ast.UnaryExpression(expression=ast.IntegerLiteral(size)) if node.op.name == "-":
                return z3.IntVal(-size)  # exact at any size
            case ast.UnaryExpression() if node.op.name == "-":
                return self._binary("-", z3.IntVal(0), self._value(node.expression))
            case ast.BinaryExpression():
                return self._binary(node.op.name, self._value(node.lhs), self._value(node.rhs))
            case ast.IndexExpression(index=[place]) if not isinstance(place, ast.RangeDefinition):
                shifted = self._binary(">>", self._value(node.collection), self._value(place))
                return self._binary("&", shifted, z3.IntVal(1))
        return z3.FreshReal()

    def _binary(self, sign: str, left: Any, right: Any) -> Any:
        if sign in ("&&", "||"):
            return (z3.And if sign == "&&" else z3.Or)(_truth(left), _truth(right))
        left, right = _number(left), _number(right)
        is_whole, signs = z3.is_int(left) and z3.is_int(right), z3.And(left >= 0, right >= 0)
        if sign in COMPARISONS:
            compared = COMPARISONS[sign](left, right)
            return self._unless(signs, compared) if is_whole and self._has_unsigned else compared
        if not is_whole:
            function = _ARITHMETIC.get(sign, operator.truediv if sign == "/" else None)
            return self._rounded(function(left, right)) if function else z3.FreshReal()
        if sign in _ARITHMETIC:
            value, least = _ARITHMETIC[sign](left, right), 0 if self._has_unsigned else -(2**_WORD)
            return self._unless(z3.And(least <= value, value < 2**_WORD), value)
        if sign in ("/", "%"):
            return self._unless(
                z3.And(left >= 0, right > 0), left / right if sign == "/" else left % right
            )
        if sign in _BITWISE:
            words = (z3.Int2BV(each, _WORD + 1) for each in (left, right))
            value = z3.BV2Int(_BITWISE[sign](*words))
            return self._unless(z3.And(signs, left < 2**_WORD, right < 2**_WORD), value)
        return z3.FreshReal()
