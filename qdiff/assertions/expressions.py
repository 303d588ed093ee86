"""This module evaluates the arithmetic of assertions.

Python's parser reads it, and only these tables give it meaning.
"""

from __future__ import annotations

import ast
import cmath
import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from qdiff.qasm.builder import truncated_quotient
from qdiff.qasm.errors import quoted
from qdiff.qasm.tokens import Token

Expression = Callable[[Sequence[Any]], Any]  # of the operands' values
# Takes the tokens from a name on. Gives the operand's number, and how many tokens it has.
TakeOperand = Callable[[Sequence[Token]], tuple[int, int]]

_MOST_BITS = 4096
_MOST_TOKENS = 4000
_DEEPEST = 100


class Mistake(Exception):
    """An assertion is written wrongly."""

    def __init__(self, message: str, token: Token) -> None:
        super().__init__(message)
        self.offset = token.start


class Unsigned(int):
    """This is the value of so many qubits or bits, whose width decides what `~` gives."""

    width: int

    @classmethod
    def of(cls, value: int, width: int) -> Unsigned:
        made = cls(value)
        made.width = width
        return made


def _width(value: Any) -> int | None:
    if isinstance(value, Unsigned):
        return value.width
    return 1 if isinstance(value, bool) else None


def _inverted(value: Any) -> Any:
    width = _width(value)
    return ~value if width is None else Unsigned.of(value ^ ((1 << width) - 1), width)


def _bitwise(function: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    """Applies `&`, `|` or `^`. A result keeps the width of its operands, if it fits in that."""
    result, width = function(left, right), max(_width(left) or 0, _width(right) or 0)
    return Unsigned.of(result, width) if width and not result >> width else result


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and abs(base) > 1 and base.bit_length() * abs(exponent) > _MOST_BITS:
        raise OverflowError(f"a number has more than {_MOST_BITS:,} bits")
    return base**exponent


def _divide(left: Any, right: Any) -> Any:
    """Divides as OpenQASM 3 does, where whole numbers give a whole number."""
    if isinstance(left, int) and isinstance(right, int):
        return truncated_quotient(left, right)
    return left / right


_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _divide,
    ast.Mod: operator.mod,
    ast.Pow: _power,
    ast.LShift: lambda value, places: value * _power(2, places),
    ast.RShift: operator.rshift,
    ast.BitAnd: partial(_bitwise, operator.and_),
    ast.BitOr: partial(_bitwise, operator.or_),
    ast.BitXor: partial(_bitwise, operator.xor),
    ast.USub: operator.neg,
    ast.Invert: _inverted,
    ast.Not: operator.not_,
    ast.UAdd: operator.not_,  # `!` is spelled so, to bind as tightly
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda value, values: value in values,
    ast.NotIn: lambda value, values: value not in values,
}
FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "popcount": lambda value: int.bit_count(value),
    "abs": abs,
    **{name: getattr(cmath, name) for name in ("sqrt", "sin", "cos", "exp")},
}
_SPELLINGS = {
    "&&": "and",
    "||": "or",
    "!": "+",
    "true": "True",
    "false": "False",
    "pi": repr(cmath.pi),
    "π": repr(cmath.pi),
    "im": "1j",
    **{word: word for word in ("and", "or", "not", "in", *FUNCTIONS)},
}


def parse(tokens: Sequence[Token], take: TakeOperand | None = None) -> Expression:
    """Returns the expression that the tokens spell.

    There must be at least one token. With no `take` it is a constant, in which 1/2 is a half.
    """
    if len(tokens) > _MOST_TOKENS:
        raise Mistake(f"this has more than {_MOST_TOKENS:,} tokens", tokens[0])
    text, origins, at = "", list[Token](), 0
    while at < len(tokens):
        token, length = tokens[at], 1
        if token.kind in ("name", "physical") and token.text not in _SPELLINGS:
            if not take:
                raise Mistake(f"expected a number, not {quoted(token.text)}", token)
            number, length = take(tokens[at:])
            piece = f"v{number}"
        elif token.kind == "number":
            piece = token.text.replace(" ", "").replace("im", "j")
            if not take and piece.isdigit():
                piece += ".0"
        else:
            piece = _SPELLINGS.get(token.text, token.text)
        if not piece.isascii() or piece.startswith("#") or token.kind == "string":
            raise Mistake(f"{quoted(token.text)} has no meaning here", token)
        if token.text == "=":
            raise Mistake("a comparison is written ==", token)
        text, at = f"{text}{piece} ", at + length
        origins += [token] * (len(piece) + 1)
    try:
        return _meaning(ast.parse(text, mode="eval").body, origins, 0)
    except SyntaxError as error:
        token = origins[min((error.offset or len(origins)) - 1, len(origins) - 1)]
        raise Mistake(f"the expression goes wrong at {quoted(token.text)}", token) from None
    except (RecursionError, MemoryError):
        raise Mistake("the expression nests too deeply", tokens[0]) from None


def _meaning(node: ast.expr, origins: Sequence[Token], depth: int) -> Expression:
    def each_of(*nodes: ast.expr) -> list[Expression]:
        return [_meaning(each, origins, depth + 1) for each in nodes]

    token = origins[node.col_offset]
    if depth > _DEEPEST:
        raise RecursionError
    match node:
        case ast.Constant(int() | float() | complex() as constant):
            return lambda _: constant
        case ast.Name(name) if name not in FUNCTIONS:
            return operator.itemgetter(int(name[1:]))
        case ast.UnaryOp(op, operand) if token.text != "+":
            function, parts = _OPERATORS[type(op)], each_of(operand)
        case ast.UnaryOp(_, operand):
            return each_of(operand)[0]
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            function, parts = _OPERATORS[type(op)], each_of(left, right)
        case ast.Call(ast.Name(name), [argument], []) if name in FUNCTIONS:
            function, parts = FUNCTIONS[name], each_of(argument)
        case ast.Set():
            raise Mistake("a set stands only after `in`, as in `q in {0, 3}`", token)
        case ast.BoolOp(op, operands):
            join, parts = all if isinstance(op, ast.And) else any, each_of(*operands)
            return lambda values: join(part(values) for part in parts)
        case ast.Compare(left, ops, others):
            tests, last = [_OPERATORS[type(op)] for op in ops], others[-1]
            if isinstance(ops[-1], ast.In | ast.NotIn) and isinstance(last, ast.Set):
                members = each_of(*last.elts)
                parts = each_of(left, *others[:-1])
                parts.append(lambda values: [member(values) for member in members])
            else:
                parts = each_of(left, *others)
            return lambda values: all(
                test(parts[i](values), parts[i + 1](values)) for i, test in enumerate(tests)
            )
        case _:
            raise Mistake("an assertion cannot hold this kind of expression", token)
    return lambda values: function(*(part(values) for part in parts))


def constant(tokens: Sequence[Token]) -> complex:
    try:
        value = complex(parse(tokens)(()))
    except (ArithmeticError, TypeError, ValueError):
        value = cmath.nan
    if not cmath.isfinite(value):
        raise Mistake("this is not a finite number", tokens[0])
    return value
