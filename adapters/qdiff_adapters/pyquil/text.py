"""This module rewrites the Quil that quilc reads into the narrower Quil that pyQuil parses.

A pyQuil `Gate` needs an argument, and none may have an index. So a circuit's application gets
stand-ins for those, which `argument_cell` and `NO_ARGUMENT` let the lifter read back.
"""

from __future__ import annotations

import contextlib
import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pyquil import Program
from quil.validation.identifier import IdentifierValidationError, validate_user_identifier

from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.pyquil.lift_gates import STANDARD, Cell, evaluate, real
from qdiff_adapters.pyquil.sdk import QUIL_ERRORS

NO_ARGUMENT = "no--argument"
_ENTRY = "--entry--"
_OWN = "--own"  # after the name of a standard gate that the program defines anew

_NAME = r"[A-Za-z_](?:[\w-]*\w)?"
_TOKEN = re.compile(r'(?P<code>(?:"(?:[^"\\]|\\.)*"|[^#;\n])+)|#[^\n]*|\n', re.DOTALL)
_LINE_MARK = re.compile(r'#line (\d{1,9}) ("(?:[^"\\]|\\["\\bfnrt]|\\u[0-9a-f]{4})*")')
_HEADER = re.compile(
    rf"(?P<word>DEFGATE|DEFCIRCUIT)\s+(?P<name>{_NAME})(?P<parameters>\s*\([^)]*\))?"
    r"(?P<arguments>(?:\s+(?!AS\s)%?[\w-]+)*)(?:\s+AS\s+(?P<form>[\w-]+))?\s*:"
)
_APPLICATION = re.compile(
    rf"(?P<modifiers>(?:(?:CONTROLLED|DAGGER|FORKED)\s+)*)(?P<name>{_NAME})"
    r"(?P<parameters>\s*\(.*\))?(?P<arguments>[^()]*)"
)
_IMMEDIATE = re.compile(
    rf"(?P<start>(?:MOVE|ADD|SUB|MUL|DIV|(?:EQ|[GL][TE]|STORE)\s+\S+)\s+\S+\s+)"
    rf"(?!-?[\d.]+$|(?!pi$){_NAME}(?:\[\d+\])?$)(?P<value>.+)"
)
_UNARY_PLUS = re.compile(r"(^|[(,*/^])\s*\+")
_GAP = re.compile(r'("(?:[^"\\]|\\.)*")|[ \t]{2,}|\t')  # pyQuil takes a wide one for an indent
_MAX_NESTING = 200
_MAX_OPERATORS = 2_000


class Statement(NamedTuple):
    """This is one instruction, or one row of a definition, with where it was written."""

    text: str
    is_indented: bool
    file: str  # empty unless the program has includes
    line: int
    column: int

    def place(self, offset: int = 0) -> str:
        file = f"{self.file}, " if self.file else ""
        return f"{file}line {self.line}, column {self.column + offset}"


def argument_cell(argument: str) -> Cell:
    """Returns the place in memory that an argument of a circuit names."""
    entry = re.fullmatch(rf"(.+){_ENTRY}(\d+)", argument)
    return (entry[1], int(entry[2])) if entry else (argument, 0)


def as_written(text: str) -> str:
    """Returns the text without its stand-ins."""
    text = text.replace(f" {NO_ARGUMENT}", "").replace(_OWN, "")
    return re.sub(rf"{_ENTRY}(\d+)", r"[\1]", text)


def for_pyquil(text: str) -> tuple[str, list[Statement]]:
    """Returns the new text, and the statement that each of its lines came from."""
    blocks = _blocks(text)
    headers = [header for head, _ in blocks if (header := _HEADER.fullmatch(head.text))]
    names = {each["name"]: _name_for_pyquil(each["name"]) for each in headers}
    circuits = {each["name"] for each in headers if each["word"] == "DEFCIRCUIT"}
    rewriter = _Rewriter(names, circuits)
    lines = [
        (part, statement)
        for head, body in blocks
        for line, statement in rewriter.block(head, body)
        for part in line.split("\n")
    ]
    return "".join(f"{line}\n" for line, _ in lines), [statement for _, statement in lines]


def _statements(text: str) -> Iterator[Statement]:
    file, line, line_start = "", 1, 0
    for token in _TOKEN.finditer(text):
        code = token["code"]
        if token[0] == "\n":
            line, line_start = line + 1, token.end()
        elif mark := _LINE_MARK.fullmatch(token[0]):
            line, file = int(mark[1]) - 1, json.loads(mark[2], strict=False)
        elif code and not code.isspace():
            column = token.end() - len(code.lstrip()) - line_start + 1
            plain = _GAP.sub(lambda gap: gap[1] or " ", code.strip())
            yield _checked(Statement(plain, text[line_start] in " \t", file, line, column))
            line += code.count("\n")


def _checked(statement: Statement) -> Statement:
    """Refuses an expression so deep that pyQuil's parser would overflow its stack."""
    if len(statement.text) <= _MAX_NESTING or statement.text.startswith("PRAGMA"):
        return statement
    depth = operators = 0
    for sign in re.findall(r"[-+*/^(),]", statement.text):
        depth += (sign == "(") - (sign == ")")
        operators = 0 if sign == "," else operators + (sign not in "()")
        if depth > _MAX_NESTING or operators > _MAX_OPERATORS:
            raise ValueError(
                f"{statement.place()}: an expression is past the limit of {_MAX_NESTING} levels"
                f" or {_MAX_OPERATORS:,} operators"
            )
    return statement


def _blocks(text: str) -> list[tuple[Statement, list[Statement]]]:
    """Returns each statement of the top level, with the body that it opens."""
    blocks: list[tuple[Statement, list[Statement]]] = []
    for each in _statements(text):
        if each.is_indented and blocks and _is_inside(each, blocks[-1][0]):
            blocks[-1][1].append(each)
        else:
            blocks.append((each, []))
    return blocks


def _is_inside(statement: Statement, head: Statement) -> bool:
    is_deeper = not head.is_indented or statement.column > head.column
    return head.text.endswith(":") and statement.file == head.file and is_deeper


def _is_reserved(name: str) -> bool:
    try:
        validate_user_identifier(name)
    except IdentifierValidationError:
        return True
    return False


def _name_for_pyquil(name: str) -> str:
    """Returns another name for a standard gate that pyQuil does not let a program define anew."""
    return name + _OWN if name in STANDARD and _is_reserved(name) else name


def _square(rows: Sequence[Statement]) -> Sequence[Statement]:
    """Regroups a matrix's entries into square rows.

    quilc counts a matrix's entries, and not its lines, which may end in a comma.
    """
    entries = [(entry, row) for row in rows for entry in row.text.removesuffix(",").split(",")]
    side = math.isqrt(len(entries))
    if not entries or side * side != len(entries):
        return rows
    parts = [entries[start : start + side] for start in range(0, len(entries), side)]
    return [part[0][1]._replace(text=",".join(entry for entry, _ in part)) for part in parts]


class _Rewriter(NamedTuple):
    names: Mapping[str, str]  # for pyQuil, of what the program defines
    circuits: set[str]

    def block(self, head: Statement, body: Sequence[Statement]) -> list[tuple[str, Statement]]:
        header = _HEADER.fullmatch(head.text)
        if not header:
            rows = [(f"    {each.text}", each) for each in body]
            return [(self._instruction(head.text), head), *rows]
        word, form = header["word"], f" AS {header['form']}" if header["form"] else ""
        if header["form"] == "SEQUENCE" and word == "DEFGATE":
            word, form, body = "DEFCIRCUIT", "", self._sequence(header, head, body)
        elif word == "DEFGATE" and header["form"] in (None, "MATRIX"):
            body = _square(body)
        elif header["form"] == "PERMUTATION":  # quilc needs no commas
            body = [e._replace(text=", ".join(e.text.replace(",", " ").split())) for e in body]
        rewrite = self._instruction if word == "DEFCIRCUIT" else _without_unary_plus
        parameters = header["parameters"] if (header["parameters"] or "").strip("( )") else ""
        signature = f"{parameters}{header['arguments']}{form}"
        rows = [(f"    {rewrite(each.text)}", each) for each in body]
        if word == "DEFCIRCUIT" and not rows:
            rows = [("    NOP", head)]
        return [(f"{word} {self.names[header['name']]}{signature}:", head), *rows]

    def _sequence(
        self, header: re.Match[str], head: Statement, body: Sequence[Statement]
    ) -> list[Statement]:
        """Returns the body of a circuit that means the same."""
        arguments, used = header["arguments"].split(), set[str]()
        for each in body:
            gate = _APPLICATION.fullmatch(each.text)
            is_gate = gate and (gate["name"] in STANDARD or gate["name"] in self.names)
            if not gate or not is_gate or gate["name"] in self.circuits:
                raise ValueError(f"{each.place()}: a SEQUENCE holds only gates that are defined")
            used.update(gate["arguments"].split())
            if not used <= set(arguments):
                raise ValueError(f"{each.place()}: a SEQUENCE acts only on its own arguments")
        return [*body, *(head._replace(text=f"I {each}") for each in arguments if each not in used)]

    def _instruction(self, text: str) -> str:
        if immediate := _IMMEDIATE.fullmatch(text):
            return immediate["start"] + _number(immediate["value"])
        gate = _APPLICATION.fullmatch(text)
        if not gate or (gate["name"] not in STANDARD and _is_reserved(gate["name"])):
            return text
        name, arguments = gate["name"], gate["arguments"] or f" {NO_ARGUMENT}"
        if name in self.circuits:
            arguments = re.sub(r"\[(\d+)\]", rf"{_ENTRY}\1", arguments)
        parameters = _without_unary_plus(gate["parameters"] or "")
        return f"{gate['modifiers']}{self.names.get(name, name)}{parameters}{arguments}"


def _without_unary_plus(text: str) -> str:
    return _UNARY_PLUS.sub(r"\1", text)


def _number(expression: str) -> str:
    """Returns the value of a constant expression; any other is left for the parser to refuse."""

    def no_value(key: object) -> complex:
        raise NoMeaning(f"{key} has no value")

    with contextlib.suppress(*QUIL_ERRORS, ArithmeticError, NoMeaning):
        (gate,) = Program(f"RX({_without_unary_plus(expression)}) 0").instructions
        (parameter,) = gate.parameters
        return f"{real(evaluate(parameter, no_value)):.17e}"
    return expression
