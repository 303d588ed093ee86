"""This module spells a program plainly, to tell a lexer's bug from a deeper one."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from qdiff.qasm import library
from qdiff.qasm.limits import room_to_recurse
from qdiff.qasm.program import Program
from qdiff.qasm.structure import Statement, statements, takes_whole_line
from qdiff.qasm.tokens import Token, token_at, tokenize

_PREFIXES = {"qreg": "q", "qubit": "q", "creg": "c", "bit": "c", "let": "r"}
_FIXED_WORDS = {
    2: library.QASM2_KEYWORDS | library.QISKIT_FUNCTIONS | {"π"},
    3: library.QASM3_KEYWORDS | library.QASM3_BUILTINS,
}
_TIGHT = frozenset("*/:[")
_SPACED_WORDS = library.words("if while switch in return case else")


def respell(program: Program) -> str:
    """Returns the program in the plainest spelling.

    That has no comments, a statement to a line, even spacing, and plain names in the order
    declared.
    """
    if program.vendor:  # its built-in names and its pragmas would lose their meaning
        return program.text
    speller = _Speller(program)
    with room_to_recurse():
        lines = [line for each in statements(program.text) for line in speller.lines(each, {})]
    return "\n".join([*lines, ""])


class _Speller:
    def __init__(self, program: Program) -> None:
        self.text = program.text
        self.version = program.version
        self.callables: dict[str, str] = {}
        self.variables: dict[str, str] = {}
        self.counts: Counter[str] = Counter()

    def lines(self, statement: Statement, arguments: dict[str, str]) -> Iterator[str]:
        """Yields a statement's lines.

        `arguments` are the new names of the enclosing gate's parameters and qubits.
        """
        if takes_whole_line(self.text, token_at(self.text, statement.start)):
            yield self.text[statement.start : statement.end]
            return
        is_subroutine = statement.keyword == "def" and self.version == 3
        if statement.keyword in ("gate", "opaque") or is_subroutine:
            arguments = self._declare_callable(statement)
        start, closer = statement.start, ""
        for block in statement.blocks:
            head = self._spelled(start, block.start, arguments)
            yield " ".join(filter(None, (closer, head, "{")))
            for inner in block.statements:
                yield from (f"  {line}" for line in self.lines(inner, arguments))
            start, closer = block.end, "}"
        yield " ".join(filter(None, (closer, self._spelled(start, statement.end, arguments))))

    def _fresh(self, prefix: str) -> str:
        self.counts[prefix] += 1
        return f"{prefix}{self.counts[prefix] - 1}"

    def _declare_callable(self, statement: Statement) -> dict[str, str]:
        end = statement.blocks[0].start if statement.blocks else statement.end
        _, name, *head = tokenize(self.text, statement.start, end)
        if (statement.keyword, name.text) != ("opaque", "delay"):  # which is known by its name
            self.callables[name.text] = self._fresh("f" if statement.keyword == "def" else "g")
        if statement.keyword == "def":
            return {}
        split = next((place for place, token in enumerate(head) if token.text == ")"), 0)
        return _numbered("p", head[:split]) | _numbered("a", head[split:])

    def _spelled(self, start: int, end: int, arguments: dict[str, str]) -> str:
        tokens = list(tokenize(self.text, start, end))
        text, prefix, tight = "", "v", True
        edge = Token("end", "", end)
        for before, (token, after) in zip([edge, *tokens], pairwise([*tokens, edge]), strict=False):
            word = token.text
            if token.kind == "name":
                is_called = after.text == "(" or after.kind in ("name", "physical")
                if is_called and word in self.callables and after.text != "in":
                    word = self.callables[word]
                elif not (is_called and word in library.KNOWN_GATES and after.text != "in"):
                    word = arguments.get(word) or self._variable(word, prefix)
                prefix = _PREFIXES.get(token.text, prefix)
            elif token.kind == "number" and re.fullmatch(r"[0-9.]+[eE][-+]?[0-9]+", word):
                word = _without_exponent(word)
            elif word == ",":
                prefix = "v"
            text += word if tight or _clings(before, token) else f" {word}"
            is_sign = token.text in ("-", "+") and not _ends_operand(before)
            tight = is_sign or token.text in _TIGHT or token.text in ("(", "{", "!", "~")
        return text

    def _variable(self, name: str, prefix: str) -> str:
        if name in _FIXED_WORDS[self.version]:
            return name
        if name not in self.variables:
            self.variables[name] = self._fresh(prefix)
        return self.variables[name]


def _without_exponent(real: str) -> str:
    if len(real.lower().partition("e")[2].lstrip("+-0")) > 1:
        return real
    digits = f"{Decimal(real):f}"
    return digits if "." in digits else f"{digits}.0"


def _numbered(prefix: str, tokens: list[Token]) -> dict[str, str]:
    """Returns a new name for each, padded so that alphabetical order is the order declared."""
    names = [token.text for token in tokens if token.kind == "name"]
    digits = len(str(len(names) - 1))
    return {name: f"{prefix}{place:0{digits}}" for place, name in enumerate(names)}


def _ends_operand(token: Token) -> bool:
    is_word = token.kind in ("name", "number", "string") and token.text not in _SPACED_WORDS
    return is_word or token.text in (")", "]")


def _clings(before: Token, token: Token) -> bool:
    if token.text in ("(", "["):
        return _ends_operand(before) and before.text != ")"
    return token.text in _TIGHT or token.text in (",", ";", ")", "]", "}")
