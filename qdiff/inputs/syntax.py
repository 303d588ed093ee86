"""This module finds a valid program's simple statements at any depth, and its branches."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from qdiff.qasm import Version
from qdiff.qasm.limits import room_to_recurse
from qdiff.qasm.structure import takes_whole_line
from qdiff.qasm.tokens import Token, tokenize

_OPENERS, _CLOSERS = ("(", "[", "{"), (")", "]", "}")
_WITH_BLOCKS = {2: ("gate",), 3: ("gate", "def", "box", "switch", "case", "default")}
_WITH_BODIES = {2: ("if",), 3: ("if", "while", "for")}


class Simple(NamedTuple):
    """This is a statement that holds no other. Its last token is the semicolon."""

    tokens: list[Token]
    scope: str  # "gate" or "def" inside one, and else "global"
    guard: int | None  # where the `if` or the loop begins whose whole body it is, without braces

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens[-1].end


class Body(NamedTuple):
    """A body is what an `if`, an `else`, a `case` or a loop runs, with its braces if it has any."""

    head: Token
    start: int
    end: int


@dataclass
class Outline:
    """An outline lists a program's simple statements, its bodies and its own gates."""

    statements: list[Simple] = field(default_factory=list)
    bodies: list[Body] = field(default_factory=list)
    gate_widths: dict[str, int] = field(default_factory=dict)  # of the program's own gates
    states_version: bool = False


def outline(text: str, version: Version) -> Outline:
    scanner = _Scanner(text, version)
    with room_to_recurse():
        while scanner.at < len(scanner.tokens):
            scanner.statement("global", None)
    return scanner.found


def past_group(tokens: list[Token], at: int) -> int:
    """Returns the place after the token at `at`, or after the bracket that closes it."""
    depth = 0
    while True:
        depth += (tokens[at].text in _OPENERS) - (tokens[at].text in _CLOSERS)
        at += 1
        if depth <= 0:
            return at


def listed(tokens: list[Token]) -> list[list[Token]]:
    """Splits the tokens at the commas that no bracket holds."""
    items: list[list[Token]] = [[]]
    at = 0
    while at < len(tokens):
        start, at = at, past_group(tokens, at)
        if tokens[start].text == ",":
            items.append([])
        else:
            items[-1] += tokens[start:at]
    return [item for item in items if item]


class _Scanner:
    def __init__(self, text: str, version: Version) -> None:
        self.tokens = list(tokenize(text))
        self.at = 0
        self.found = Outline()
        self._text = text
        self._version = version

    def statement(self, scope: str, guard: int | None) -> None:
        first = self.tokens[self.at]
        if self._version == 3 and takes_whole_line(self._text, first):
            line_end = self._text.index("\n", first.start)
            while self._next() and self.tokens[self.at].start < line_end:
                self.at += 1
            if guard is not None:
                self.statement(scope, guard)
        elif first.text == "{":
            self.at += 1
            while self._next() != "}":
                self.statement(scope, None)
            self.at += 1
        elif first.text in _WITH_BLOCKS[self._version]:
            head = self._until("{")
            if first.text == "gate":
                arguments = head[past_group(head, 2) if head[2].text == "(" else 2 :]
                self.found.gate_widths[head[1].text] = len(listed(arguments))
            self._body(first, first.text if first.text in ("gate", "def") else scope)
        elif first.text in _WITH_BODIES[self._version]:
            self._control_flow(first, scope)
        else:
            tokens = [*self._until(";"), self.tokens[self.at]]
            self.at += 1
            if first.text == "OPENQASM":
                self.found.states_version = True
            else:
                self.found.statements.append(Simple(tokens, scope, guard))

    def _control_flow(self, first: Token, scope: str) -> None:
        if first.text == "for":
            self._until("in")
        self.at += 1
        is_named = self.tokens[self.at].kind == "name"
        self._skip()
        while is_named and self._next() in ("[", "("):
            self._skip()
        self._body(first, scope)
        if first.text == "if" and self._version == 3 and self._next() == "else":
            self.at += 1
            self._body(self.tokens[self.at - 1], scope)

    def _body(self, head: Token, scope: str) -> None:
        start = self.tokens[self.at].start
        self.statement(scope, head.start)
        if head.text in ("if", "else", "while", "for", "case"):
            self.found.bodies.append(Body(head, start, self.tokens[self.at - 1].end))

    def _next(self) -> str:
        return self.tokens[self.at].text if self.at < len(self.tokens) else ""

    def _skip(self) -> None:
        self.at = past_group(self.tokens, self.at)

    def _until(self, text: str) -> list[Token]:
        start = self.at
        while self._next() != text:
            self._skip()
        return self.tokens[start : self.at]
